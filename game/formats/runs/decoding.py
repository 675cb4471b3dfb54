"""Turns a body of runs into cells: in the C core if there is one, or with the same results in numpy."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.base.jobs import Task
from game.formats import limits
from game.formats.errors import FormatError
from game.formats.pieces import Piece, assemble, most_blocks, piece_blocks
from game.life.blocks import solid
from game.life.cells import BLOCK, BLOCK_SHIFT, Cells, Coordinates, unique_keys
from game.life.geometry import Box, Point
from game.life.memory import DEFAULT_MEMORY_MB
from game.native import runs as native
from game.native.library import core
from game.native.runs import BAD, DIGIT, LONG_RUN, PREFIX, ROW, SKIP, Codes, Fault, Survey

CAPITALS = b"ABCDEFGHIJKLMNOPQRSTUVWX"
BLANKS = b" \t\n\r\v\f"
DIGITS: Mapping[bytes, int] = {b"%d" % digit: DIGIT + digit for digit in range(10)}
# numpy decodes this much of the text at a time.
PIECE_BYTES = 1 << 17
MOST_DIGITS = 19

Counts = NDArray[np.uint64]


def alphabet(meanings: Mapping[bytes, int]) -> Codes:
    """Each byte of a key gets that state or code. Blanks mean nothing unless named, and the rest is bad."""
    codes = np.full(256, BAD, np.int16)
    for letters, code in {BLANKS: SKIP, **meanings}.items():
        codes[list(letters)] = code
    return codes


def run_alphabet(meanings: Mapping[bytes, int], prefixes: bytes = b"") -> Codes:
    """With counts, `$`, and `.` and A to X for states 0 to 24. Each prefix adds 24 more than the last."""
    letters = _series(CAPITALS, 1) | _series(prefixes, PREFIX + 1)
    return alphabet({b"$": ROW, b".": 0, **DIGITS, **letters, **meanings})


def _series(letters: bytes, first: int) -> dict[bytes, int]:
    return {bytes([letter]): code for code, letter in enumerate(letters, first)}


def state_letters(state: int) -> str:
    """As multi-state RLE spells it: `.`, `A` to `X`, then `pA` to `yO`."""
    prefix, letter = divmod(state - 1, len(CAPITALS))
    return " pqrstuvwxy"[prefix].strip() + chr(CAPITALS[letter]) if state else "."


class Body:
    """Text that has been checked in full, and measured, before any cell is allocated.

    It starts on line `line` of its file. A CR in it stands for a line end that is not the end of a row.
    """

    def __init__(self, text: bytes, line: int, codes: Codes, states: int, task: Task) -> None:
        self._text, self._line, self._codes, self._task = text, line, codes, task
        if library := core():
            found = native.survey(library, text, codes, states, limits.MOST_CELLS, task)
        else:
            found = _survey(text, codes, states, limits.MOST_CELLS, task)
        if found.fault:
            line += text.count(b"\n", 0, found.offset) + text.count(b"\r", 0, found.offset)
            raise FormatError(_cause(found, text, states), line)
        self.bounds = found.bounds

    def cells(self, corner: Point = (0, 0), memory_mb: int = DEFAULT_MEMORY_MB) -> Piece:
        """With the text's first cell, dead or alive, at that corner. Raises WorkError past the cap."""
        pieces = self.pieces(corner, memory_mb, most_blocks(memory_mb, self.bounds))
        return assemble(pieces, self._task, memory_mb, self.bounds)

    def pieces(self, corner: Point, memory_mb: int, first_blocks: int = 0) -> Iterator[Piece]:
        """For `assemble`. The first piece may be allowed more blocks, so that most files need only one."""
        if self.bounds is None:
            return iter(())
        if not limits.REACH.covers(self.bounds.moved(*corner)):
            raise FormatError(limits.TOO_FAR, self._line)
        most = piece_blocks(memory_mb)
        if library := core():
            sizes = first_blocks or most, most
            return native.decode(library, self._text, self._codes, corner, sizes, self._task)
        return _decode(self._text, self._codes, corner, most, self._task)


def _cause(found: Survey, text: bytes, states: int) -> str:
    if found.fault is Fault.BAD_LETTER:
        letter = text[found.offset : found.offset + 4].decode(errors="replace")[0]
        shown = f'"{letter}"' if letter.isprintable() else f"with the code {ord(letter)}"
        return f"the character {shown} does not stand for a cell"
    if found.fault is Fault.BAD_STATE:
        return f"state {found.state} ({state_letters(found.state)}) does not exist in a {states}-state rule"
    return {
        Fault.COUNT_TOO_LARGE: limits.COUNT_TOO_LARGE,
        Fault.TOO_FAR: limits.TOO_FAR,
        Fault.TOO_MANY: limits.TOO_MANY_CELLS,
    }[found.fault]


class _Runs(NamedTuple):
    """Each run's code, count, last byte, and where it ends. Sums may wrap, but only after one is too far."""

    codes: Codes
    counts: Counts
    offsets: Coordinates
    xs: Counts
    ys: Counts

    @property
    def live(self) -> NDArray[np.bool_]:
        return (self.codes > 0) & (self.codes < DIGIT)


def _survey(text: bytes, codes: Codes, states: int, most_cells: int, task: Task) -> Survey:
    """Measures the live cells in numpy, or finds the first fault."""
    population, bounds = 0, None
    for runs in _runs(text, codes, task):
        live = runs.live
        populations = np.cumsum(runs.counts * live) + np.uint64(population)
        faults = {
            Fault.BAD_LETTER: runs.codes == BAD,
            Fault.COUNT_TOO_LARGE: runs.counts > limits.FARTHEST,
            Fault.BAD_STATE: live & (runs.codes >= states),
            Fault.TOO_MANY: populations > most_cells,
            Fault.TOO_FAR: (runs.xs > limits.FARTHEST + 1) | (runs.ys > limits.FARTHEST),
        }
        if found := [(int(wrong.argmax()), fault) for fault, wrong in faults.items() if wrong.any()]:
            first, fault = min(found, key=lambda pair: pair[0])
            return Survey(None, fault, int(runs.offsets[first]), int(runs.codes[first]))
        population = int(populations[-1])
        if live.any():
            xs, ys = runs.xs[live], runs.ys[live]
            box = Box.spanning(
                (int((xs - runs.counts[live]).min()), int(ys[0])), (int(xs.max()) - 1, int(ys[-1]))
            )
            bounds = box.union(bounds or box)
    return Survey(bounds)


def _decode(text: bytes, codes: Codes, corner: Point, most: int, task: Task) -> Iterator[Piece]:
    """The cells, made in numpy, in pieces of about `most` blocks at the most, which may overlap."""
    for runs in _runs(text, codes, task):
        live = runs.live
        ends, ys = runs.xs[live].astype(np.int64) + corner[0], runs.ys[live].astype(np.int64) + corner[1]
        counts = runs.counts[live].astype(np.int64)
        table, long = np.stack([ends - counts, ends, ys, runs.codes[live]]), counts >= LONG_RUN
        for start, end, y, state in table[:, long].T.tolist():
            yield solid(Box(start, y, end - start, 1), state)
        numbers = np.cumsum((counts[~long] >> BLOCK_SHIFT) + 1) // most
        for part in np.split(table.compress(~long, axis=1), np.flatnonzero(np.diff(numbers)) + 1, axis=1):
            if part.size:
                task.check()
                yield _cells(*part)


def _runs(text: bytes, meanings: Codes, task: Task) -> Iterator[_Runs]:
    data = np.frombuffer(text, np.uint8)
    waiting = np.zeros(0, np.int64)
    x = y = np.uint64(0)
    for start in range(0, len(data), PIECE_BYTES):
        task.check()
        fresh = np.flatnonzero(meanings.take(data[start : start + PIECE_BYTES]) != SKIP) + start
        offsets = np.concatenate([waiting, fresh])
        codes = meanings.take(data.take(offsets))
        # A prefix at the end waits for its letter, and digits wait for theirs.
        held = int(start + PIECE_BYTES < len(data) and len(codes) > 0 and PREFIX <= codes[-1] < ROW)
        codes, places = _with_prefixes_applied(codes[: len(codes) - held], offsets[: len(codes) - held], data)
        ends, counts = _counts(codes)
        waiting = np.concatenate([places[ends[-1] + 1 if len(ends) else 0 :], offsets[len(offsets) - held :]])
        if len(ends):
            rows = codes[ends] == ROW
            across = np.cumsum(counts * ~rows) + x
            row_starts = np.concatenate([np.zeros(1, np.uint64), across[rows]])
            xs, ys = across - row_starts[np.cumsum(rows)], np.cumsum(counts * rows) + y
            x, y = xs[-1], ys[-1]
            yield _Runs(codes[ends], counts, places[ends], xs, ys)


def _with_prefixes_applied(
    codes: Codes, offsets: Coordinates, data: NDArray[np.uint8]
) -> tuple[Codes, Coordinates]:
    prefixes = np.flatnonzero((codes >= PREFIX) & (codes < ROW))
    if not len(prefixes):
        return codes, offsets
    letters = data[offsets[np.minimum(prefixes + 1, len(codes) - 1)]].astype(np.int16) - CAPITALS[0] + 1
    paired = (letters >= 1) & (letters <= len(CAPITALS))
    states = ((codes[prefixes] - PREFIX) * len(CAPITALS) + letters)[paired]
    codes[prefixes] = 1
    codes[prefixes[paired] + 1] = np.where(states < DIGIT, states, BAD)
    return np.delete(codes, prefixes[paired]), np.delete(offsets, prefixes[paired])


def _counts(codes: Codes) -> tuple[NDArray[np.intp], Counts]:
    """Where each run ends, and its count. One digit too many ends a run, with a count that is too large."""
    ends = np.flatnonzero((codes < DIGIT) | (codes >= PREFIX))
    digits = np.diff(ends, prepend=-1, append=len(codes)) - 1
    if (overlong := digits > MOST_DIGITS).any():
        first = int(overlong.argmax())
        start = ends[first - 1] + 1 if first else 0
        ends, counts = _counts(codes[:start])
        return np.append(ends, start + MOST_DIGITS), np.append(counts, np.uint64(limits.FARTHEST + 1))
    counts = np.zeros(len(ends), np.uint64)
    longer = np.flatnonzero(digits[:-1])
    for place in range(int(digits.max())):
        counts[longer] += (codes[ends[longer] - 1 - place] - DIGIT).astype(np.uint64) * np.uint64(10**place)
        longer = longer[digits[longer] > place + 1]
    return ends, np.maximum(counts, 1)


def _cells(starts: Coordinates, ends: Coordinates, ys: Coordinates, states: Coordinates) -> Cells:
    """Cuts the runs into strips: each is one row of one block, held as a 64-bit word."""
    first, last = starts >> BLOCK_SHIFT, (ends - 1) >> BLOCK_SHIFT
    lengths = last - first + 1
    stops = np.cumsum(lengths)
    columns = np.arange(stops[-1]) + np.repeat(last + 1 - stops, lengths)
    words = np.repeat(states.astype("<u8") * np.uint64(0x0101_0101_0101_0101), lengths)
    words[stops - lengths] &= ~np.uint64(0) << (8 * (starts & 7)).astype(np.uint64)
    words[stops - 1] &= ~np.uint64(0) >> (8 * (-ends & 7)).astype(np.uint64)
    ys = np.repeat(ys, lengths)
    distinct = np.flatnonzero(np.concatenate([[True], (columns[1:] != columns[:-1]) | (ys[1:] != ys[:-1])]))
    keys, index = unique_keys(np.stack([ys[distinct] >> BLOCK_SHIFT, columns[distinct]], axis=1))
    strips = np.zeros((len(keys), BLOCK), "<u8")
    strips[index, ys[distinct] & 7] = np.bitwise_or.reduceat(words, distinct)
    return Cells(keys, strips.view(np.uint8).reshape(-1, BLOCK, BLOCK))
