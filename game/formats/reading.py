"""Opens any pattern file, by its content."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from game.base.jobs import Task
from game.base.text import safe_line
from game.formats import (
    apgcode,
    archives,
    coordinates,
    dblife,
    diagnose,
    grids,
    json_lists,
    limits,
    macrocell,
    mcell,
    plaintext,
    rle,
    rle3,
    sized,
)
from game.formats.errors import FormatError
from game.formats.text import leftovers, pastes
from game.formats.text.cleaning import cleaned
from game.formats.text.other_rule import with_rule
from game.formats.text.pastes import Part
from game.life.memory import DEFAULT_MEMORY_MB
from game.life.pattern import Pattern
from game.life.rules.rule import Rule


class Reader(NamedTuple):
    """All get UTF-8 with LF line ends, unpacked and cleaned, with every line at its old number."""

    recognizes: Callable[[bytes], bool]
    # Its last argument is the memory cap in megabytes.
    read: Callable[[bytes, Task, int], Pattern]
    # Where the pattern starts and ends, for a reader that passes over what stands around it.
    span: Callable[[bytes], tuple[int, int]] | None = None


class _Request(NamedTuple):
    task: Task
    spare_rule: Rule | None
    memory_mb: int


# The first that recognizes a text reads it, so formats with a mark of their own come first.
READERS = (
    Reader(macrocell.recognizes, macrocell.read),
    Reader(mcell.recognizes, mcell.read),
    Reader(json_lists.recognizes, json_lists.read),
    Reader(rle3.recognizes, rle3.read, rle3.span),
    Reader(apgcode.recognizes, apgcode.read),
    Reader(dblife.recognizes, dblife.read),
    Reader(rle.recognizes, rle.read, rle.span),
    Reader(sized.recognizes, sized.read),
    Reader(grids.recognizes, grids.read),
    Reader(coordinates.recognizes, coordinates.read),
    Reader(plaintext.recognizes, plaintext.read),
)
MOST_TRIES = 200


def read_pattern(
    data: bytes,
    source: str = "",
    task: Task | None = None,
    spare_rule: Rule | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
) -> Pattern:
    """Raises FormatError, which names `source`, WorkError past the memory cap, or StoppedError.

    Of several patterns it reads the first, and says so in the pattern's notices. A file that cannot be read
    under its own rule, because that is unknown or lacks the cells' states, is read under `spare_rule`.
    """
    request = _Request(task or Task(), spare_rule, memory_mb)
    with _naming(source):
        if len(data) > limits.LARGEST_FILE:
            raise FormatError(limits.FILE_TOO_LARGE)
        if archives.is_zip(data):
            return _read_first_member(archives.Zip(data), source, request)
        return _read_unpacked(
            archives.gunzipped(data, request.task) if archives.is_gzip(data) else data, request
        )


def _read_first_member(archive: archives.Zip, source: str, request: _Request) -> Pattern:
    members = _pattern_members(archive, source, request.task)
    member = next(members, None)
    if member is None:
        raise FormatError("the archive holds no pattern")
    with _naming(_inside(source, member)):
        pattern = _read_unpacked(archive.unpacked(member, request.task), request)
    # A fault in another member is no reason to refuse this one.
    with suppress(FormatError):
        if next(members, None):
            notice = (
                f"The archive holds more than one pattern. Only the first, {safe_line(member, 80)}, was read."
            )
            return replace(pattern, notices=(notice, *pattern.notices))
    return pattern


def _pattern_members(archive: archives.Zip, source: str, task: Task) -> Iterator[str]:
    """A pattern's extension is taken on trust, so that a damaged pattern gets its own message."""
    tries = unpacked = 0
    for member in archive.candidates():
        if archives.names_a_pattern(member):
            yield member
            continue
        tries, unpacked = tries + 1, unpacked + archive.size(member)
        if unpacked > limits.LARGEST_FILE:
            raise FormatError(limits.UNPACKS_TOO_LARGE)
        if tries > MOST_TRIES:
            return
        with _naming(_inside(source, member)):
            if _recognized(cleaned(archive.unpacked(member, task), task), task):
                yield member


def _inside(source: str, member: str) -> str:
    return f"{safe_line(member, 200)} in {source or 'the archive'}"


def _read_unpacked(data: bytes, request: _Request) -> Pattern:
    if cause := diagnose.by_signature(data):
        raise FormatError(cause)
    text = cleaned(data, request.task)
    if diagnose.is_web_page(text):
        raise FormatError("this is a web page, not a pattern")
    found = _recognized(text, request.task)
    if found is None:
        raise FormatError(diagnose.by_content(data, text))
    reader, part = found
    end = len(part.text) if reader.span else pastes.first_file_end(part.text)
    pattern = _read_part(reader, part.text[:end], request)
    blocks = _code_blocks(text, request.task) if part.fenced else ()
    several = any(block.start > part.start and _reader_of(block, request.task) for block in blocks)
    notices = leftovers.notices(text, part, reader.span(part.text) if reader.span else (0, end), several)
    return replace(pattern, notices=notices + pattern.notices)


def _read_part(reader: Reader, text: bytes, request: _Request) -> Pattern:
    task, spare_rule, memory_mb = request
    try:
        return reader.read(text, task, memory_mb)
    except FormatError:
        if spare_rule is None:
            raise
    changed = with_rule(text, spare_rule.notation)
    try:
        return reader.read(changed, task, memory_mb)
    except FormatError as error:
        added = changed.count(b"\n") - text.count(b"\n")
        raise FormatError(error.cause, error.line and error.line - added) from None


def _recognized(text: bytes, task: Task) -> tuple[Reader, Part] | None:
    for part in _parts(text, task):
        if part and (reader := _reader_of(part, task)):
            return reader, part
    return None


def _reader_of(part: Part, task: Task) -> Reader | None:
    for reader in READERS if part.text else ():
        task.check()
        if reader.recognizes(part.text):
            return reader
    return None


def _code_blocks(text: bytes, task: Task) -> Iterator[Part]:
    return (block._replace(text=cleaned(block.text, task)) for block in pastes.code_blocks(text))


def _parts(text: bytes, task: Task) -> Iterator[Part | None]:
    """The parts of a text that may be the pattern, the likeliest first."""
    for block in _code_blocks(text, task):
        listed = pastes.list_in_a_program(block.text)
        yield block._replace(text=listed.text) if listed else block
    if not any(
        test(text) for test in (rle.has_header, rle3.recognizes, macrocell.is_whole, json_lists.is_whole)
    ):
        yield pastes.list_in_a_program(text)
        yield pastes.without_prose(text)
    yield Part(text, 0, len(text))
    yield pastes.in_a_sentence(text)


@contextmanager
def _naming(source: str) -> Iterator[None]:
    try:
        yield
    except FormatError as error:
        raise error.named(source) from None
