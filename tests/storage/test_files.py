import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.base.errors import InputError, WorkError
from game.storage.files import delete_file, read_file, read_stream, write_atomically

OLD, NEW = b"old game", b"new game" * 4000

# Dies as a killed game does, with no unwinding, before the nth line of the writing.
KILLED_WRITER = """
import os, sys
from pathlib import Path
from game.storage import files

def die_at(line):
    def trace(frame, event, _):
        nonlocal line
        if frame.f_code.co_filename != files.__file__:
            return None
        if (line := line - 1) < 0:
            os._exit(9)
        return trace
    sys.settrace(trace)

for line in range(1000):
    path = Path(sys.argv[1], f"{line:03}", "game.VGA")
    files.write_atomically(path, b"old game")
    if not (child := os.fork()):
        die_at(line)
        files.write_atomically(path, b"new game" * 4000)
        os._exit(0)
    if not os.waitpid(child, 0)[1]:
        break
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_save_killed_at_any_moment_leaves_the_old_file_or_the_new(tmp_path):
    subprocess.run([sys.executable, "-c", KILLED_WRITER, tmp_path], cwd=Path(__file__).parents[2], check=True)
    found = [path.read_bytes() for path in sorted(tmp_path.glob("*/game.VGA"))]
    assert found == [OLD] * found.count(OLD) + [NEW] * found.count(NEW)
    assert found.count(OLD) > 10
    assert found.count(NEW) > 5


@pytest.mark.parametrize(
    ("code", "cause"),
    [(errno.ENOSPC, "the disk is full"), (errno.EROFS, "read-only"), (errno.EACCES, "read-only")],
)
def test_a_failed_write_names_the_cause_and_leaves_only_the_old_file(tmp_path, monkeypatch, code, cause):
    path = tmp_path / "game.VGA"
    path.write_bytes(OLD)

    def fail(_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(WorkError, match=f"game.VGA: .*{cause}"):
        write_atomically(path, NEW)
    assert [entry.read_bytes() for entry in tmp_path.iterdir()] == [OLD]


def test_a_disk_that_fills_halfway_through(tmp_path):
    resource = pytest.importorskip("resource")
    path = tmp_path / "game.VGA"
    path.write_bytes(OLD)
    script = (
        "import resource, sys, pathlib; from game.storage.files import write_atomically;"
        f"resource.setrlimit({resource.RLIMIT_FSIZE}, (1000, 1000));"
        "write_atomically(pathlib.Path(sys.argv[1]), bytes(5000))"
    )
    run = subprocess.run(
        [sys.executable, "-c", script, path], cwd=Path(__file__).parents[2], capture_output=True
    )
    assert b"the disk is full" in run.stderr
    assert [entry.read_bytes() for entry in tmp_path.iterdir()] == [OLD]


def test_a_read_only_file_a_folder_and_a_path_through_a_file_are_refused(tmp_path):
    path = tmp_path / "game.VGA"
    path.write_bytes(OLD)
    path.chmod(0o444)
    for target, cause in (path, "read-only"), (tmp_path, "a folder"), (path / "inner", "not a folder"):
        with pytest.raises(WorkError, match=cause):
            write_atomically(target, NEW)
    assert path.read_bytes() == OLD


@pytest.mark.skipif(os.name == "nt", reason="needs links and modes")
def test_links_and_permissions_are_kept(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_bytes(OLD)
    real.chmod(0o640)
    link.symlink_to(real)
    write_atomically(link, NEW)
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (True, NEW, 0o640)


def test_temporary_files_that_a_killed_game_left_are_deleted(tmp_path):
    stale, fresh = tmp_path / ".vgalife-1-1.tmp", tmp_path / ".vgalife-2-2.tmp"
    stale.touch()
    fresh.touch()
    os.utime(stale, (0, 0))
    write_atomically(tmp_path / "game.VGA", NEW)
    assert (stale.exists(), fresh.exists()) == (False, True)


def test_reading_names_the_cause(tmp_path):
    (tmp_path / "big").write_bytes(bytes((1 << 20) + 1))
    for name, cause in (
        ("none", "no such file"),
        ("", "a folder"),
        ("big", "limit of 1 MB"),
        ("a\0", "character"),
    ):
        with pytest.raises(InputError, match=cause):
            read_file(tmp_path / name, 1 << 20)
    with pytest.raises(InputError, match="limit of 1 MB"):
        read_stream(io.BytesIO(bytes(3 << 20)), "the input", 1 << 20)


def test_one_end_of_input_is_enough_at_a_terminal():
    class Terminal(io.BytesIO):
        def isatty(self):
            return True

        def read(self, size):
            assert self.tell() == 0, "a terminal would wait here"
            return super().read(size)

    assert read_stream(Terminal(b"3o!\n"), "standard input") == b"3o!\n"


def held_by_a_scanner(monkeypatch, name, tries):
    real, denials = getattr(os, name), [PermissionError(errno.EACCES, "Access is denied")] * tries

    def denied_at_first(*arguments, **named):
        if denials:
            raise denials.pop()
        return real(*arguments, **named)

    monkeypatch.setattr(os, name, denied_at_first)
    monkeypatch.setattr("time.sleep", lambda _: None)


def test_a_file_that_another_program_holds_for_a_moment_is_replaced_and_deleted(tmp_path, monkeypatch):
    write_atomically(path := tmp_path / "game.VGA", OLD)
    held_by_a_scanner(monkeypatch, "replace", 5)
    write_atomically(path, NEW)
    assert path.read_bytes() == NEW
    held_by_a_scanner(monkeypatch, "unlink", 5)
    delete_file(path)
    assert list(tmp_path.iterdir()) == []


def test_a_file_that_stays_held_is_left_whole(tmp_path, monkeypatch):
    write_atomically(path := tmp_path / "game.VGA", OLD)
    held_by_a_scanner(monkeypatch, "replace", 1000)
    with pytest.raises(WorkError, match="in use"):
        write_atomically(path, NEW)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [OLD]
