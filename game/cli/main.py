"""Picks the command, and turns whatever goes wrong into one message and an exit status."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from game.base.errors import GameError, InputError, StoppedError
from game.cli import ctrl_c, streams

DONE, FAILED, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130


class Command(NamedTuple):
    """`start` imports the command's module only when it is called, and gets the words after the name."""

    usage: str
    summary: str
    start: Callable[[Sequence[str]], None]


def _run(words: Sequence[str]) -> None:
    from game.cli import run

    run.main(words)


def _replay(words: Sequence[str]) -> None:
    from game.cli import window

    window.replay(words)


def _judge(words: Sequence[str]) -> None:
    from game.cli import judge

    judge.main(words)


def _search(words: Sequence[str]) -> None:
    from game.cli import search

    search.main(words)


def _challenge(words: Sequence[str]) -> None:
    from game.cli import challenge

    challenge.main(words)


def _puzzle(words: Sequence[str]) -> None:
    from game.cli import puzzle

    puzzle.main(words)


COMMANDS: Mapping[str, Command] = {
    "run": Command("run FILE [-g N] [-o OUT]", "step a pattern with no window, or convert it", _run),
    "replay": Command("replay SCRIPT [FILE]", "play a script of keys and clicks", _replay),
    "judge": Command("judge FILE [--json]", "tell a pattern's fate, lifespan and census", _judge),
    "search": Command("search [-n N] [--json]", "run random soups, and count what they leave", _search),
    "challenge": Command("challenge --text", "play the Challenge in the terminal", _challenge),
    "puzzle": Command("puzzle --check [FILE]", "prove a level file, or the built-in levels", _puzzle),
}


def main(arguments: Sequence[str] | None = None) -> int:
    # numpy would start a thread for each core, which costs time and address space and does nothing for us.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    if sys.platform == "win32":
        # pygame adds its folder to PATH, and fails to import if there is none.
        os.environ.setdefault("PATH", "")
    if arguments is None:
        ctrl_c.ignore_echoes()
    status = _status_of(sys.argv[1:] if arguments is None else arguments)
    if status == INTERRUPTED and arguments is None:
        # No file is half written by now, and Python is slow to shut down beside a busy worker.
        os._exit(status)
    return status


def _status_of(words: Sequence[str]) -> int:
    try:
        streams.prepare()
        with streams.stop_at_closed_pipe():
            _dispatch(words)
    except (KeyboardInterrupt, Exception) as error:
        if isinstance(error, StoppedError) or _caused_by_ctrl_c(error):
            streams.print_error("Interrupted.")
            return INTERRUPTED
        if os.environ.get("VGALIFE_DEBUG"):
            raise
        streams.print_error(_message(error))
        return BAD_INPUT if isinstance(error, InputError) else FAILED
    return DONE


def _dispatch(words: Sequence[str]) -> None:
    if words and words[0] in COMMANDS:
        COMMANDS[words[0]].start(words[1:])
    else:
        from game.cli import window

        window.play(words, {command.usage: command.summary for command in COMMANDS.values()})


def _caused_by_ctrl_c(error: BaseException | None) -> bool:
    """While a library is being imported, Ctrl+C may come out as another error."""
    return error is not None and (
        isinstance(error, KeyboardInterrupt) or _caused_by_ctrl_c(error.__context__)
    )


def _message(error: BaseException) -> str:
    if isinstance(error, GameError):
        return str(error)
    if isinstance(error, MemoryError):
        return "The computer ran out of memory."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename or 'The output could not be written'}: {error.strerror}."
    return f"VGALIFE has a bug: {error!r}. Set VGALIFE_DEBUG=1 to see where."
