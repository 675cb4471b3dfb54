"""Tables as spreadsheets, data frames and programs write them: their fields, titles and row labels."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, pairwise
from typing import NamedTuple

from game.base.jobs import Task
from game.formats.errors import FormatError
from game.formats.text.fields import is_value, names_axes, number_of, state_of
from game.formats.text.lines import SAMPLE_BYTES, content_start, excerpt, line_at, line_end, numbered_chunks

DELIMITERS = "\t;|, "
INDEX_TITLES = ("", "index", "id", "row", "unnamed: 0")
# The layout is told from this many lines, and from this much of each.
SAMPLE_LINES, LONGEST_SAMPLED = 12, 1 << 19

# Titles such as `(x, y)` are no row in brackets.
_FIRST_BRACKET = rb"(?i)\s*+[\[({](?!\W*+(?:[xy]|row|col)\W++(?:y|row|col)|y\W++x)"
_GROUP = rb"[\[({]([^\[\](){}]*+)[\])}]"
# Many short rows of 0 and 1 are taken in one step.
_PLAIN_GROUPS = rb"R(?:[\s,]*+R){1,5000}+".replace(b"R", rb"\[[01](?:,? ?(?<=[, ])[01]){0,99}+\]")
_BETWEEN_GROUPS = rb"(?:[\s,;\[\](){}]++|(?:#|//).*+|dtype=[\w.]++)*+"
# These look like comments, and would drop a row unseen.
_SPREADSHEET_ERROR = rb"#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!)(?=[,;\t |]++[-\d#TF])"


class Table(NamedTuple):
    """`titles` and the `sample` of first rows leave out the column of labels, if there is one."""

    start: int
    delimiter: str
    titles: list[str]
    sample: list[list[str]]
    labeled: bool = False
    # Whether each row stands in brackets, wherever the lines end.
    bracketed: bool = False

    @property
    def width(self) -> int:
        return max(map(_width, self.sample), default=0)

    def row_chunks(self, text: bytes, task: Task) -> Iterator[tuple[int, bytes]]:
        """Some whole rows at a time, one to a line, with the line that they start on."""
        return _groups(text, self.start, task) if self.bracketed else numbered_chunks(text, task, self.start)

    def rows(self, line: int, chunk: bytes) -> Iterator[tuple[int, list[str]]]:
        """The rows of a chunk, without their labels, each with its line."""
        for number, fields in _rows(chunk, self.delimiter, line):
            yield number, fields[1:] if self.labeled else fields


def table_of(text: bytes) -> Table | None:
    """How the text is laid out, if it can be taken for a table at all."""
    start = text.rfind(b"\n", 0, content_start(text)) + 1
    if text.startswith(b"sep=", start):
        start = line_end(text, start) + 1
    if re.compile(_FIRST_BRACKET).match(text, start):
        return _bracketed_table(text, start)
    return _lined_table(text, start)


def refuse_spreadsheet_errors(text: bytes) -> None:
    if failed := re.search(_SPREADSHEET_ERROR, text):
        raise FormatError(f'"{excerpt(failed[0])}" is not a whole number', line_at(text, failed.start()))


def _rows(lines: bytes, delimiter: str, first_line: int) -> Iterator[tuple[int, list[str]]]:
    margin = {"\t": " ", "|": " \t|"}.get(delimiter, " \t")
    texts = ("" if line.startswith(("#", "!")) else line.strip(margin) for line in lines.decode().split("\n"))
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for fields in reader:
            if fields:
                yield first_line + reader.line_num - 1, fields
    except csv.Error:
        line = first_line + reader.line_num - 1
        raise FormatError("a field is too long, or its quotes do not pair up", line) from None


def plain(field: str) -> str:
    return field.strip(" \t'\"")


def _sampled(lines: Sequence[bytes]) -> tuple[str, list[list[str]]]:
    """The delimiter and the fields. Later lines decide, since titles may hold anything."""
    unquoted = [re.sub(rb'"[^"]*+"', b"?", line.strip(b" ")) for line in lines[::-1]]
    # Tabs at a line's ends count only if no line has a delimiter within it.
    found = (
        mark
        for line in [*map(bytes.strip, unquoted), *unquoted]
        for mark in DELIMITERS
        if mark.encode() in line
    )
    delimiter = next(found, "")
    rows = []
    # The sample may end inside quotes. A real fault is named when the table is read.
    with suppress(FormatError):
        for _, fields in _rows(b"\n".join(lines), delimiter, 1) if delimiter else ():
            rows.append(list(map(plain, fields)))
    return delimiter, rows


def _cut(line: bytes) -> bytes:
    return line[:LONGEST_SAMPLED].decode(errors="ignore").encode()


def _bracketed_table(text: bytes, start: int) -> Table | None:
    groups = re.compile(_GROUP).finditer(text, start, start + 4 * LONGEST_SAMPLED)
    nested = _is_nested(text, start)
    lines = [line for group in islice(groups, SAMPLE_LINES) for line in _lines_of(group[1], nested)]
    delimiter, rows = _sampled([_cut(line) for line in lines[:SAMPLE_LINES]])
    return Table(start, delimiter, [], rows, bracketed=True) if rows else None


def _is_nested(text: bytes, start: int) -> bool:
    return bool(re.compile(rb"\s*+[\[({]\s*+[\[({]").match(text, start))


def _lines_of(group: bytes, nested: bool) -> list[bytes]:
    """In a list of lists a group is one row. Alone it may be all of them, as in `[0 1 0; 0 0 1]`."""
    if nested:
        return [group.replace(b"\n", b" ").strip()]
    return re.split(rb";\s*+|\n" if re.search(rb"\w[ ,]++\w", group) else rb"\n", group)


def _groups(text: bytes, start: int, task: Task) -> Iterator[tuple[int, bytes]]:
    nested, line = _is_nested(text, start), line_at(text, start)
    for group in re.compile(rb"(%s)|%s|\Z" % (_PLAIN_GROUPS, _GROUP)).finditer(text, start):
        task.check()
        gap = text[start : group.start()]
        known = re.match(_BETWEEN_GROUPS, gap)
        if known and (stray := gap[known.end() :].split()):
            cause = f'"{excerpt(stray[0])}" is not in the brackets of a row'
            raise FormatError(cause, line + gap.count(b"\n", 0, known.end()))
        line += gap.count(b"\n")
        if nested and group[0] and re.search(rb"[\]}][\s,]*+[\[{]", gap):
            raise FormatError("a second grid starts here, and a list may hold only one", line)
        if group[1]:
            yield line, re.sub(rb"\][\s,]*+\[", b"\n", group[1][1:-1]) + b"\n"
        else:
            yield line, b"\n".join([*_lines_of(group[2] or b"", nested), b""])
        start, line = group.end(), line + group[0].count(b"\n")


def _first_lines(text: bytes, start: int) -> Iterator[tuple[bytes, int]]:
    """The first lines that have a field, each with the offset of the next line."""
    limit = start + SAMPLE_BYTES + 2 * LONGEST_SAMPLED
    for found in re.compile(rb"(?m)^(?![#!])(?=[ \t,;]*+[^\s,;]).++").finditer(text, start, limit):
        yield _cut(found[0]), line_end(text, found.end()) + 1


def _lined_table(text: bytes, start: int) -> Table | None:
    lines = list(islice(_first_lines(text, start), SAMPLE_LINES))
    delimiter, rows = _sampled([line for line, _ in lines])
    if not rows:
        return None
    if titled := _under_titles(Table(lines[0][1], delimiter, rows[0], rows[1:])):
        return titled
    table = Table(start, delimiter, [], rows)
    # numpy writes the titles as a comment.
    remark = re.search(rb"(?m)^# *+(.++)\n\Z", text[max(start - 200, 0) : start])
    titles = re.split(r"[\s,;]+", remark[1].decode(errors="replace").strip()) if remark else []
    if names_axes(titles) and len(titles) == table.width:
        return table._replace(titles=titles)
    # Beside two columns, numbers in a row may as well be the x of a cell with a state.
    return _without_labels(table) if table.width > 3 and _count_up(_labels(table)) else table


def _under_titles(table: Table) -> Table | None:
    """The table, if its first row really is titles. R writes no title above the row labels."""
    titles, labels = table.titles[: _width(table.titles)], _labels(table)
    table = table._replace(titles=titles)
    short = len(titles) == table.width - 1 and _are_labels(labels)
    if short and (names_axes(titles) or _are_titles(titles, labels)):
        return _without_labels(table._replace(titles=["", *titles]))
    if names_axes(titles):
        # With only spaces between them, more words than columns are a sentence.
        return table if table.delimiter != " " or len(titles) <= max(table.width, 2) else None
    if not table.sample or not table.width <= len(titles) <= max(map(len, table.sample)) or not titles:
        return None
    indexed = titles[0].lower() in INDEX_TITLES or (not is_value(titles[0]) and _are_labels(labels))
    # Two words above a list of pairs are not a title of labels and one of cells.
    if indexed and len(titles) > 2 and _are_titles(titles[1:], labels):
        return _without_labels(table)
    return table if _are_titles(titles, []) else None


def _are_titles(fields: list[str], labels: list[str]) -> bool:
    """Whether they are consecutive numbers or distinct words, and so neither cells nor a pair."""
    if _count_up(fields) and len(fields) > 2:
        return True
    if fields in (["0", "1"], ["1", "2"]):
        return len(labels) > 1 and labels == [str(int(fields[0]) + step) for step in range(len(labels))]
    words = all(re.search(r"[^\W\d_]", field) and not is_value(field) for field in fields)
    marks = sum(state_of(field) is not None for field in fields)
    return words and len(set(fields)) == len(fields) > 1 and 2 * marks < len(fields)


def _count_up(fields: list[str]) -> bool:
    """Whether they count up by one, and go beyond the 0 and 1 of cells."""
    numbers = [number for number in map(number_of, fields) if number is not None]
    counting = len(numbers) == len(fields) > 1 and all(b - a == 1 for a, b in pairwise(numbers))
    return counting and numbers != [0, 1]


def _are_labels(fields: list[str]) -> bool:
    """Whether they are row labels. Those of a filtered data frame are distinct, but need not count up."""
    non_cells = sum(state_of(field) is None and field != "" for field in fields)
    return _count_up(fields) or (len(set(fields)) == len(fields) and non_cells > 1)


def _labels(table: Table) -> list[str]:
    return [row[0] for row in table.sample]


def _without_labels(table: Table) -> Table:
    return table._replace(titles=table.titles[1:], sample=[row[1:] for row in table.sample], labeled=True)


def _width(fields: Iterable[str]) -> int:
    """How many fields a row has, without the empty ones at its end."""
    return max((number for number, field in enumerate(fields, 1) if field), default=0)
