"""Run-length encoding, with Golly's extensions for states, position and generation."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from game.base.errors import InputError
from game.base.jobs import Task
from game.base.numbers import to_digits
from game.base.text import safe_line
from game.formats import limits
from game.formats.errors import FormatError
from game.formats.pieces import listable_cells
from game.formats.runs.decoding import Body, run_alphabet
from game.formats.runs.encoding import encode
from game.formats.text.lines import (
    SAMPLE_BYTES,
    content_start,
    line_at,
    line_end,
    sample,
    slices,
    sub_by_chunks,
)
from game.formats.text.metadata import (
    AUTHOR,
    LONGEST_NAME,
    Metadata,
    RuleParser,
    comment_lines,
    marked_lines,
    point_in,
)
from game.formats.text.pastes import is_prose
from game.life.geometry import Box, Point
from game.life.matrix import Matrix
from game.life.matrix_notation import matrix_suffix
from game.life.pattern import Pattern
from game.native.runs import Codes

_SIZES = rb"x[ \t]*+=[ \t]*+[-+]?\d++[ \t,;]*+y[ \t]*+=[ \t]*+[-+]?\d++"
# The surest sign first: a post may speak of "x = 3, y = 4" before its header comes.
_HEADERS = (
    rb"(?im)^(%s[ \t,;]*+(?:$|#|\w++ *+=|[0-9bo.A-X]*+[$!])|(?:y *+=.{0,40}?|rule *+=.{0,200}?)\bx *+=)"
    % _SIZES,
    rb"(?im)^(?![#!]).*?(%s(?:[ \t,;]*+rule *+=|[ \t]*+$))" % _SIZES,
    rb"(?im)\A(%s|x *+=[^\n=]{0,40}\by *+=|rule *+=)" % _SIZES,
)
_BODY_ON_THE_LINE = rb"[ \t](?=[0-9bo.A-Xp-z]*+[$!]|[0-9b]*+o[0-9bo]*+(?:\s|$)|#)"
_KEY = rb"(?i)(?:^|(?<=[\s,;0-9]))([a-z]++)\s*+="
_BARE_BODY = rb"(?:[0-9boxyz$\s]++|[0-9BO$\s]++)(?=!|\Z)|[0-9.A-Xp-y\n]*+\$[0-9.A-Xp-y$\n]*+(?=!|\Z)"


class _Header(NamedTuple):
    keys: dict[bytes, bytes]
    start: int
    end: int


def recognizes(text: bytes) -> bool:
    return not text.startswith(b"3D ", content_start(text)) and (has_header(text) or _is_headerless(text))


def has_header(text: bytes) -> bool:
    return _header_start(text) is not None


def _is_headerless(text: bytes) -> bool:
    """Whether it starts with runs and no header."""
    start = sample(text)
    whole = re.match(_BARE_BODY, start)
    if whole and re.search(rb"[$0-9][boBO.A]|[oA][$!]", start[: whole.end() + 1]):
        return True
    # Damaged runs are still runs, and the reader names the line.
    damaged = rb"[0-9b$\n]*+o[0-9bo\n]*+\$[0-9bo$]|[0-9bo$]{2}.*+(?:\n[0-9bo]*+\$[0-9bo$]*+){2}"
    return bool(re.match(damaged, start))


def _header_start(text: bytes) -> int | None:
    start = content_start(text)
    lines = text[start : start + SAMPLE_BYTES]
    if re.match(rb"[0-9bo\n]*+\$[0-9bo$\n]*+!", lines):
        return None
    for header in _HEADERS if b"=" in lines else ():
        if found := re.search(header, lines):
            return start + found.start(1)
    # A chat has made one line of the comments, the header and the body.
    one_line = start == len(text) and not text.startswith(b"#Life 1.0")
    if one_line and (found := re.search(rb" (%s, rule = \S++ [^!$]*+\$[^!]*+!)" % _SIZES, text[:4096])):
        return found.start(1)
    return None


def _header(text: bytes) -> _Header:
    start = _header_start(text)
    if start is None:
        return _Header({}, content_start(text), content_start(text))
    end = line_end(text, start)
    if re.match(rb"(?i)\n(?:rule|x) *=", text[end : end + 20]) and end - start < 200:
        end = line_end(text, end + 1)
    if body := re.compile(_BODY_ON_THE_LINE).search(text, start, min(end, start + SAMPLE_BYTES)):
        end = body.start()
    _, *parts = re.split(_KEY, text[start:end][:SAMPLE_BYTES])
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return _Header({key.lower(): value.strip(b" \t\n,;\"'") for key, value in pairs}, start, end)


def read(text: bytes, task: Task, memory_mb: int, parse_rule: RuleParser) -> Pattern:
    header = _header(text)
    line = line_at(text, header.start)
    runs, end = body_runs(text, header.end, task)
    meta = Metadata(parse_rule)
    rule = header.keys.get(b"rule")
    marks = marked_lines(text, b"#", header.start if text.find(b"\n", 0, end) < 0 else end)
    position, hint = _read_comment_lines(marks, meta, bool(rule))
    if rule:
        meta.set_rule(rule, line)
    if b"z" in header.keys and b"/" in runs:
        raise FormatError(
            "a three-dimensional pattern must start with a line like 3D version=1 size=30", line
        )
    size = _size(header.keys.get(b"x", b"")), _size(header.keys.get(b"y", b""))
    if end == len(text):
        runs = unterminated_runs(runs, size, line_at(text, len(text) - 1))
    states = meta.rule.states
    body = Body(runs, line_at(text, header.end), _alphabet(runs, states), states, task)
    corner = position or (hint if hint and meta.matrix.infinite else _default_corner(size, meta.matrix))
    return meta.pattern(body.cells(meta.corner_within(body.bounds, corner, line), memory_mb))


def body_runs(text: bytes, start: int, task: Task) -> tuple[bytes, int]:
    """The body without its comments, and where it ends."""
    end = mark if (mark := _end_mark(text, start)) >= 0 else len(text)
    return sub_by_chunks(rb"#.*", b"", limits.concatenate(slices(text, start, end)), task, b"#"), end


def _end_mark(text: bytes, start: int) -> int:
    """The first `!` that is not in a comment, or -1."""
    end = text.find(b"!", start)
    if end < 0 or text.find(b"#", start, end) < 0:
        return end
    last_line = re.compile(rb"(?m)^[^#!\n]*+!").search(text, start)
    return last_line.end() - 1 if last_line else -1


def unterminated_runs(runs: bytes, size: Point, last_line: int) -> bytes:
    """A body that has no `!`, without any prose after it. Raises FormatError if it was plainly cut off."""
    runs = runs[: len(runs) - len(_trailing_prose(runs))]
    if (not runs or runs.isspace()) and size != (0, 0):
        raise FormatError("the file ends after its header, with no cells", last_line)
    if runs[-SAMPLE_BYTES:].rstrip()[-1:].isdigit():
        raise FormatError("the file ends in the middle of a run", last_line)
    return runs


def _trailing_prose(runs: bytes) -> bytes:
    cells, _, farewell = runs[-SAMPLE_BYTES:].rpartition(b"\n\n")
    return farewell if cells.strip() and is_prose(farewell) and b" " in farewell else b""


def span(text: bytes) -> tuple[int, int]:
    """From the header to the end of the runs. The reader passes over the rest."""
    header = _header(text)
    return header.start, runs_end(text, header.end)


def runs_end(text: bytes, start: int) -> int:
    """Just past the `!`, or else where prose after the runs starts."""
    if (mark := _end_mark(text, start)) >= 0:
        return mark + 1
    return len(text) - len(_trailing_prose(text[max(start, len(text) - SAMPLE_BYTES) :]))


def _read_comment_lines(
    marks: Iterable[tuple[int, bytes]], meta: Metadata, has_rule: bool
) -> tuple[Point | None, Point | None]:
    """Reads the `#` lines. Returns Golly's position and the older one, which Golly ignores."""
    position = hint = None
    for line, whole in marks:
        mark, rest = (whole[1:2], whole[2:]) if whole[2:3] in b" \t" else (b"", whole[1:])
        if whole.startswith(b"#CXRLE"):
            position = _read_extension(whole, meta, line) or position
        elif mark in (b"P", b"R") and (point := point_in(rest, line)):
            hint = point
        elif mark in (b"r", b"R") and rest.strip():
            if not has_rule:
                meta.set_rule(rest.strip(), line)
        elif mark == b"N":
            meta.set_name(rest)
        elif mark == b"O":
            meta.add_comment(AUTHOR.encode() + rest.strip())
        else:
            meta.add_comment(rest if mark in b"CcD" else whole[1:])
    return position, hint


def _read_extension(text: bytes, meta: Metadata, line: int) -> Point | None:
    if generation := re.search(rb"(?i)\bgen *= *(\d[\d,]*)", text):
        meta.set_generation(generation[1].replace(b",", b""), line)
    position = re.search(rb"(?i)\bpos *= *([-+]?\d++ *, *[-+]?\d++)", text)
    return point_in(position[1], line) if position else None


def _size(value: bytes) -> int:
    """Sizes only place the pattern, so one that makes no sense counts as none."""
    digits = re.match(rb"\+?(\d{1,18})(?!\d)", value)
    return int(digits[1]) if digits else 0


def _default_corner(size: Point, matrix: Matrix) -> Point:
    """As in Golly: the header's box is centered if it fits, and else starts at the matrix's corner."""
    if matrix.infinite:
        return 0, 0
    width, height = size
    usable = 0 < width <= (matrix.width or width) and 0 < height <= (matrix.height or height)
    box = Box.centered(width, height) if usable else Box.centered(matrix.width, matrix.height)
    return box.left, box.top


def _alphabet(runs: bytes, states: int) -> Codes:
    if states > 2:
        return run_alphabet({b"b": 0, b"oz": 1}, b"pqrstuvwxy")
    if b"A" in runs or b"." in runs:
        return run_alphabet({b"b": 0, b"oxyz": 1}, b"pqrstuvw")
    return run_alphabet({b"bB": 0, b"oxyzOXYZ": 1})


def write(pattern: Pattern) -> bytes:
    cells = listable_cells(pattern, "RLE")
    box = cells.bounds or Box(0, 0, 0, 0)
    if max(box.width, box.height) > limits.FARTHEST:
        raise InputError("RLE cannot hold cells more than 2^62 apart. Save the pattern as .mc or .vga.")
    lines = []
    if pattern.generation or (box.area and box[:2] != _default_corner(box[2:], pattern.matrix)):
        generation = f" Gen={to_digits(pattern.generation)}" if pattern.generation else ""
        lines.append(f"#CXRLE Pos={box.left},{box.top}{generation}")
    if pattern.name:
        lines.append(f"#N {safe_line(pattern.name, LONGEST_NAME)}")
    for comment in comment_lines(pattern):
        author = re.fullmatch(rf"{AUTHOR}(\S.*)", comment)
        lines.append((f"#O {author[1]}" if author else f"#C {comment}").rstrip())
    rule = pattern.rule.notation + matrix_suffix(pattern.matrix)
    lines.append(f"x = {box.width}, y = {box.height}, rule = {rule}")
    return "\n".join([*lines, ""]).encode() + encode(cells, box[:2], pattern.rule.states) + b"\n"
