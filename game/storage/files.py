"""Whole files in and out, with every failure in plain words."""

import contextlib
import errno
import io
import os
import stat
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from game.base.errors import InputError, WorkError
from game.formats.limits import LARGEST_FILE

DRAFT_PREFIX = ".vgalife-"
DRAFT_SUFFIX = ".tmp"
# A draft this many seconds old was left by a game that was killed.
STALE_DRAFT = 3600
PIECE = 1 << 20
# In seconds, before each new try at a file that another program holds.
PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.8)

CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk is full (your quota is used up)",
    errno.EFBIG: "the disk is full, or takes no file that large",
    errno.EROFS: "the disk is read-only",
    errno.ENOENT: "there is no such file",
    errno.EISDIR: "it is a folder",
    errno.ENOTDIR: "part of its path is a file, not a folder",
    errno.EEXIST: "part of its path is a file, not a folder",
    errno.ENAMETOOLONG: "its name is too long",
}


def read_file(path: Path, limit: int = LARGEST_FILE) -> bytes:
    try:
        if path.is_dir():
            raise InputError(f"Cannot read {path}: it is a folder.")
        with path.open("rb") as stream:
            if os.fstat(stream.fileno()).st_size > limit:
                raise _too_large(str(path), limit)
            return read_stream(stream, str(path), limit)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {cause_of(error, 'you may not read it')}.") from error


def read_stream(stream: BinaryIO, source: str, limit: int = LARGEST_FILE) -> bytes:
    """For pipes too, whose size is not known beforehand."""
    whole = io.BytesIO()
    while piece := stream.read(PIECE):
        if whole.tell() + len(piece) > limit:
            raise _too_large(source, limit)
        whole.write(piece)
        # A terminal tells of its end only once, and would wait for a second Ctrl+D.
        if len(piece) < PIECE and stream.isatty():
            break
    return whole.getvalue()


def write_atomically(path: Path, data: bytes) -> None:
    """Whatever happens, even a power cut, the path holds the old file or the new one, whole."""
    try:
        # A link stays a link, and the file behind it is replaced.
        target = Path(os.path.realpath(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        _replace(target, data, _mode_to_keep(target))
    except (OSError, ValueError) as error:
        cause = cause_of(error, "the file or its folder is read-only, or in use")
        raise WorkError(f"Cannot write {path}: {cause}.") from error


def delete_file(path: Path) -> None:
    try:
        once_released(lambda: path.unlink(missing_ok=True))
    except OSError as error:
        raise WorkError(f"Cannot delete {path}: {cause_of(error, 'it is read-only, or in use')}.") from error


def once_released(change: Callable[[], object]) -> None:
    """On Windows, renaming or deleting is denied while a virus scanner or OneDrive looks at the file."""
    for pause in PAUSES:
        with contextlib.suppress(PermissionError):
            change()
            return
        time.sleep(pause)
    change()


def _mode_to_keep(target: Path) -> int | None:
    """The old file's permissions. Renaming would replace anything, so refuse here what writing would."""
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise OSError(errno.EISDIR if stat.S_ISDIR(mode) else 0, "it is not a plain file")
    if not mode & stat.S_IWUSR:
        raise PermissionError
    return stat.S_IMODE(mode)


def _replace(target: Path, data: bytes, mode: int | None) -> None:
    draft = target.with_name(f"{DRAFT_PREFIX}{os.getpid()}-{threading.get_ident()}{DRAFT_SUFFIX}")
    try:
        draft.unlink(missing_ok=True)
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if mode is not None:
            with contextlib.suppress(OSError):  # A memory stick has no permissions.
                draft.chmod(mode)
        once_released(lambda: draft.replace(target))
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
    with contextlib.suppress(OSError):  # Windows cannot open a folder, and does not need to.
        _settle(target.parent)
    with contextlib.suppress(OSError):
        _sweep(target.parent)


def _settle(folder: Path) -> None:
    """Makes the renaming itself outlast a power cut."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _sweep(folder: Path) -> None:
    for draft in folder.glob(f"{DRAFT_PREFIX}*{DRAFT_SUFFIX}"):
        if time.time() - draft.stat().st_mtime > STALE_DRAFT:
            draft.unlink()


def cause_of(error: OSError | ValueError, denied: str) -> str:
    if not isinstance(error, OSError):
        return "its name holds a character that no file name can"
    if isinstance(error, PermissionError):
        return denied
    return CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower().rstrip(".")


def _too_large(source: str, limit: int) -> InputError:
    return InputError(f"Cannot read {source}: it is larger than the limit of {limit >> 20} MB.")
