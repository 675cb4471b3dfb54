"""Pictures made of rows of marks: `.cells`, bare rows of `.` and `*` or of 0 and 1, and Life 1.05."""

import re
from collections.abc import Iterator

import numpy as np

from game.base.errors import InputError
from game.base.jobs import Task
from game.base.numbers import brief
from game.formats import limits
from game.formats.capacity import listable
from game.formats.placed_blocks import placed_cells
from game.formats.runs.alphabet import alphabet
from game.formats.text.cleaning import drawn_with_spaces
from game.formats.text.lines import SAMPLE_BYTES, content_start, sample, substituted
from game.formats.text.notes import Notes, remarks
from game.formats.text.pastes import APGCODE
from game.formats.text.prose import is_prose, may_be_a_row
from game.formats.text.remarks import note_gap, read_remarks
from game.life.cells import Cells, States
from game.life.geometry import Box
from game.life.pattern import Pattern
from game.life.quadtree import Quadtree
from game.native.runs import BAD, ROW, SKIP, Codes

LIVE, DEAD, BETWEEN = b"*OoXx@1", b".0-_", b",;|[](){}\"'"
# Word processors make one character of three dots.
SYMBOLS = {"█■●◼⬛•▓": b"*", "□○◻⬜·░": b".", "…": b"..."}
# Golly reads 20,000 bytes of a line.
WIDEST = 19_990

# Between two rows on one line, in brackets or in quotes.
_ROW_BREAK = rb"""[\])}][ ,]*+[\[({]|["'](?<=[^\s"',]{2}.) *+, *+["']"""


def recognizes(text: bytes) -> bool:
    rows = _with_plain_marks(sample(text))
    if _drawn_with_hashes(text) or (not rows and re.match(rb"\s*+#Life 1\.05", text)):
        return True
    lines = [line for line in rows.split(b"\n") if line]
    good = [not line.translate(None, LIVE + DEAD + BETWEEN + b" \t") for line in lines]
    # A damaged picture is still a picture, and its reader names the line.
    mostly = (
        bool(good)
        and (good[0] or (sum(good) > 1 and _is_damaged_row(lines[0])))
        and 2 * sum(good) >= len(good)
    )
    return mostly and b"$" not in rows and bool(set(rows) & set(LIVE + b".0")) and not rows.endswith(b"o!")


def _is_damaged_row(line: bytes) -> bool:
    return (may_be_a_row(line) or not is_prose(line)) and not re.search(APGCODE + b"|```", line)


def read(text: bytes, task: Task, memory_mb: int) -> Pattern:
    notes = Notes()
    text = _without_hashes(text)
    read_remarks(text, notes)
    text = _with_plain_marks(text)
    codes, rows = _alphabet(text, task)
    if not sample(text).translate(None, b"01 \n"):
        note_gap(text, content_start(text), notes)
    return notes.pattern(placed_cells(rows, codes, task, memory_mb))


def bare_rows(text: bytes, task: Task) -> bytes:
    """With one byte for each cell, and no comments."""
    codes, rows = _alphabet(_with_plain_marks(_without_hashes(text)), task)
    rows = substituted(rb"(?:^|(?<=\r))[#!].*\n", b"", rows, task, b"#!")
    return rows.translate(None, bytes(np.flatnonzero(codes == SKIP).tolist()))


def _drawn_with_hashes(text: bytes) -> bool:
    start = text[_below_words(text) : SAMPLE_BYTES].strip()
    return bool(b"#" in start and re.fullmatch(rb"[#. \n]++", start) and (b"." in start or b"##" in start))


def _without_hashes(text: bytes) -> bytes:
    """If `#` is the picture's live mark, `*` takes its place in the rows."""
    if not _drawn_with_hashes(text):
        return text
    start = _below_words(text)
    return text[:start] + text[start:].replace(b"#", b"*")


def _below_words(text: bytes) -> int:
    """Where the comments with words in them end. A `#` after that may be a cell."""
    comments = re.match(rb"(?:\s*+(?:!|#[# ]*+[A-Za-z]{2}|# [A-Za-z]).*+)*+", text[:SAMPLE_BYTES])
    return comments.end() if comments else 0


def _with_plain_marks(text: bytes) -> bytes:
    for symbols, plain in () if text.isascii() else SYMBOLS.items():
        for symbol in symbols:
            text = text.replace(symbol.encode(), plain)
    return text


def _alphabet(text: bytes, task: Task) -> tuple[Codes, bytes]:
    """What the marks mean in this picture, and the picture with a table's habits undone."""
    rows = sample(text)
    if drawn_with_spaces(text):
        return alphabet({b"\n": ROW, b" ": 0, LIVE: 1}), text
    meanings = {b"\n": ROW, BETWEEN: SKIP, DEAD: 0, LIVE: 1}
    if b"." in rows and b"1" not in rows and not set(rows) & set(LIVE):
        meanings[b"0"] = 1
    elif b"." in rows and set(rows) & set(b"*O"):
        # Among other marks a digit is a slip, or a count.
        meanings[b"01"] = BAD
    if re.search(_ROW_BREAK, rows):
        text = substituted(_ROW_BREAK, b"\n", text, task)
    if not set(rows) & set(b".*OoXx"):
        # Every row of a table is spelled out, so a blank line is only a gap.
        text = substituted(rb"^[\[\](){} \t]*+\n", b"\r", text, task)
    return alphabet(meanings), text


def write_cells(pattern: Pattern) -> bytes:
    return remarks(pattern, "!") + _picture(_cells(pattern, "Plaintext"), b".O")


def write_text(pattern: Pattern) -> bytes:
    """Bare rows, or Life 1.05 if there are comments: the one way that Golly takes `*` and comments."""
    cells = _cells(pattern, "Text")
    notes, (left, top, _, _) = remarks(pattern, "#D "), cells.bounds or Box(0, 0, 0, 0)
    near = max(abs(left), abs(top)) < limits.GOLLY_REACH
    position = f"#P {left} {top}\n" if near else "#P 0 0\n"
    return (b"#Life 1.05\n" + notes + position.encode() if notes else b"") + _picture(cells, b".*")


def _cells(pattern: Pattern, format_name: str) -> Cells | Quadtree:
    box = pattern.cells.bounds
    if box and (box.width > WIDEST or (box.width + 1) * box.height > limits.LARGEST_FILE):
        raise InputError(
            f"{format_name} cannot hold {brief(box.width)} x {brief(box.height)} cells: the limit is "
            f"{WIDEST:,} columns and 256 MB. Save the pattern as .rle, .mc or .vga."
        )
    return listable(pattern, format_name)


def _picture(cells: Cells | Quadtree, marks: bytes) -> bytes:
    strips = strips_of(cells.bounds or Box(0, 0, 1, 1))
    return b"".join(rows_of(cells.window(strip), marks) for strip in strips)


def strips_of(box: Box) -> Iterator[Box]:
    """The box from top to bottom, about a million cells at a time."""
    step = (1 << 20) // box.width
    for top in range(box.top, box.bottom, step):
        yield Box(box.left, top, box.width, min(step, box.bottom - top))


def rows_of(states: States, marks: bytes = b".*") -> bytes:
    """A [y, x] array as lines of a mark for dead and a mark for any other state."""
    lines = np.full((states.shape[0], states.shape[1] + 1), ord("\n"), np.uint8)
    lines[:, :-1] = np.where(states, np.uint8(marks[1]), np.uint8(marks[0]))
    return lines.tobytes()
