"""Turns a file's bytes into clean UTF-8: any common encoding and line end, with no quote marks or margins."""

import codecs
import re
from collections.abc import Iterator, Mapping

import numpy as np

from game.base.jobs import Task
from game.formats.limits import concatenate
from game.formats.text.lines import SAMPLE_BYTES, chunks, slices, sub_by_chunks

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# A separator of lines or paragraphs becomes a space too: as a line end it would let a comment hold cells.
_SPACES = "\x85\xa0\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u3000"
_INVISIBLE = "\xad\u200b\u200e\u200f\u2060\ufeff"
_MARGIN = b" \t>"
_QUOTE = rb"(?m)^(?:[ \t]*+>)++ ?"
# Lines above or below a picture that have no indentation to lose.
_WORDS_OR_SIZE = rb"(?m)^(?![^\n]*[$=])(?:(?=\S).*?(?:[A-Za-z][ac-nq-wyz]|```).*|\d.*)$"
SAMPLED_ROWS = 20
_TERMINAL_COLOR = rb"\x1b\[[0-9;]{0,30}m"
# DOS ends a text with Ctrl+Z, and clipboards with a zero.
_PADDING = b" \t\n\r\x1a\0"


def decoded(data: bytes) -> str:
    """A small text file as a string, with nothing cleaned."""
    return data.decode(_encoding(data), "replace")


def cleaned(data: bytes, task: Task) -> bytes:
    """UTF-8 with LF, and without indentation, quote marks and odd spaces. Every line keeps its number."""
    encoding = _encoding(data)
    text = data if encoding == "ascii" else concatenate(_as_utf8(data, encoding, task))
    text = _with_final_newline(text)
    if b"\r" in text:
        text = text.replace(b"\r\r\n", b"\n") if text.count(b"\r\r\n") == text.count(b"\n") - 1 else text
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    text = sub_by_chunks(_TERMINAL_COLOR, b"", text, task, b"\x1b")
    # By chunks, since one search through a huge text would hold up the game's frames.
    if any(_starts_a_line(bytes([mark]), lines) for lines in chunks(text, task) for mark in _MARGIN):
        text = _without_margin(text, task)
    return _with_final_newline(text)


def _encoding(data: bytes) -> str:
    """Asks chardet about the first part that is not plain ASCII, since it reads only a sample.

    Nearly every pattern has no such part, and is spared the 0.1 s and 30 MB that loading chardet takes.
    """
    if _is_plain(data):
        return "ascii"
    import chardet

    step = SAMPLE_BYTES // 4
    start = next(at for at in range(0, len(data), step) if not _is_plain(data[at : at + step]))
    found = chardet.detect(data[start : start + SAMPLE_BYTES], include_encodings=ENCODINGS)
    # It names no encoding for data with many control codes. The readers say what is wrong with that.
    return found["encoding"] or "cp1252"


def _is_plain(data: bytes) -> bool:
    """Whether it is ASCII text. One zero may end a clipboard's text, but more may be UTF-16."""
    return data.isascii() and data[:64].count(0) <= 1


def _as_utf8(data: bytes, encoding: str, task: Task) -> Iterator[bytes]:
    """A chunk at a time, with odd spaces made plain and invisible characters dropped."""
    for piece in codecs.iterdecode(slices(data, 0, len(data)), encoding, "replace"):
        task.check()
        if not piece.isascii():
            for odd in _SPACES + _INVISIBLE:
                piece = piece.replace(odd, " " if odd in _SPACES else "")
        yield piece.encode()


def _without_margin(text: bytes, task: Task) -> bytes:
    start = re.sub(_QUOTE, b"", text[:SAMPLE_BYTES])
    if drawn_with_spaces(re.sub(_WORDS_OR_SIZE, b"", start)) or _has_empty_first_fields(start):
        return sub_by_chunks(_QUOTE, b"", text, task)
    return concatenate(map(_stripped_lines, chunks(text, task)))


def _has_empty_first_fields(text: bytes) -> bool:
    """Whether it is a spreadsheet's copy, in which a tab at the start of some rows is a field."""
    *rows, last = text.rstrip(b"\n").split(b"\n")[:SAMPLED_ROWS]
    counts, indents = (
        {row.count(b"\t") for row in rows},
        {re.sub(rb"[^\t].*", b"", row) for row in [*rows, last]},
    )
    return len(rows) > 1 and len(counts) == 1 and min(counts) > 1 and len(indents) > 1 and b" " not in text


def _stripped_lines(lines: bytes) -> bytes:
    """Each line without its margin, at a cost that does not depend on how short the lines are."""
    codes = np.frombuffer(lines, np.uint8)
    margin = np.logical_or.reduce([codes == mark for mark in _MARGIN])
    starts = np.concatenate([[True], codes[:-1] == ord("\n")])
    run, first = (
        int.from_bytes(np.packbits(bits, bitorder="little").tobytes(), "little") for bits in (margin, starts)
    )
    # With a bit for each byte, adding 1 at a line's start carries through its margin and clears it.
    dropped = (run & ~(run + (first & run))).to_bytes(len(lines) // 8 + 1, "little")
    kept = np.unpackbits(np.frombuffer(dropped, np.uint8), count=len(lines), bitorder="little") == 0
    return codes.compress(kept).tobytes()


def _with_final_newline(text: bytes) -> bytes:
    """With one line end after its last mark. Most files are so already, and are not copied."""
    if text.endswith(b"\n") and text[-2:-1] not in _PADDING:
        return text
    text = text.rstrip(_PADDING)
    return text + b"\n" if text else text


def drawn_with_spaces(text: bytes) -> bool:
    """Whether it is a picture with spaces for its dead cells, where indentation counts."""
    lines = text[:SAMPLE_BYTES].split(b"\n")
    marks = set(b"".join(line for line in lines if not line.startswith(b"!"))) - set(b" ")
    return len(marks) == 1 and marks <= set(b"*OoXx#@")


def _starts_a_line(mark: bytes, text: bytes) -> bool:
    # Looking for one byte is many times faster than for two.
    return mark in text and (text.startswith(mark) or b"\n" + mark in text)


def respelled(text: bytes, spellings: Mapping[str, bytes]) -> bytes:
    """With ASCII in place of the symbols that stand for it. Each character of a key is such a symbol."""
    for symbols, plain in () if text.isascii() else spellings.items():
        for symbol in symbols:
            text = text.replace(symbol.encode(), plain)
    return text
