"""Which prize is held up. The player can move the mark, and left alone it tours the best ones."""

from collections.abc import Sequence

from game.scenes.hunt.haul import Feat, Prize
from game.scenes.hunt.layout import ShelfPlace

Shelves = Sequence[Sequence[Prize]]

SHELF_OF = {Feat.OBJECT: 0, Feat.LONG_LIFE: 1, Feat.GROWTH: 2, Feat.NO_VERDICT: 2}
# The tour takes in so many of each shelf.
TOURED = (7, 1, 1)
# In seconds: a prize's turn, and the stay of one that the player marked.
TURN, STAY = 4.0, 20.0


class Mark:
    """It stays on its prize while better ones push that along the shelf."""

    def __init__(self) -> None:
        self.prize: Prize | None = None
        self.since = self._until = self._stays_until = 0.0
        self._last_shown: dict[Prize, float] = {}

    def place(self, shelves: Shelves) -> tuple[int, int]:
        """Its shelf and its index there. A prize that has been pushed off counts as the first."""
        shelf = SHELF_OF[self.prize.feat] if self.prize else 0
        return shelf, shelves[shelf].index(self.prize) if self.prize in shelves[shelf] else 0

    def put(self, prize: Prize, clock: float) -> None:
        self._show(prize, clock)
        self._stays_until = clock + STAY

    def move(self, shelves: Shelves, places: Sequence[ShelfPlace], dx: int, dy: int, clock: float) -> None:
        """Sideways it goes along the whole shelf, and up or down through the rows that are in view."""
        shelf, index = self.place(shelves)
        _, _, across, down = places[shelf]
        row, rows = index // across, -(-len(shelves[shelf]) // across)
        if dy and not (0 <= row % down + dy < down and row + dy < rows):
            beyond = range(shelf + dy, len(shelves) if dy > 0 else -1, dy)
            if (other := next((other for other in beyond if shelves[other]), None)) is not None:
                last_row = min(places[other].down, -(-len(shelves[other]) // across)) - 1
                shelf, index = other, index % across + last_row * across * (dy < 0)
        else:
            index += dx + dy * across
        if shelves[shelf]:
            self.put(shelves[shelf][min(max(index, 0), len(shelves[shelf]) - 1)], clock)

    def tour(self, shelves: Shelves, news: Prize | None, clock: float) -> None:
        """News comes first, then what was never shown, and then what has waited the longest."""
        if clock < self._stays_until or (news and news == self.prize):
            return
        if news:
            self._show(news, clock)
        elif clock >= self._until:
            best = [prize for shelf, most in zip(shelves, TOURED, strict=True) for prize in shelf[:most]]
            self._last_shown = {prize: self._last_shown.get(prize, -1) for prize in best}
            if best:
                self._show(min(best, key=self._last_shown.__getitem__), clock)

    def _show(self, prize: Prize, clock: float) -> None:
        if prize != self.prize:
            self.prize, self.since = prize, clock
        self._last_shown[prize], self._until = clock, clock + TURN
