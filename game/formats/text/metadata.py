"""What a file says beside its cells: its name, comments, rule, matrix and generation."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from game.base.errors import InputError
from game.base.numbers import MOST_DIGITS, from_digits
from game.base.text import safe_line
from game.formats import limits
from game.formats.errors import FormatError, MissingRuleError, RuleLineError
from game.formats.text.lines import SAMPLE_BYTES, content_start, excerpt, line_at, line_end
from game.formats.text.pastes import LONGEST_CHECKED
from game.life.blocks import offset_into
from game.life.cells import Cells
from game.life.conversion import fits, misfit
from game.life.geometry import Box, Point
from game.life.matrix import INFINITE, Matrix
from game.life.pattern import Pattern
from game.life.quadtree import Quadtree
from game.life.rules.lifelike import LIFE
from game.life.rules.rule import Rule
from game.life.rules.tabled import TableRule

MOST_COMMENTS = 20_000
# Golly reads 20,000 bytes of a line, and would take the rest of a longer comment for cells.
LONGEST_COMMENT = 4000
LONGEST_NAME = 1000
NAME, AUTHOR = "Name: ", "Author: "
_NAME_LINE = rb"(?i) *name *:"
# A comment that looks like cells: a row of marks or numbers, with no space after the `#` or `!`.
_ROW = (
    rb"[#!](?:[*Oo#]*+\.[.*Oo#]*+|[*O]{2,}+|\S*?(?:\.[*O]\.|\.\.[*O]|[*O]\.\.)\S*+"
    rb"|[01]{3,}+|-?[\d.]++(?:[,;\t ]++-?[\d.]++)++)\s*+"
)
_RULES = (
    rb"(?im)^(?![#!]).*?\brule *+= *+([^:\s]++)",
    rb"(?m)^#(?:GOLLY|RULE|r|R(?! ++[-+]?\d++ ++[-+]?\d++ *+$)) ++([^:\s]++)",
)

# Reads a rule with its matrix, and so stands for the rules that are known. Raises InputError.
RuleParser = Callable[[str], tuple[Rule, Matrix | None]]


@dataclass
class Metadata:
    """Filled in line by line as a file is read. `pattern` then joins it with the cells."""

    parse_rule: RuleParser
    name: str = ""
    comments: list[str] = field(default_factory=list)
    rule: Rule = LIFE
    matrix: Matrix = INFINITE
    generation: int = 0
    notices: list[str] = field(default_factory=list)
    # Whether a line has said `Name:`, perhaps with no name after it.
    name_line_seen: bool = False

    def add_notice(self, sentence: str) -> None:
        self.notices.append(sentence)

    def set_name(self, text: bytes) -> None:
        if self.name:
            self.add_comment(text)
        else:
            self.name = safe_line(excerpt(text, LONGEST_NAME * 4), LONGEST_NAME).strip()

    def add_comment(self, text: bytes) -> None:
        if len(self.comments) < MOST_COMMENTS:
            self.comments.append(excerpt(text.removeprefix(b" "), LONGEST_COMMENT * 25).rstrip())

    def add_name_or_comment(self, text: bytes) -> None:
        """Adds a comment, unless it is the first to start with `Name:` and there is no name yet."""
        named = re.match(_NAME_LINE, text)
        if named and not self.name and not self.name_line_seen:
            self.name_line_seen = True
            self.set_name(text[named.end() :])
        else:
            self.add_comment(text)

    def set_rule(self, text: bytes, line: int | None) -> None:
        try:
            self.rule, matrix = self.parse_rule(excerpt(text, 10_000))
        except FormatError as error:
            raise RuleLineError(error.cause, error.line, error.source) from None
        except InputError as error:
            wanted = error.wanted if isinstance(error, MissingRuleError) else ""
            raise RuleLineError(str(error)[0].lower() + str(error)[1:], line, wanted=wanted) from None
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
        dx, dy = offset_into(self.matrix, bounds.moved(*corner))
        return corner[0] + dx, corner[1] + dy

    def pattern(self, cells: Cells | Quadtree) -> Pattern:
        dx, dy = (0, 0) if self.matrix.infinite else self.corner_within(cells.bounds, (0, 0), None)
        try:
            self.rule.check_matrix(self.matrix)
        except InputError as error:
            raise FormatError(str(error)[0].lower() + str(error)[1:]) from None
        placed = cells.moved(dx, dy) if dx or dy else cells
        comments, notices = tuple(self.comments), tuple(self.notices)
        notices += self.rule.notices if isinstance(self.rule, TableRule) else ()
        return Pattern(placed, self.rule, self.matrix, self.generation, self.name, comments, notices=notices)


def marked_lines(
    text: bytes, marks: bytes, end: int | None = None, but: bytes = b"\r"
) -> Iterator[tuple[int, bytes]]:
    """The lines that start with one of the marks, unless `but` follows it, with their numbers.

    It stops at ten times MOST_COMMENTS.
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
    """The point that the text gives, if it is two numbers and nothing else."""
    pair = re.fullmatch(rb"\s*+([-+]?\d++)[\s,]++([-+]?\d++)\s*+", text)
    return (limits.coordinate(pair[1], line), limits.coordinate(pair[2], line)) if pair else None


def comment_lines(pattern: Pattern) -> list[str]:
    """The comments as lines that are short enough for Golly, and free of control codes."""
    lines = [safe_line(line) for comment in pattern.comments for line in comment.splitlines() or [""]]
    return [
        line[at : at + LONGEST_COMMENT] for line in lines for at in range(0, len(line) or 1, LONGEST_COMMENT)
    ]


def comment_block(pattern: Pattern, mark: str) -> bytes:
    """The name and the comments, for a format in which `Name:` gives the name."""
    lines = comment_lines(pattern)
    # An empty name keeps a comment from being taken for one.
    if pattern.name or any(re.match(_NAME_LINE, line.encode()) for line in lines):
        lines.insert(0, NAME + safe_line(pattern.name, LONGEST_NAME))
    return "".join(_marked(line, mark).rstrip() + "\n" for line in lines).encode()


def _marked(line: str, mark: str) -> str:
    """Readers drop one space after the mark. It saves an indent, and tells a comment from a row of cells."""
    spaced = line.startswith(" ") or re.fullmatch(_ROW, (mark + line).encode()[:LONGEST_CHECKED])
    return f"{mark.rstrip()} {line}" if spaced else mark + line


def read_comments(text: bytes, meta: Metadata) -> Metadata:
    """The rule, name and comments in the lines that start with `#` or `!`, added to `meta`."""
    warned = False
    for line, whole in marked_lines(text, b"#!", but=rb"(?<=#)P "):
        if not warned and re.fullmatch(_ROW, whole[:LONGEST_CHECKED]):
            meta.add_notice(f'Line {line} may hold cells, and was taken for a comment: "{excerpt(whole)}"')
            warned = True
        _read_comment(whole, meta, line)
    return meta


def _read_comment(whole: bytes, meta: Metadata, line: int) -> None:
    mark, rest = whole[:2], whole[2:]
    if whole.startswith(b"!") or (
        whole[2:3] not in b" \t" and not re.match(rb"(?i:#Life)|#[PR][-\d/]", whole)
    ):
        meta.add_name_or_comment(whole[1:])
    elif mark in (b"#R", b"#r") and rest.strip() and not point_in(rest, line):
        meta.set_rule(rest.strip(), line)
    elif mark in (b"#D", b"#C", b"#c", b"#O", b"# "):
        meta.add_name_or_comment(rest)
    elif mark == b"#N" and rest.strip():
        meta.set_name(rest)
    elif not re.match(rb"(?i)#Life|#[NPR]", whole):
        meta.add_name_or_comment(whole[1:])


def warn_of_blank_line(text: bytes, start: int, meta: Metadata) -> None:
    """Adds a notice of a blank line in a grid that is not double-spaced, since it may part two grids."""
    rows = text[start : start + SAMPLE_BYTES].replace(b" ", b"")
    gap = b"\n\n" in rows and re.search(rb"\w\n\n++(?=\w)", rows)
    if gap and re.search(rb"\w\n\w", rows):
        line = line_at(text, start) + rows.count(b"\n", 0, gap.start()) + 1
        meta.add_notice(f"Line {line} is blank. The rows above and below it were read as one grid.")


def with_rule(text: bytes, notation: str) -> bytes:
    """For `--rule`: the text with this rule in place of its own. The matrix after the colon stays."""
    if code := re.fullmatch(rb"\s*+(x[spq][0-9]++_\w++)\S*+\s*+", text):
        return text[: code.end(1)] + b"/" + notation.encode()
    end = content_start(text) + SAMPLE_BYTES
    for shape in _RULES:
        if found := re.compile(shape).search(text, 0, end):
            return text[: found.start(1)] + notation.encode() + text[found.end(1) :]
    line = b"%s %s\n" % (b"#RULE" if text.startswith(b"#MCell") else b"#R", notation.encode())
    start = text.index(b"\n") + 1 if text.startswith(b"[M2]") else 0
    return text[:start] + line + text[start:]
