"""Line numbers, samples and chunks of a text that may be 256 MB long."""

import re
from collections.abc import Iterator

from game.base.jobs import Task
from game.base.text import safe_line
from game.formats.limits import concatenate

SAMPLE_BYTES = 1 << 18
CHUNK_BYTES = 1 << 18
LIFE_106 = rb"(?i)\s*+#Life 1\.06"

# The blank lines and comments at the top. Bounded, since every reader skips them in turn.
_PREAMBLE = rb"(?:\s{0,1000000}+[#!].*+){0,200000}+\s{0,4000000}+"


def match_end(pattern: bytes, text: bytes, start: int = 0) -> int:
    """Where the pattern's match at `start` ends. Without a match, that is `start` itself."""
    found = re.compile(pattern).match(text, start)
    return found.end() if found else start


def content_start(text: bytes) -> int:
    """Where the first line starts that is neither blank nor a comment."""
    return match_end(_PREAMBLE, text)


def sample(text: bytes) -> bytes:
    """The first lines that are not comments: enough to tell a format by."""
    start = content_start(text)
    return re.sub(rb"\n[#!].*", b"", text[start : start + SAMPLE_BYTES]).rstrip()


def line_at(text: bytes, offset: int) -> int:
    return text.count(b"\n", 0, offset) + 1


def line_end(text: bytes, offset: int) -> int:
    end = text.find(b"\n", offset)
    return len(text) if end < 0 else end


def chunks(text: bytes, task: Task, start: int = 0) -> Iterator[bytes]:
    """Whole lines, with their ends, a few at a time."""
    while start < len(text):
        task.check()
        task.progress = start / len(text)
        end = line_end(text, start + CHUNK_BYTES) + 1
        yield text[start:end]
        start = end


def slices(text: bytes, start: int, end: int) -> Iterator[bytes]:
    """`text[start:end]` in parts, cut anywhere. One huge copy would hold up the game's frames."""
    return (text[at : min(at + CHUNK_BYTES, end)] for at in range(start, end, CHUNK_BYTES))


def numbered_chunks(text: bytes, task: Task, start: int = 0) -> Iterator[tuple[int, bytes]]:
    """The same, each with the number of its first line."""
    line = line_at(text, start)
    for chunk in chunks(text, task, start):
        yield line, chunk
        line += chunk.count(b"\n")


def sub_by_chunks(pattern: bytes, replacement: bytes, text: bytes, task: Task, signs: bytes = b"") -> bytes:
    """`re.sub` within lines. On the whole text it would keep an object for each match, and could not stop.

    If every match holds one of the bytes of `signs`, the parts with none of them are passed over quickly.
    """

    def may_match(part: bytes) -> bool:
        return not signs or any(sign in part for sign in signs)

    if not may_match(text):
        return text
    return concatenate(
        re.sub(pattern, replacement, chunk, flags=re.MULTILINE) if may_match(chunk) else chunk
        for chunk in chunks(text, task)
    )


def only_line_ends(text: bytes) -> bytes:
    """Only the line ends, so that the lines after keep their numbers."""
    return b"\n" * text.count(b"\n")


def excerpt(text: bytes, most_bytes: int = 40) -> str:
    """Text from a file, shortened and made safe to show in a message."""
    return safe_line(text[:most_bytes].decode(errors="replace")) + "..." * (len(text) > most_bytes)
