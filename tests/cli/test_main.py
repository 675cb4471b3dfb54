"""The command as a process: streams, signals and exit statuses."""

import errno
import io
import json
import os
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from game import VERSION
from game.cli import progress, run, streams
from game.cli.main import COMMANDS, main
from game.storage.games import load_game
from tests.command import ROOT, started, vgalife, vgalife_process

GLIDER = "bo$2bo$3o!"
# No engine finds a short cut through chaos, so this runs until it is stopped.
ENDLESS = ("run", "-", "--rule", "B2/S", "--matrix", "999x997", "--wrap", "-g", "2^60")

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals, terminals or /dev/full")


def test_version():
    assert vgalife("--version") == (0, f"vgalife {VERSION}\n", "")


@pytest.mark.parametrize("word", ["--help", "help"])
def test_help_lists_every_command(word):
    outcome = vgalife(word)
    assert outcome.status == 0
    assert all(f"vgalife {name}" in outcome.out for name in COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help(name):
    assert vgalife(name, "--help").out.startswith(f"usage: vgalife {name}")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["rnu", "a.rle"], "The commands are run"),
        (["run"], "FILE"),
        (["missing.rle"], "missing.rle: there is no such file"),
        (["--matrix", "small"], "needs a FILE"),
        (["replay", "-", "-"], "Only one"),
    ],
)
def test_bad_usage_opens_no_window(words, cause):
    assert cause in vgalife(*words).refusal()


def test_replay_takes_the_options_and_a_script_in_utf_16(tmp_path):
    (script := tmp_path / "script").write_text("state\n", encoding="utf-16")
    state = json.loads(vgalife_process("replay", script, "--matrix", "medium", "-", stdin=GLIDER).out)
    assert (state["matrix"], state["population"]) == ("medium", 5)


@pytest.mark.parametrize(("error", "words"), [(MemoryError(), "out of memory"), (KeyError("k"), "has a bug")])
def test_no_failure_shows_a_traceback(error, words, monkeypatch):
    def fail(*_):
        raise error

    monkeypatch.setattr(run, "EngineStepper", fail)
    assert words in vgalife("run", "-", stdin=GLIDER).refusal(1)


def test_it_works_with_no_console(tmp_path, monkeypatch):
    (tmp_path / "a.rle").write_text(GLIDER)
    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, name, None)
    assert main(["run", str(tmp_path / "a.rle"), "-o", str(tmp_path / "b.txt")]) == 0
    assert (tmp_path / "b.txt").read_text() == ".*.\n..*\n***\n"
    assert main(["run", "-"]) == 2
    sys.stdout.close()
    sys.stderr.close()


def test_output_is_utf_8_in_any_locale_and_pygame_stays_unloaded():
    environment = {"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONPROFILEIMPORTTIME": "1"}
    outcome = vgalife_process("run", "-", stdin=f"#N 帆\n{GLIDER}", env=environment)
    assert "帆" in outcome.out
    assert "numpy" in outcome.err
    assert "pygame" not in outcome.err


@posix_only
def test_short_work_on_plain_text_shows_no_bar_and_loads_neither_library():
    screen, terminal = os.openpty()
    # However slow the machine is, this work counts as short.
    script = (
        "import sys; from game.cli import main, progress; progress.SECONDS_BEFORE_BAR = 600; "
        "main.main(['run', '-', '-g', '100']); print(*sys.modules)"
    )
    command = [sys.executable, "-c", script]
    loaded = subprocess.check_output(command, input=GLIDER, stderr=terminal, cwd=ROOT, text=True).split()
    os.write(terminal, b"end")
    assert os.read(screen, 1000) == b"end"
    os.close(screen)
    os.close(terminal)
    assert {"numpy", "tqdm", "chardet"} & set(loaded) == {"numpy"}


@pytest.mark.parametrize("on_terminal", [True, False])
def test_the_bar_follows_long_work_only_on_a_terminal_and_is_erased(on_terminal, monkeypatch):
    class Screen(io.StringIO):
        def isatty(self):
            if not on_terminal:
                may_end.set()
            return on_terminal

        def write(self, text):
            if "Work [##########..........]  50%" in text:
                may_end.set()
            return super().write(text)

    def work(task):
        task.progress = 0.5
        return may_end.wait()

    may_end, screen = threading.Event(), Screen()
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(progress, "SECONDS_BEFORE_BAR", 0)
    assert progress.with_progress("Work", work) is True
    assert re.fullmatch(r"(\rWork .*)+\r +\r" if on_terminal else "", screen.getvalue())


def test_a_reader_that_leaves_early_is_no_error():
    with started(*ENDLESS, "--show") as process:
        process.stdin.write(GLIDER.encode())
        process.stdin.close()
        assert process.stdout.readline().strip() == b"Generation 0"
        process.stdout.close()
        assert (process.wait(), process.stderr.read()) == (0, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_under_standard_output_is_a_failure():
    with Path("/dev/full").open("wb") as full:
        assert "could not be written" in vgalife_process("run", "-", stdin=GLIDER, stdout=full).refusal(1)


@posix_only
@pytest.mark.parametrize("output", ["a.rle", "a.vga"])
def test_a_terminal_sees_progress_and_ctrl_c_ends_the_work(output, tmp_path):
    screen, terminal = os.openpty()
    # A job in the background inherits a Ctrl+C that is ignored.
    hear = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with started(*ENDLESS, "-o", tmp_path / output, stderr=terminal, **hear) as process:
        os.close(terminal)
        process.stdin.write(GLIDER.encode())
        process.stdin.close()
        seen = b""
        while b"Going to generation 1.15e18 [" not in seen:
            seen += os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
        while b"\n" not in seen:
            seen += os.read(screen, 1000)
        assert process.wait() == 130
    os.close(screen)
    assert seen.endswith(b"\rvgalife: Interrupted.\r\n")
    assert not (tmp_path / output).exists()


# Ctrl+C comes as the bar is first drawn, and again with each later write.
CTRL_C_AT_EVERY_WRITE = """
import signal, sys
from game.cli import ctrl_c, main, streams

class Terminal:
    def isatty(self):
        return True

    def write(self, text):
        print(text, end="", flush=True)
        if text:
            signal.raise_signal(signal.SIGINT)

    def flush(self):
        pass

signal.signal(signal.SIGINT, signal.default_int_handler)
ctrl_c.ECHO_SECONDS = 600
streams.prepare = lambda: setattr(sys, "stderr", Terminal())
sys.exit(main.main())
"""


@posix_only
def test_ctrl_c_at_the_worst_moments_still_erases_the_bar_and_gives_one_message():
    command = [sys.executable, "-c", CTRL_C_AT_EVERY_WRITE, *ENDLESS]
    ended = subprocess.run(command, input=GLIDER.encode(), capture_output=True, cwd=ROOT)
    assert ended.returncode == 130
    assert re.fullmatch(rb"(\r[^\r]+ 0% \d+ s\r +\r)+vgalife: Interrupted.\n", ended.stdout)


def to_a_reader_that_leaves(lines, *words, stdin):
    """As with `| head`. Gives the exit status and the standard error."""
    with started(*words) as process:
        process.stdin.write(stdin.encode())
        process.stdin.close()
        for _ in range(lines):
            process.stdout.readline()
        process.stdout.close()
        return process.wait(), process.stderr.read()


@pytest.mark.parametrize("name", ["out.rle", "out.vga"])
def test_the_output_is_written_although_the_reader_of_the_shown_generations_left(tmp_path, name):
    words = "run", "-", "-g", "2^30", "--show", "-o", tmp_path / name
    assert to_a_reader_that_leaves(3, *words, stdin="bo$2bo$3o!") == (0, b"")
    assert load_game(tmp_path / name).pattern.generation == 2**30


def test_a_replay_goes_on_although_the_reader_of_its_states_left(tmp_path):
    script = f"state\nstate\nshot {tmp_path / 'title.png'}"
    assert to_a_reader_that_leaves(0, "replay", "-", stdin=script) == (0, b"")
    assert (tmp_path / "title.png").exists()


def test_a_score_is_kept_although_the_reader_of_its_generations_left(home):
    cells = "5\n8 7\n9 7\n7 8\n8 8\n8 9\n"
    assert to_a_reader_that_leaves(20, "challenge", "--text", stdin=cells) == (0, b"")
    assert [json.loads(path.read_text())["lifespan"] for path in home.rglob("*.json")] == [1103]


@pytest.mark.parametrize(("platform", "status"), [("win32", 0), ("linux", 1)])
def test_on_windows_a_closed_pipe_is_an_invalid_argument(tmp_path, monkeypatch, platform, status):
    class Pipe(io.StringIO):
        def write(self, text):
            if not abandoned:
                raise OSError(errno.EINVAL, "Invalid argument")

    abandoned = []
    (tmp_path / "in.rle").write_text("3o!")
    monkeypatch.setattr(sys, "stdout", Pipe())
    monkeypatch.setattr(streams, "sys", SimpleNamespace(**{**vars(sys), "platform": platform}))
    monkeypatch.setattr(streams, "discard_output", lambda: abandoned.append(True))
    assert (
        main(["run", str(tmp_path / "in.rle"), "-g", "3", "--show", "-o", str(tmp_path / "out.rle")])
        == status
    )
    assert (tmp_path / "out.rle").exists() == (status == 0)
