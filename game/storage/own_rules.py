"""The rules that the player has named and kept."""

from pathlib import Path

from game.base.errors import InputError
from game.base.text import safe_line
from game.life.rules.family import NamedRule
from game.life.rules.notation import NAMED_RULES
from game.storage.documents import Document, Fields, read_document, write_document

FILE_NAME = "rules.json"
LONGEST_NAME = 30


def read_own_rules(home: Path) -> Document[list[NamedRule]]:
    """A notation is not checked here, so one that was mistyped by hand costs none of the others."""
    return read_document(home / FILE_NAME, _parse)


def keep_rule(home: Path, name: str, notation: str) -> NamedRule:
    """In place of any kept under that name. Raises InputError for a bad name, and WorkError."""
    name = safe_line(name).strip()
    if not 1 <= len(name) <= LONGEST_NAME:
        raise InputError(f"A rule's name has from 1 to {LONGEST_NAME} characters.")
    if any(named.name.casefold() == name.casefold() for named in NAMED_RULES):
        raise InputError(f"{name} is the name of a built-in rule. Choose another.")
    kept = NamedRule(name, notation)
    _write(home, [*_all_but(home, name), kept])
    return kept


def forget_rule(home: Path, name: str) -> None:
    _write(home, _all_but(home, name))


def _all_but(home: Path, name: str) -> list[NamedRule]:
    return [own for own in read_own_rules(home).value if own.name.casefold() != name.casefold()]


def _parse(fields: Fields) -> list[NamedRule]:
    return [NamedRule(safe_line(own["name"].strip()), own["rule"].strip()) for own in fields.get("rules", [])]


def _write(home: Path, rules: list[NamedRule]) -> None:
    entries = [{"name": own.name, "rule": own.notation} for own in rules]
    write_document(home / FILE_NAME, {"rules": entries})
