"""Turns a body of runs into cells, in the C core if there is one."""

from collections.abc import Iterator

from game.base.jobs import Task
from game.formats import limits
from game.formats.errors import FormatError
from game.formats.pieces import Piece, assemble, most_blocks, piece_blocks
from game.formats.runs import array_decoding
from game.formats.runs.alphabet import state_letters
from game.life.geometry import Point
from game.life.memory import DEFAULT_MEMORY_MB
from game.native import runs
from game.native.library import core
from game.native.runs import Codes, Fault, Survey


class Body:
    """Text that has been checked in full, and measured, before any cell is allocated.

    It starts on line `line` of its file. A CR in it stands for a line end that is not the end of a row.
    """

    def __init__(self, text: bytes, line: int, codes: Codes, states: int, task: Task) -> None:
        self._text, self._line, self._codes, self._task = text, line, codes, task
        if library := core():
            found = runs.survey(library, text, codes, states, limits.MOST_CELLS, task)
        else:
            found = array_decoding.survey(text, codes, states, limits.MOST_CELLS, task)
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
            return runs.decode(library, self._text, self._codes, corner, sizes, self._task)
        return array_decoding.decode(self._text, self._codes, corner, most, self._task)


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
