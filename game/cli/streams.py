"""Prints results as JSON or as a table, on streams that may be missing, closed early or in any encoding."""

import errno
import io
import json
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import BinaryIO

from game.base.errors import InputError
from game.base.numbers import to_digits
from game.base.text import safe_line
from game.life.matrix import Matrix, Topology

EDGES = {
    Topology.PLANE: "dead",
    Topology.TORUS: "torus",
    Topology.KLEIN: "Klein bottle",
    Topology.CROSS: "cross-surface",
    Topology.SPHERE: "sphere",
}


def prepare() -> None:
    """Makes both streams take any text, as UTF-8. A program started with no console has neither."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def has_console() -> bool:
    """False if a double click or a drop started the exe, whose console is then hidden or missing."""
    if sys.__stderr__ is None:
        return False
    if sys.platform == "win32" and sys.__stderr__.isatty() and hasattr(sys, "frozen"):
        import ctypes

        # A one-file exe is two processes. A third on the same console is the shell that started it.
        return bool(ctypes.windll.kernel32.GetConsoleProcessList((ctypes.c_ulong * 4)(), 4) > 2)
    return True


def print_error(message: str) -> None:
    """Prints an error or a warning on standard error, after any output that is still buffered."""
    try:
        sys.stdout.flush()
    except OSError:
        discard_output()
    with suppress(OSError):
        print(f"vgalife: {safe_line(message)}", file=sys.stderr, flush=True)


@contextmanager
def stop_at_closed_pipe() -> Iterator[None]:
    """Leaves the block with no error if the output pipe is closed, as by `head`. The command goes on."""
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        # Windows calls writing to a closed pipe an invalid argument.
        on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
        if not (isinstance(error, BrokenPipeError) or on_windows):
            raise
        discard_output()


def print_line(line: str) -> None:
    """As `print`, but a closed pipe is no error."""
    with stop_at_closed_pipe():
        print(line)


def discard_output() -> None:
    """Drops what is still buffered, or Python would try again as it exits, and print an error."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def input_bytes() -> BinaryIO:
    if sys.stdin is None:
        raise InputError("There is no standard input to read. Give a file's name in place of -.")
    if sys.stdin.isatty():
        end = "Ctrl+Z and Enter" if os.name == "nt" else "Ctrl+D"
        print(f"Type or paste a pattern, then press {end} on a new line.", file=sys.stderr, flush=True)
    return sys.stdin.buffer


def print_json(fields: Mapping[str, object]) -> None:
    """One object on one line. Its whole numbers may be longer than `json` would write."""
    pairs = (
        f"{json.dumps(key)}: {to_digits(value) if type(value) is int else json.dumps(value)}"
        for key, value in fields.items()
    )
    print("{" + ", ".join(pairs) + "}")


def print_table(rows: Mapping[str, str]) -> None:
    """A label and a value on each line. Rows with no value are left out."""
    width = max(map(len, rows))
    print("\n".join(f"{label:<{width}}  {safe_line(value)}" for label, value in rows.items() if value))


def describe_matrix(matrix: Matrix) -> str:
    if matrix.infinite:
        return matrix.name
    if matrix.depth:
        return f"{matrix.name.replace('x', ' x ')}, a wrapping cube"
    size = f"{matrix.width or 'unbounded'} x {matrix.height or 'unbounded'}"
    named = f"{matrix.name} ({size})" if matrix.name.isalpha() else size
    return f"{named}, {EDGES[matrix.topology] if matrix.wraps else 'dead edges'}"
