"""Reads any pattern file: unpacks it, cleans its text, finds the pattern in it and picks the format."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from game.base.jobs import Task
from game.base.text import safe_line
from game.formats import archives, diagnose, limits, registry
from game.formats.errors import FormatError
from game.formats.registry import Format
from game.formats.text import pastes
from game.formats.text.cleaning import cleaned
from game.formats.text.metadata import with_rule
from game.formats.text.pastes import Part
from game.life.memory import DEFAULT_MEMORY_MB
from game.life.pattern import Pattern
from game.life.rules.rule import Rule

# How many members of a zip are unpacked to see whether they are patterns.
MOST_TRIES = 200


class _Request(NamedTuple):
    task: Task
    fallback_rule: Rule | None
    memory_mb: int


def read_pattern(
    data: bytes,
    source: str = "",
    task: Task | None = None,
    fallback_rule: Rule | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
) -> Pattern:
    """Raises FormatError, which names `source`, WorkError past the memory cap, or StoppedError.

    Of several patterns it reads the first, and says so in the pattern's notices. A file that cannot be read
    under its own rule, because that is unknown or lacks the cells' states, is read under `fallback_rule`.
    """
    request = _Request(task or Task(), fallback_rule, memory_mb)
    with _errors_in(source):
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
    with _errors_in(_member_source(source, member)):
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
    """The members that are patterns. A pattern's extension is trusted, so that a damaged one is reported."""
    extensions, tries, unpacked = registry.known_extensions(), 0, 0
    for member in archive.candidates(extensions):
        if archives.names_a_pattern(member, extensions):
            yield member
            continue
        tries, unpacked = tries + 1, unpacked + archive.size(member)
        if unpacked > limits.LARGEST_FILE:
            raise FormatError(limits.UNPACKS_TOO_LARGE)
        if tries > MOST_TRIES:
            return
        with _errors_in(_member_source(source, member)):
            if _recognized(cleaned(archive.unpacked(member, task), task), task):
                yield member


def _member_source(source: str, member: str) -> str:
    return f"{safe_line(member, 200)} in {source or 'the archive'}"


def _read_unpacked(data: bytes, request: _Request) -> Pattern:
    if cause := diagnose.cause_by_signature(data):
        raise FormatError(cause)
    text = cleaned(data, request.task)
    if diagnose.is_web_page(text):
        raise FormatError("this is a web page, not a pattern")
    found = _recognized(text, request.task)
    if found is None:
        raise FormatError(diagnose.cause_by_content(data, text))
    row, part = found
    end = len(part.text) if row.span else pastes.first_file_end(part.text)
    pattern = _read_part(row, part.text[:end], request)
    blocks = _code_blocks(text, request.task) if part.fenced else ()
    several = any(block.start > part.start and _format_of(block, request.task) for block in blocks)
    notices = pastes.unread_notices(text, part, row.span(part.text) if row.span else (0, end), several)
    return replace(pattern, notices=notices + pattern.notices)


def _read_part(row: Format, text: bytes, request: _Request) -> Pattern:
    task, fallback_rule, memory_mb = request
    try:
        return row.read(text, task, memory_mb)
    except FormatError:
        if fallback_rule is None:
            raise
    changed = with_rule(text, fallback_rule.notation)
    try:
        return row.read(changed, task, memory_mb)
    except FormatError as error:
        added = changed.count(b"\n") - text.count(b"\n")
        raise FormatError(error.cause, error.line and error.line - added) from None


def _recognized(text: bytes, task: Task) -> tuple[Format, Part] | None:
    for part in _parts(text, task):
        if part and (row := _format_of(part, task)):
            return row, part
    return None


def _format_of(part: Part, task: Task) -> Format | None:
    for row in registry.FORMATS if part.text else ():
        task.check()
        if row.recognizes(part.text):
            return row
    return None


def _code_blocks(text: bytes, task: Task) -> Iterator[Part]:
    return (block._replace(text=cleaned(block.text, task)) for block in pastes.code_blocks(text))


def _parts(text: bytes, task: Task) -> Iterator[Part | None]:
    """The parts of a text that may be the pattern, the likeliest first."""
    for block in _code_blocks(text, task):
        listed = pastes.list_in_a_program(block.text)
        yield block._replace(text=listed.text) if listed else block
    if not any(row.takes_whole and row.takes_whole(text) for row in registry.FORMATS):
        yield pastes.list_in_a_program(text)
        yield pastes.without_prose(text)
    yield Part(text, 0, len(text))
    yield pastes.in_a_sentence(text)


@contextmanager
def _errors_in(source: str) -> Iterator[None]:
    try:
        yield
    except FormatError as error:
        raise error.named(source) from None
