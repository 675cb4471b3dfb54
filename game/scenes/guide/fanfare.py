"""Decides which new entry is held up, for how long, and whether it gets the fanfare."""

from collections.abc import Sequence

from game.board.portrait import beat_of
from game.judge.apgcode import period_in
from game.modes.guide.book import Entry
from game.modes.guide.rarity import Tier
from game.modes.guide.specimens import liveliness
from game.ui.context import Context

# In seconds: an entry's stay, that of one with a fanfare, and how long its card may be on the move.
SECONDS, CHEERED_SECONDS, ARRIVING = 3.0, 5.0, 0.5
# A hunt finds rare things all the time. So the quiet after a fanfare doubles, and only a rarer find ends it.
FIRST_QUIET, LONGEST_QUIET = 30.0, 600.0


class Fanfare:
    """Of the entries that come while one is held up, the best is next, and stands for them all."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.shown: Entry | None = None
        # How many entries it stands for, since when, and whether with a fanfare.
        self.count, self.since, self.cheering = 0, 0.0, False
        self._waiting: list[Entry] = []
        self._cheered_tier, self._quiet, self._quiet_until = Tier.UNRATED, FIRST_QUIET, 0.0
        # The apgcode prefixes that have been held up, such as `xp15`.
        self._prefixes: set[str] = set()

    def announce(self, entries: Sequence[Entry]) -> None:
        self._waiting += entries

    def update(self) -> None:
        context = self._context
        if self.shown and context.clock - self.since >= (CHEERED_SECONDS if self.cheering else SECONDS):
            self.shown = None
        if self.shown or not self._waiting:
            return
        best = max(self._waiting, key=lambda it: (self._merit(it), -it.rarity.number, liveliness(it.apgcode)))
        self.shown, self.count, self.since, self._waiting = best, len(self._waiting), context.clock, []
        tier = self._merit(best)
        self._prefixes.add(_prefix(best))
        self.cheering = tier >= Tier.RARE and (
            tier > self._cheered_tier or context.clock >= self._quiet_until
        )
        if self.cheering:
            self._cheer(tier)
        elif best.played:
            context.sound("entry")

    def _merit(self, entry: Entry) -> Tier:
        """With no stars to go by, a ship or a long oscillator is rare if it is the first of its period."""
        code, tier = entry.apgcode, entry.rarity.tier
        striking = code.startswith("xq") or period_in(code) > 2
        return tier or (Tier.RARE if striking and _prefix(entry) not in self._prefixes else Tier.UNRATED)

    def _cheer(self, tier: Tier) -> None:
        if tier <= self._cheered_tier:
            self._quiet = min(2 * self._quiet, LONGEST_QUIET)
        self._cheered_tier = max(tier, self._cheered_tier)
        self._quiet_until = self._context.clock + self._quiet
        self._context.sound("grand_fanfare" if tier is Tier.LEGENDARY else "fanfare")

    def frame_key(self) -> object:
        context = self._context
        moving = not context.settings.calm and (self.cheering or context.clock - self.since < ARRIVING)
        return self.shown and (self.since, context.clock if moving else beat_of(context))


def _prefix(entry: Entry) -> str:
    return entry.apgcode.partition("_")[0]
