"""How fast a classic plays, and when it has settled."""

from collections import deque

from game.library.catalog import Classic
from game.life.saved_game import SavedGame

# Frames between generations.
DELAYS = {"Ships": 5, "Guns": 2, "Puffers": 1, "Methuselahs": 1, "Other rules": 5}
SMALL_OSCILLATOR_DELAY = 11
LARGE_OSCILLATOR_DELAY = 4
LARGE_OSCILLATOR = 14

LONGEST_PERIOD = 150
# A population can keep to a short cycle by chance, but not for this many generations.
SURE_AFTER = 36


def as_game(classic: Classic) -> SavedGame:
    box = classic.pattern.cells.bounds
    large = box and box.width >= LARGE_OSCILLATOR
    delay = DELAYS.get(classic.kind, LARGE_OSCILLATOR_DELAY if large else SMALL_OSCILLATOR_DELAY)
    return SavedGame(classic.pattern, delay=delay)


class Settling:
    """Guesses that a pattern has settled once its population repeats. Only the judge can be sure."""

    def __init__(self) -> None:
        self._populations: deque[int] = deque(maxlen=2 * LONGEST_PERIOD + SURE_AFTER)

    def add(self, population: int) -> None:
        self._populations.appendleft(population)

    @property
    def settled(self) -> bool:
        latest = list(self._populations)
        spans = ((period, max(period, SURE_AFTER)) for period in range(1, LONGEST_PERIOD + 1))
        return latest[:1] == [0] or any(
            period + span <= len(latest) and latest[:span] == latest[period : period + span]
            for period, span in spans
        )
