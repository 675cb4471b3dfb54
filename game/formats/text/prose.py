"""Tells the words that people write around a pattern from lines that may be part of it."""

import re

from game.formats.text.fields import is_missing, names_axes, number_of, state_of
from game.formats.text.lines import SIZE_LINE

# A word that no format has: runs and rows spell only with b, o, x and a few capitals.
_WORD = rb"(?<![\w$*])(?<![.][.])(?=[boxBOX]*+[ac-nq-wyzAC-NP-WYZ])[A-Za-z]{2,}+(?![\w$*])"
_PART_OF_A_FORMAT = rb'(?i)[#!]|\[M2\]|3D |x *=|x[spq]\d++_|[hjkl]*+@!|[\[{ ]*+"[^"]*+" *+:'
# Signs that a word is a damaged row: of a picture, of 0 and 1, or of runs.
_MARKS = (
    r"\.[*O][.*O]|[.*O][*O]\.|[*O]\.[.*O]|\.\.[*O]|OOO|^OO|^\.++[*O]|\.[*O]$|^\.\.?\w++\.++$"
    r"|^[01]{3}|^[01]++\D++[01]++$"
    r"|\d[bo]\d*+[bo$]|^[bo]\d++[bo]"
)
LONGEST_CHECKED = 200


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
    damaged = sum(is_missing(token) or bool(re.search(_MARKS, token)) for token in others)
    return cells + damaged, len(others) - damaged + len(states) - cells


def _is_damaged_row(tokens: list[str]) -> bool:
    """Whether it is a row of cells, or a pair, in spite of a word in it."""
    cells, words = _cells_and_words(tokens)
    telling = cells > 1 or any(re.search(_MARKS, token) for token in tokens)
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
