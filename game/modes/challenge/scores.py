"""High scores, one small file each.

So two copies of the game need no lock, and a damaged file costs one score at most.
"""

import hashlib
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from game.judge.verdict import Fate, Verdict
from game.modes.challenge.contest import Contest
from game.modes.challenge.organism import BOX, Organism, shape
from game.storage.documents import Fields, read_document, whole_number, write_document

VERSION = 1
TABLE_LENGTH = 10
MOST_TROPHIES = 3
INITIALS_LENGTH = 3
FIRST_INITIALS = "YOU"
LONGEST_LIFESPAN = 10**9


class Score(NamedTuple):
    organism: Organism
    # None for endless growth, which is a trophy and not a number.
    lifespan: int | None
    initials: str
    day: date


class ScoreTable(NamedTuple):
    """The best first. Of equals, the earlier."""

    trophies: list[Score]
    scores: list[Score]
    # For the player, if a file could not be used.
    notice: str | None = None

    @property
    def best(self) -> int | None:
        return self.scores[0].lifespan if self.scores else None


class Standing(NamedTuple):
    """Where an organism stands, from 1. It is not `new` if it was in the table before, however turned."""

    score: Score
    rank: int
    new: bool


def clean_initials(text: str) -> str:
    return "".join(mark for mark in text.upper() if mark.isalnum() or mark in "-.")[:INITIALS_LENGTH]


class ScoreBook:
    def __init__(self, home: Path) -> None:
        self._folder = home / "scores"

    @property
    def initials(self) -> str:
        """The last that were entered."""
        return read_document(self._folder / "player.json", _initials, VERSION).value

    def table(self, contest: Contest) -> ScoreTable:
        filed, notice = self._read(contest)
        trophies = [score for score in filed.values() if score.lifespan is None]
        scores = [score for score in filed.values() if score.lifespan is not None]
        return ScoreTable(trophies[:MOST_TROPHIES], scores[:TABLE_LENGTH], notice)

    def days_played(self) -> set[date]:
        """Those whose daily table has a score."""
        days = set()
        with suppress(OSError):
            for shelf in self._folder.glob("????-??-??"):
                with suppress(OSError, ValueError):
                    if any(path.suffix == ".json" for path in shelf.iterdir()):
                        days.add(date.fromisoformat(shelf.name))
        return days

    def record(self, contest: Contest, organism: Organism, verdict: Verdict, today: date) -> Standing | None:
        """Files a score at once, under the last initials, if it makes the table. Raises WorkError."""
        if verdict.fate is Fate.UNDECIDED:
            return None
        table = self.table(contest)
        rivals, room = (
            (table.trophies, MOST_TROPHIES) if verdict.lifespan is None else (table.scores, TABLE_LENGTH)
        )
        for rank, rival in enumerate(rivals, 1):
            if shape(rival.organism) == shape(organism):
                return Standing(rival, rank, new=False)
        score = Score(organism, verdict.lifespan, self.initials, today)
        rank = 1 + sum((rival.lifespan or 0) >= (score.lifespan or 0) for rival in rivals)
        if rank > room:
            return None
        self._write(contest, score)
        self._drop_beaten(contest)
        return Standing(score, rank, new=True)

    def sign(self, contest: Contest, score: Score, initials: str) -> Score:
        """Raises WorkError."""
        signed = score._replace(initials=clean_initials(initials) or score.initials)
        self._write(contest, signed)
        write_document(self._folder / "player.json", {"initials": signed.initials}, VERSION)
        return signed

    def _shelf(self, contest: Contest) -> Path:
        return self._folder / (contest.day.isoformat() if contest.day else f"{contest.cells}-cells")

    def _read(self, contest: Contest) -> tuple[dict[Path, Score], str | None]:
        entries, notice = [], None
        for path in self._paths(contest):
            entry, trouble = read_document(path, lambda fields: _entry(fields, contest), VERSION)
            # A file that another copy of the game has just dropped is no trouble.
            if trouble and (path.exists() or "damaged" in trouble):
                notice = f"One score could not be read: {trouble}"
            if entry:
                serial, score = entry
                entries.append((-(score.lifespan or 0), serial, path, score))
        return {path: score for _, _, path, score in sorted(entries)}, notice

    def _paths(self, contest: Contest) -> list[Path]:
        try:
            return sorted(self._shelf(contest).glob("*.json"))
        except OSError:
            return []

    def _write(self, contest: Contest, score: Score) -> None:
        name = hashlib.sha256(repr(shape(score.organism)).encode()).hexdigest()[:16]
        own = self._shelf(contest) / f"{name}.json"
        serials = {path: read_document(path, _serial, VERSION).value for path in self._paths(contest)}
        fields = {
            "serial": serials.get(own) or max(serials.values(), default=0) + 1,
            "initials": score.initials,
            "lifespan": score.lifespan,
            "day": score.day.isoformat(),
            "cells": [f"{x} {y}" for x, y in sorted(score.organism)],
        }
        write_document(own, fields, VERSION)

    def _drop_beaten(self, contest: Contest) -> None:
        filed = self._read(contest)[0]
        for path in [path for path, score in filed.items() if score.lifespan is not None][TABLE_LENGTH:]:
            with suppress(OSError):
                path.unlink()


def _initials(fields: Fields) -> str:
    return clean_initials(fields.get("initials", "")) or FIRST_INITIALS


def _serial(fields: Fields) -> int:
    """Counts up within a table, to put the earlier of two equal scores first."""
    return int(fields.get("serial", 0))


def _entry(fields: Fields, contest: Contest) -> tuple[int, Score] | None:
    if not fields:
        return None
    organism = frozenset((int(x), int(y)) for x, y in map(str.split, fields["cells"]))
    lifespan = None if fields["lifespan"] is None else whole_number(fields["lifespan"], LONGEST_LIFESPAN)
    if len(organism) != contest.cells or not all(BOX.holds(*cell) for cell in organism):
        raise ValueError("not an organism of this table")
    return _serial(fields), Score(organism, lifespan, _initials(fields), date.fromisoformat(fields["day"]))
