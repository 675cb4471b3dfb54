"""Small JSON files that carry a version: settings, scores, palettes, the player's own rules."""

import itertools
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from game.base.errors import InputError, WorkError
from game.storage.files import read_file, retry_while_in_use, write_atomically

T = TypeVar("T")
Fields = dict[str, Any]

LARGEST_DOCUMENT = 16 << 20
# What `parse` may raise on fields of the wrong shape, so that it need not check each one.
FAULTS = (InputError, ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)


class Document(NamedTuple, Generic[T]):
    value: T
    # For the player, when the file could not be used.
    notice: str | None = None


def read_document(path: Path, parse: Callable[[Fields], T], version: int = 1) -> Document[T]:
    """`parse` makes the value from the fields, and the default from `{}`. `dict` gives them as they are.

    A file that is not JSON, or that `parse` fails on, is set aside. A newer version's is left alone.
    """
    if not os.path.lexists(path):
        return Document(parse({}))
    try:
        data = read_file(path, LARGEST_DOCUMENT)
    except InputError as error:
        return Document(parse({}), str(error))
    try:
        found, fields = _decode(data)
        if found > version:
            return Document(parse({}), f"{path.name} is from a newer VGALIFE, so it is not used or changed.")
        return Document(parse(fields))
    except FAULTS as fault:
        aside = set_aside(path)
        fate = f"It was set aside as {aside.name}." if aside else "It is not used."
        return Document(parse({}), f"{path.name} is damaged. {fate}{_cause(fault)}")


def write_document(path: Path, fields: Fields, version: int = 1) -> None:
    """Raises WorkError if the file cannot be written, or is a newer version's."""
    try:
        found = _decode(read_file(path, LARGEST_DOCUMENT))[0] if os.path.lexists(path) else version
    except FAULTS:
        found = version
        set_aside(path)
    if found > version:
        raise WorkError(f"Cannot write {path}: it belongs to a newer VGALIFE.")
    text = json.dumps({"version": version, **fields}, indent=2, ensure_ascii=False)
    data = f"{text}\n".encode(errors="backslashreplace")
    if len(data) > LARGEST_DOCUMENT:
        raise WorkError(f"Cannot write {path}: it would be too large to read again.")
    write_atomically(path, data)


def whole_number(field: object, limit: int) -> int:
    """For a `parse`: the field, if it is a whole number from 0 to below the limit."""
    if type(field) is not int or not 0 <= field < limit:
        raise ValueError("not a whole number in its range")
    return field


def set_aside(path: Path) -> Path | None:
    """Renames a file that cannot be used, never over another. None if that fails."""
    endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    names = (path.with_name(f"{path.name}.damaged{ending}") for ending in endings)
    aside = next(name for name in names if not os.path.lexists(name))
    try:
        retry_while_in_use(lambda: path.rename(aside))
    except OSError:
        return None
    return aside


def _cause(fault: Exception) -> str:
    """For whoever edits the file by hand. A file that is empty or cut short has no one place to look."""
    if isinstance(fault, json.JSONDecodeError) and fault.doc[fault.pos :].strip():
        return f" It stops being JSON at line {fault.lineno}, column {fault.colno}."
    return f" {fault}" if isinstance(fault, InputError) else ""


def _decode(data: bytes) -> tuple[int, Fields]:
    # From bytes, json copes with the byte order marks and the UTF-16 that editors leave.
    fields = json.loads(data)
    if not isinstance(fields, dict) or not isinstance(version := fields.pop("version", 1), int):
        raise ValueError("not a document")
    return version, fields
