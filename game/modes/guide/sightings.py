"""A sighting: the kinds that were new in one look at a game or a hunt, and where they arose.

Each is a file that is never rewritten. So two windows need no lock, and damage costs one sighting at most.
"""

import hashlib
import json
import re
from base64 import b64decode, b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from game.life.rules.notation import parse_rule
from game.life.rules.rule import Rule
from game.modes.guide.rarity import is_symmetric
from game.search.soups import Soups
from game.storage.documents import Document, Fields, read_document, whole_number, write_document

VERSION = 1
SPELLING = r"(?:y[0-9a-z]|[0-9a-xz]){1,4000}"
# The codes that spell an object's cells. Others, as `ov_p120`, stand for many kinds.
APGCODE = re.compile(rf"x[spq][1-9][0-9]{{0,3}}(?:_{SPELLING}){{1,10}}")
# Of a birth: its cells' distance from the origin, and its generation's from the start.
FARTHEST = 1 << 40


class Where(StrEnum):
    PLAY = "play"
    SANDBOX = "sandbox"
    CHALLENGE = "challenge"
    HUNT = "hunt"


class Birth(NamedTuple):
    """An object as it first stood: how many generations after the start, its corner, and its cells."""

    after: int
    left: int
    top: int
    # Spelled as in an apgcode, and without their states.
    cells: str


class FromGame(NamedTuple):
    # A saved game, from which they all grow with no further edit.
    start: bytes
    kinds: Mapping[str, Birth]


class FromSoups(NamedTuple):
    soups: Soups
    # The number of a soup that leaves each.
    kinds: Mapping[str, int]


@dataclass(frozen=True, eq=False)
class Sighting:
    rule: Rule
    day: date
    where: Where
    source: FromGame | FromSoups

    @property
    def symmetric_soups(self) -> Soups | None:
        source = self.source
        return source.soups if isinstance(source, FromSoups) and is_symmetric(source.soups) else None


def write_sighting(folder: Path, sighting: Sighting) -> None:
    """Raises WorkError."""
    source = sighting.source
    fields: Fields = {"rule": sighting.rule.notation, "day": str(sighting.day), "where": sighting.where}
    if isinstance(source, FromSoups):
        fields |= {"seed": source.soups.seed, "symmetry": source.soups.symmetry, "kinds": source.kinds}
    else:
        kinds = {code: birth._asdict() for code, birth in source.kinds.items()}
        fields |= {"kinds": kinds, "start": b64encode(source.start).decode()}
    name = hashlib.sha256(json.dumps(fields).encode()).hexdigest()[:16]
    write_document(folder / f"{sighting.day}-{name}.json", fields, VERSION)


def read_sighting(path: Path) -> Document[Sighting | None]:
    return read_document(path, _sighting, VERSION)


def _sighting(fields: Fields) -> Sighting | None:
    if not fields:
        return None
    rule, kinds = _rule(fields["rule"]), fields["kinds"].items()
    if not all(APGCODE.fullmatch(code) for code, _ in kinds):
        raise ValueError("not an apgcode")
    source: FromGame | FromSoups
    if "start" in fields:
        source = FromGame(b64decode(fields["start"]), {code: _birth(birth) for code, birth in kinds})
    else:
        soups = Soups(_text(fields["seed"]), rule, _text(fields["symmetry"]))
        source = FromSoups(soups, {code: _soup_number(number) for code, number in kinds})
    return Sighting(rule, date.fromisoformat(fields["day"]), Where(fields["where"]), source)


@lru_cache(maxsize=64)
def _rule(notation: str) -> Rule:
    rule = parse_rule(notation)
    if (rule.states > 2 and not rule.fades) or rule.dimensions != 2 or rule.fills_space:
        raise ValueError("not a rule with objects")
    return rule


def _text(field: object) -> str:
    if not isinstance(field, str):
        raise TypeError("not text")
    # JSON can hold half of a character, which has no hash.
    return field.encode().decode()


def _soup_number(field: object) -> int:
    return whole_number(field, 10**100)


def _birth(fields: Fields) -> Birth:
    left, top = (whole_number(fields[side] + FARTHEST, 2 * FARTHEST) - FARTHEST for side in ("left", "top"))
    if not re.fullmatch(SPELLING, fields["cells"]):
        raise ValueError("not a spelling of cells")
    return Birth(whole_number(fields["after"], FARTHEST), left, top, fields["cells"])
