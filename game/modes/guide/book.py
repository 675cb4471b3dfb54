"""The field guide itself: an entry for each kind under each rule, gathered from the sightings on disk."""

import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.base.jobs import Job, Task
from game.life.rules.rule import Rule
from game.modes.guide.rarity import Rarity, rarity_in, rarity_of, well_known
from game.modes.guide.sightings import APGCODE, FromSoups, Sighting, Where, read_sighting, write_sighting
from game.modes.guide.specimens import name_or_code
from game.search.findings import Findings

FOLDER = "guide"
# So that a damaged file costs little, even of a hunt's first rush.
MOST_KINDS_A_FILE = 50


class Entry(NamedTuple):
    """A kind, with its first sighting in a hunt and its first in a game. One still missing has neither."""

    apgcode: str
    rule: Rule
    hunted: Sighting | None = None
    played: Sighting | None = None

    @property
    def sighting(self) -> Sighting | None:
        """The one that the way back leads to."""
        return self.played or self.hunted

    @property
    def name(self) -> str:
        return name_or_code(self.apgcode, self.rule)

    @property
    def rarity(self) -> Rarity:
        soups = self.sighting and self.sighting.symmetric_soups
        return rarity_in(self.apgcode, soups) if soups else rarity_of(self.apgcode, self.rule)


def _precedence(sighting: Sighting) -> tuple[bool, date]:
    """The least is kept: the earliest, but one that earns every star before one that had symmetry's help."""
    return sighting.symmetric_soups is not None, sighting.day


class Guide:
    """A worker reads it, and any question waits for that. `store` does a piece of writing in its turn."""

    def __init__(self, home: Path, store: Callable[[Callable[[], object]], None]) -> None:
        self._folder, self._store = home / FOLDER, store
        self._entries: dict[Rule, dict[str, Entry]] = {}
        self._lock = threading.Lock()
        self._read_files: set[Path] = set()
        self._troubles: list[str] = []
        # Those that a full disk kept out. The next find, or opening the guide, tries them again.
        self._unwritten: list[Sighting] = []
        # The rule and apgcode of each kind that was entered since the player last looked at it.
        self.fresh: set[tuple[Rule, str]] = set()
        self.reading = self._first_reading = Job(self._read)

    def read_again(self) -> None:
        """Takes in what another window has found since. `reading` is then that job."""
        if self._unwritten:
            self._store(partial(self._write, ()))
        if self.reading.done:
            self.reading = Job(self._read)

    def take_trouble(self) -> str:
        """For the player, once, if files could not be used."""
        troubles, self._troubles = self._troubles, []
        more = f" The same goes for {len(troubles) - 1} more." if len(troubles) > 1 else ""
        return f"A part of the field guide could not be read: {troubles[0]}{more}" if troubles else ""

    @property
    def rules(self) -> list[Rule]:
        self._first_reading.result()
        with self._lock:
            return list(self._entries)

    def entries(self, rule: Rule) -> dict[str, Entry]:
        """By apgcode."""
        self._first_reading.result()
        with self._lock:
            return dict(self._entries.get(rule, {}))

    def entry(self, apgcode: str, rule: Rule) -> Entry:
        """Found or missing."""
        self._first_reading.result()
        return self._entry(apgcode, rule)

    def _entry(self, apgcode: str, rule: Rule) -> Entry:
        return self._entries.get(rule, {}).get(apgcode) or Entry(apgcode, rule)

    def enter(self, *sightings: Sighting) -> list[Entry]:
        """Keeps them, and gives the entries that they add to."""
        self._first_reading.result()
        news = [entry for sighting in sightings for entry in self._add(sighting)]
        if news:
            self.fresh.update((entry.rule, entry.apgcode) for entry in news)
            self._store(partial(self._write, sightings))
        return news

    def enter_hunt(self, findings: Findings, today: date, among: Iterable[str] | None = None) -> list[Entry]:
        """Enters all its kinds, or some. Gives those that are new or gain stars, the rarest first."""
        soups, samples = findings.soups, findings.samples

        def is_news(code: str) -> bool:
            entry = self.entry(code, soups.rule)
            return entry.sighting is None or rarity_in(code, soups).tier > entry.rarity.tier

        codes = filter(APGCODE.fullmatch, samples if among is None else among)
        new = [(code, samples[code][0]) for code in sorted(codes) if is_news(code)]
        parts = (dict(new[at : at + MOST_KINDS_A_FILE]) for at in range(0, len(new), MOST_KINDS_A_FILE))
        news = self.enter(*(Sighting(soups.rule, today, Where.HUNT, FromSoups(soups, it)) for it in parts))
        return sorted(news, key=lambda entry: entry.rarity.number)

    def _add(self, sighting: Sighting) -> list[Entry]:
        hunted, news = sighting.where is Where.HUNT, []
        with self._lock:
            for code in sighting.source.kinds:
                entry = self._entry(code, sighting.rule)
                kept = entry.hunted if hunted else entry.played
                if kept is None or _precedence(sighting) < _precedence(kept):
                    entry = entry._replace(hunted=sighting) if hunted else entry._replace(played=sighting)
                    self._entries.setdefault(sighting.rule, {})[code] = entry
                    news.append(entry)
        return news

    def _read(self, task: Task) -> None:
        # Reading the census and the names here spares the frame that first asks for one.
        well_known()
        paths: set[Path] = set()
        with suppress(OSError):
            paths = set(self._folder.glob("*.json"))
        for path in sorted(paths - self._read_files):
            sighting, trouble = read_sighting(path)
            self._read_files.add(path)
            if trouble:
                self._troubles.append(trouble)
            if sighting:
                self._add(sighting)

    def _write(self, sightings: tuple[Sighting, ...]) -> None:
        self._unwritten += sightings
        while self._unwritten:
            write_sighting(self._folder, self._unwritten[0])
            del self._unwritten[0]
