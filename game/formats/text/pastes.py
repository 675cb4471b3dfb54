"""Tells a pattern from the words around it in a post, mail or chat, and warns of what was left unread."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from game.formats.text.fields import is_missing, names_axes, number_of, state_of
from game.formats.text.lines import SAMPLE_BYTES, content_start, excerpt, line_at, line_end, only_line_ends
from game.formats.text.tables import table_of

_FENCE_OPENING = (
    rb"(?im)^(?![#!]).*?"
    rb"(\[code\b[^\]\n]{0,40}\]|<(?:pre|code)\b[^>\n]{0,80}>(?:<code>)?|```(?:[\w+-]+ *$)?|^~~~.*)"
)
_FENCE_CLOSING = rb"(?im)\[/code\]|</(?:pre|code)>|```|^~~~"
_RUNS_IN_A_SENTENCE = rb"(?<![^\s\"'`(:])(?=[0-9b$]*+o)(?=[0-9bo]*+\$)[0-9bo$]++!"
APGCODE = rb"\bx[spq][0-9]++(?:_[0-9a-z]++)++(?:/(?:g[0-9]++)?b[0-9a-z-]++)?"
FILE_HEADS = (b"#Life 1.0", b"#MCell", b"[M2]", b"!Name:")
MOST_BLOCKS = 20
_RUNS = rb"(?<![\w$.])(?=[\w.\n]{0,500}+\$|\d++o)[0-9bo.A-X][0-9bo.A-X$\n]{0,2000}+(?<=[bo$A-X\n])!"
_HEADER = rb"\bx *+= *+\d++[ ,]*+y *+= *+\d++ *+(?:, *+rule|$)"
_ANOTHER_PATTERN = rb"(?m)%s|%s|^%s$" % (_RUNS, _HEADER, APGCODE)
# A word that no format has: runs and rows spell only with b, o, x and a few capitals.
_WORD = rb"(?<![\w$*])(?<![.][.])(?=[boxBOX]*+[ac-nq-wyzAC-NP-WYZ])[A-Za-z]{2,}+(?![\w$*])"
# Two numbers above a picture. Some programs give each a line of its own.
SIZE_LINE = rb"([1-9]\d{0,8}+)(?: *+(?:[xX,;\n]|\xc3\x97|by) *+|[ \t]++)([1-9]\d{0,8}+)[ \t,;]*+\n"
_PART_OF_A_FORMAT = rb'(?i)[#!]|\[M2\]|3D |x *=|x[spq]\d++_|[hjkl]*+@!|[\[{ ]*+"[^"]*+" *+:'
# Signs that a word is a damaged row: of a picture, of 0 and 1, or of runs.
_ROW_SIGNS = (
    r"\.[*O][.*O]|[.*O][*O]\.|[*O]\.[.*O]|\.\.[*O]|OOO|^OO|^\.++[*O]|\.[*O]$|^\.\.?\w++\.++$"
    r"|^[01]{3}|^[01]++\D++[01]++$"
    r"|\d[bo]\d*+[bo$]|^[bo]\d++[bo]"
)
LONGEST_CHECKED = 200


class Part(NamedTuple):
    """A part of a text that may be the pattern, and where it lies. Every line keeps its number."""

    text: bytes
    start: int
    end: int
    # Whether the writer marked where it starts and ends.
    fenced: bool = False


def code_blocks(text: bytes) -> Iterator[Part]:
    """What stands in `[code]` tags, `<pre>` tags or Markdown fences."""
    at, limit = 0, content_start(text) + SAMPLE_BYTES
    for _ in range(MOST_BLOCKS):
        opening = re.compile(_FENCE_OPENING).search(text, at, limit)
        # A pattern that is complete before the block is the one that counts.
        if opening is None or re.search(rb"(?m)^(?![#!]).*\$[\w.\n]{0,200}!", text[at : opening.start(1)]):
            return
        closing = re.compile(_FENCE_CLOSING).search(text, opening.end())
        start, end = opening.end(), closing.start() if closing else len(text)
        yield Part(
            only_line_ends(text[:start]) + text[start:end].lstrip(b" ") + b"\n", start, end, fenced=True
        )
        at = line_end(text, closing.end()) if closing else len(text)


def list_in_a_program(text: bytes) -> Part | None:
    """A list of rows or pairs in source code, without the `name =` or `array(` before it."""
    if named := re.match(rb"\s*+(?:\w++ *+= *+(?:[\w.]++\()?|[\w.]*?array\()(?=[\[({])", text):
        return Part(only_line_ends(named[0]) + text[named.end() :], 0, len(text))
    return None


def without_prose(text: bytes) -> Part | None:
    """The text without the prose above and below it. None if it has none, or too little is left."""
    if len(text) > SAMPLE_BYTES:
        return None
    lines = text.split(b"\n")
    prose = [is_prose(line) for line in lines]
    rows = [index for index, line in enumerate(lines) if line.strip(b",;\t") and not prose[index]]
    if not rows:
        return None
    first = rows[0]
    if first and prose[first - 1] and _heads_a_table(lines[first - 1 :]):
        first -= 1
    # Words in the midst of the rows are damage, which the reader names. After a blank line they are an end.
    said = [index for index in range(rows[0], len(lines)) if prose[index]]
    last = next((index for index in said if index > rows[-1] or not lines[index - 1]), len(lines))
    # Words that touch the pattern, with no greeting above, are more likely damage than a farewell.
    introduced = any(prose[:first])
    ended = last < len(lines) and not lines[last - 1]
    kept = b"\n".join(lines[first:last]).rstrip()
    if not (introduced or ended) or not (b"\n" in kept or b"$" in kept or kept.startswith((b"[", b"{"))):
        return None
    start = sum(len(line) + 1 for line in lines[:first])
    return Part(b"\n" * first + kept + b"\n", start, start + len(kept))


def _heads_a_table(lines: list[bytes]) -> bool:
    table = None if lines[0].endswith((b":", b",", b".", b"!", b"?")) else table_of(b"\n".join(lines))
    return bool(table and table.titles)


def in_a_sentence(text: bytes) -> Part | None:
    """A short RLE body or an apgcode that stands among words."""
    start = content_start(text)
    found = re.compile(_RUNS_IN_A_SENTENCE + b"|" + APGCODE).search(text, start, start + SAMPLE_BYTES)
    # After a line of runs it is the tail of a damaged body, and not a pattern.
    if found is None or b"$" in text[start : found.start()] or found.end() == start + SAMPLE_BYTES:
        return None
    if re.search(rb"(?m)^\S*\d[bo]\S*+\n\Z", text[start : found.start()][-200:]) and found[0].endswith(b"!"):
        return None
    return Part(only_line_ends(text[: found.start()]) + found[0] + b"\n", *found.span())


def first_file_end(text: bytes) -> int:
    """Where a second file starts, if several of one kind were run together."""
    start = content_start(text)
    for head in FILE_HEADS:
        # All of an MCell file's lines are like comments.
        first = text.find(head, 0, start + len(head))
        if first >= 0 and (second := text.find(b"\n" + head, first if head == b"#MCell" else start)) >= 0:
            return second + 1
    return len(text)


class _Unread(NamedTuple):
    """Unread text, and where it starts in the text that it is from."""

    text: bytes
    whole: bytes
    start: int
    before: bool
    beside_rows: bool


def unread_notices(text: bytes, part: Part, span: tuple[int, int], several: bool) -> tuple[str, ...]:
    """Warns of other patterns beside the one that was read, or of skipped lines that may hold cells.

    `span` is what the reader took of the part's own text. `several` tells of another code block.
    """
    unread = [
        *_around(text, part.start, part.end, not part.fenced),
        *_around(part.text, *span, beside_rows=False),
    ]
    if not unread and not several:
        return ()
    taken = part.text[span[0] : span[0] + SAMPLE_BYTES].strip()
    # Beside a pattern's cells, an apgcode in a sentence is only its name.
    other = _ANOTHER_PATTERN + (b"|" + APGCODE if re.match(APGCODE, taken) else b"")
    others = [piece for piece in unread if _holds_pattern(piece.text, other)]
    skipped = sorted(line for piece in unread for line in _lines_like_cells(piece))
    if not (several or others or skipped):
        return ()
    first = line_at(part.text, max(span[0], min(content_start(part.text), span[1] - 1)))
    last = max(first, line_at(part.text, len(part.text[: span[1]].rstrip())))
    lines = f"line {first}" if first == last else f"lines {first} to {last}"
    if several or others:
        earlier = any(piece.before for piece in others)
        which = f"the one on {lines}" if earlier else f"the first, on {lines},"
        return (f"There is more than one pattern. Only {which} was read.",)
    number, line = skipped[0]
    more = f" In all, {len(skipped):,} such lines were." if len(skipped) > 1 else ""
    return (
        f'Line {number} may hold cells, and was skipped: "{excerpt(line)}".{more} The pattern is on {lines}.',
    )


def _around(whole: bytes, start: int, end: int, beside_rows: bool) -> Iterator[_Unread]:
    for at, until in (0, start), (end, len(whole)):
        text = whole[at : min(until, at + SAMPLE_BYTES)]
        if text.strip():
            yield _Unread(text, whole, at, at < start, beside_rows)


def _holds_pattern(text: bytes, pattern: bytes) -> bool:
    return (
        bool(re.search(pattern, re.sub(rb"(?m)^[#!].*", b"", text)))
        or (text.startswith(FILE_HEADS) and content_start(text) < len(text))
        or text.startswith(b"#MCell")
    )


def _lines_like_cells(piece: _Unread) -> Iterator[tuple[int, bytes]]:
    lines = [line.strip() for line in piece.text.split(b"\n")]
    touching = len(lines) - 2 if piece.before else 1
    like_cells = [
        index
        for index, line in enumerate(lines)
        if may_be_data(line, piece.beside_rows)
        or (piece.beside_rows and (index == touching or b"," in line) and may_be_a_row(line))
    ]
    first = line_at(piece.whole, piece.start) if like_cells else 0
    return ((first + index, lines[index]) for index in like_cells)


def _tokens(line: bytes) -> list[str]:
    found = re.findall(r"""[^\s,;|"'\[\](){}]+""", line[:LONGEST_CHECKED].decode(errors="replace"))
    return [token for token in found if token != "-"]


def _cells_and_words(tokens: list[str]) -> tuple[int, int]:
    """How many are cells, and how many are words. The rest are numbers."""
    states = [token for token in tokens if state_of(token) is not None]
    # Alone or beside other cells, these are words.
    spelled = [token for token in states if token.lower() in ("yes", "no", "dead", "alive", "live")]
    cells = len(states) - (0 if len(states) == len(spelled) > 1 else len(spelled))
    others = [token for token in tokens if state_of(token) is None and number_of(token) is None]
    damaged = sum(is_missing(token) or bool(re.search(_ROW_SIGNS, token)) for token in others)
    return cells + damaged, len(others) - damaged + len(states) - cells


def _is_damaged_row(tokens: list[str]) -> bool:
    """Whether it is a row of cells, or a pair, in spite of a word in it."""
    cells, words = _cells_and_words(tokens)
    telling = cells > 1 or any(re.search(_ROW_SIGNS, token) for token in tokens)
    return (telling and (words < 2 or cells > words)) or (not words and any(map(is_missing, tokens)))


def is_prose(line: bytes) -> bool:
    start = line[:LONGEST_CHECKED]
    if re.match(_PART_OF_A_FORMAT, start) or b"$" in start or not re.search(_WORD, start):
        return False
    if re.fullmatch(SIZE_LINE, start + b"\n"):
        return False
    tokens = _tokens(start)
    titles = names_axes(tokens) and (len(tokens) <= 3 or not re.search(rb"\w \w", start))
    return not titles and not _is_damaged_row(tokens)


def may_be_a_row(line: bytes) -> bool:
    """Whether words right beside the rows may be a damaged row: one word, or several with no spaces."""
    greeting = re.match(rb"(?i)(?:hi|hello|hey|thanks|cheers)\b", line)
    return bool(re.fullmatch(rb"\w++(?:[,;\t]\w++)*+", line)) and not greeting


def may_be_data(line: bytes, beside_rows: bool) -> bool:
    """Whether a skipped line may hold cells. Beside unfenced rows, a few numbers among words are enough."""
    # Comments, the numbers of a list, and the line that some programs put after RLE.
    if re.match(rb"[#!]|\d++\.$|CB \d", line):
        return False
    tokens = _tokens(line)
    if is_prose(line):
        return beside_rows and 3 * _cells_and_words(tokens)[1] <= 2 * len(tokens)
    marks = b"".join(line[:LONGEST_CHECKED].split()).translate(None, b",;[]()")
    drawn = bool(marks.strip(b".")) and 2 * len(marks.translate(None, b"0123456789.*Oob$")) < len(marks)
    return drawn or _is_damaged_row(tokens) or bool(re.search(rb"\d[bo]|[bo]\$", marks) and len(tokens) < 3)
