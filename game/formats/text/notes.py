"""What a file says beside its cells: name, comments, rule and place."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from game.base.errors import InputError
from game.base.numbers import MOST_DIGITS, from_digits
from game.base.text import safe_line
from game.formats import limits
from game.formats.errors import FormatError
from game.formats.text.lines import line_end
from game.life.cells import Cells
from game.life.conversion import fits, misfit
from game.life.geometry import Box, Point
from game.life.matrix import INFINITE, Matrix
from game.life.pattern import Pattern
from game.life.quadtree import Quadtree
from game.life.rules.lifelike import LIFE
from game.life.rules.notation import parse_rule_and_matrix
from game.life.rules.rule import Rule

MOST_COMMENTS = 20_000
# Golly reads 20,000 bytes of a line, and would take the rest of a longer comment for cells.
LONGEST_COMMENT = 4000
LONGEST_NAME = 1000
NAME, AUTHOR = "Name: ", "Author: "


@dataclass
class Notes:
    """Filled in line by line as a file is read."""

    name: str = ""
    comments: list[str] = field(default_factory=list)
    rule: Rule = LIFE
    matrix: Matrix = INFINITE
    generation: int = 0
    notices: list[str] = field(default_factory=list)

    def add_notice(self, sentence: str) -> None:
        self.notices.append(sentence)

    def set_name(self, text: bytes) -> None:
        if self.name:
            self.add_comment(text)
        else:
            self.name = safe_line(shown(text, LONGEST_NAME * 4), LONGEST_NAME).strip()

    def add_comment(self, text: bytes) -> None:
        if len(self.comments) < MOST_COMMENTS:
            self.comments.append(shown(text.removeprefix(b" "), LONGEST_COMMENT * 25).rstrip())

    def add_remark(self, text: bytes) -> None:
        """A comment of a format in which `Name:` gives the name."""
        named = re.match(rb"(?i) *name *:", text)
        if named and not self.name:
            self.set_name(text[named.end() :])
        else:
            self.add_comment(text)

    def set_rule(self, text: bytes, line: int | None) -> None:
        try:
            self.rule, matrix = parse_rule_and_matrix(shown(text, 10_000))
        except InputError as error:
            raise FormatError(str(error)[0].lower() + str(error)[1:], line) from None
        self.matrix = matrix or INFINITE

    def set_generation(self, digits: bytes, line: int) -> None:
        if len(digits) > MOST_DIGITS:
            raise FormatError(f"the generation is too large: the limit is {MOST_DIGITS:,} digits", line)
        self.generation = from_digits(digits.decode())

    def corner_within(self, bounds: Box | None, corner: Point, line: int | None) -> Point:
        """The corner, moved as little as it takes for no cell to be lost beyond the matrix's edges."""
        if bounds is None:
            return corner
        if not fits(bounds, self.matrix):
            raise FormatError(f"the pattern {misfit(bounds, self.matrix)}", line)
        return (
            _nudged(corner[0], bounds.left, bounds.right, self.matrix.width),
            _nudged(corner[1], bounds.top, bounds.bottom, self.matrix.height),
        )

    def pattern(self, cells: Cells | Quadtree) -> Pattern:
        dx, dy = (0, 0) if self.matrix.infinite else self.corner_within(cells.bounds, (0, 0), None)
        try:
            self.rule.check_matrix(self.matrix)
        except InputError as error:
            raise FormatError(str(error)[0].lower() + str(error)[1:]) from None
        placed = cells.moved(dx, dy) if dx or dy else cells
        comments, notices = tuple(self.comments), tuple(self.notices)
        return Pattern(placed, self.rule, self.matrix, self.generation, self.name, comments, notices=notices)


def _nudged(start: int, low: int, high: int, side: int) -> int:
    edge = -(side // 2)
    return min(max(start, edge - low), edge + side - high) if side else start


def shown(text: bytes, most_bytes: int = 40) -> str:
    """Text from a file, harmless and of a bounded length."""
    return safe_line(text[:most_bytes].decode(errors="replace")) + "..." * (len(text) > most_bytes)


def marked_lines(
    text: bytes, marks: bytes, end: int | None = None, but: bytes = b"\r"
) -> Iterator[tuple[int, bytes]]:
    """The lines that start with one of the marks, unless `but` follows it, with their numbers.

    Far past the most comments, none.
    """
    end = len(text) if end is None else end
    # Finding a byte is many times faster than matching, and the marks mostly stand at the top.
    end = min(line_end(text, max(0, *(text.rfind(mark, 0, end) for mark in marks))), end)
    number, counted = 1, 0
    marked = re.compile(b"[%s](?!%s).*" % (marks, but))
    for found in islice(marked.finditer(text, 0, end), 10 * MOST_COMMENTS):
        if found.start() == 0 or text[found.start() - 1] == ord("\n"):
            number, counted = number + text.count(b"\n", counted, found.start()), found.start()
            yield number, found[0]


def point_in(text: bytes, line: int) -> Point | None:
    """Two numbers, if that is all there is."""
    pair = re.fullmatch(rb"\s*+([-+]?\d++)[\s,]++([-+]?\d++)\s*+", text)
    return (limits.coordinate(pair[1], line), limits.coordinate(pair[2], line)) if pair else None


def comment_lines(pattern: Pattern) -> list[str]:
    """The comments as short, harmless lines."""
    lines = [safe_line(line) for comment in pattern.comments for line in comment.splitlines() or [""]]
    return [
        line[at : at + LONGEST_COMMENT] for line in lines for at in range(0, len(line) or 1, LONGEST_COMMENT)
    ]


def remarks(pattern: Pattern, mark: str) -> bytes:
    """The name and the comments, for a format in which `Name:` gives the name."""
    name = [NAME + safe_line(pattern.name, LONGEST_NAME)] if pattern.name else []
    return "".join(f"{mark}{line}".rstrip() + "\n" for line in name + comment_lines(pattern)).encode()
