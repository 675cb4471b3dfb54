"""Reads, writes and locks whole files safely, with every failure in plain words."""

import errno
import io
import os
import stat
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from game.base.errors import InputError, WorkError
from game.formats.limits import LARGEST_FILE

TEMPORARY_PREFIX = ".vgalife-"
TEMPORARY_SUFFIX = ".tmp"
# A temporary file this many seconds old was left by a game that was killed.
STALE_AFTER = 3600
CHUNK = 1 << 20
# In seconds, before each new try at a file that another program holds.
RETRY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.8)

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
    while chunk := stream.read(CHUNK):
        if whole.tell() + len(chunk) > limit:
            raise _too_large(source, limit)
        whole.write(chunk)
        # A terminal tells of its end only once, and would wait for a second Ctrl+D.
        if len(chunk) < CHUNK and stream.isatty():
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
        retry_while_in_use(lambda: path.unlink(missing_ok=True))
    except OSError as error:
        raise WorkError(f"Cannot delete {path}: {cause_of(error, 'it is read-only, or in use')}.") from error


def retry_while_in_use(change: Callable[[], object]) -> None:
    """On Windows, renaming or deleting is denied while a virus scanner or OneDrive looks at the file."""
    for pause in RETRY_PAUSES:
        with suppress(PermissionError):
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
    temporary = target.with_name(f"{TEMPORARY_PREFIX}{os.getpid()}-{threading.get_ident()}{TEMPORARY_SUFFIX}")
    try:
        temporary.unlink(missing_ok=True)
        with temporary.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if mode is not None:
            with suppress(OSError):  # A memory stick has no permissions.
                temporary.chmod(mode)
        retry_while_in_use(lambda: temporary.replace(target))
    finally:
        with suppress(OSError):
            temporary.unlink()
    with suppress(OSError):  # Windows cannot open a folder, and does not need to.
        _sync_folder(target.parent)
    with suppress(OSError):
        _delete_stale_temporaries(target.parent)


def _sync_folder(folder: Path) -> None:
    """Makes the renaming itself outlast a power cut."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _delete_stale_temporaries(folder: Path) -> None:
    for temporary in folder.glob(f"{TEMPORARY_PREFIX}*{TEMPORARY_SUFFIX}"):
        if time.time() - temporary.stat().st_mtime > STALE_AFTER:
            temporary.unlink()


def cause_of(error: OSError | ValueError, denied: str) -> str:
    if not isinstance(error, OSError):
        return "its name holds a character that no file name can"
    if isinstance(error, PermissionError):
        return denied
    return CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower().rstrip(".")


def _too_large(source: str, limit: int) -> InputError:
    return InputError(f"Cannot read {source}: it is larger than the limit of {limit >> 20} MB.")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Makes two windows take turns at a folder, as when logging off closes both at once.

    The system frees the lock of a game that is killed. A disk that has no locks is used without one.
    """
    with ExitStack() as unlocking:
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            if sys.platform == "win32":
                import msvcrt

                descriptor = unlocking.enter_context((folder / "lock").open("ab")).fileno()
                msvcrt.locking(descriptor, msvcrt.LK_LOCK, 1)
                unlocking.callback(msvcrt.locking, descriptor, msvcrt.LK_UNLCK, 1)
            else:
                import fcntl

                descriptor = os.open(folder, os.O_RDONLY)
                unlocking.callback(os.close, descriptor)
                fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
