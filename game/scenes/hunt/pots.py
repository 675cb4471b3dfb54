"""Soups that boil down before the player's eyes: a few of the many that the search is running."""

from pygame import Rect

from game.board.cells import draw_thumbnail
from game.engines.choose import make_world
from game.engines.options import EngineOptions
from game.life.cells import Cells
from game.life.geometry import Box
from game.render import inks
from game.search.soups import Soups
from game.ui.canvas import Canvas
from game.ui.frames import slots

ACROSS, DOWN = 3, 2
INKS = (inks.GREEN, inks.CYAN, inks.YELLOW, inks.MAGENTA, inks.BLUE, inks.RED)
# The pots are filled out of order, so that the eye finds no sweep to follow.
TURNS = (0, 4, 2, 3, 1, 5)
# In seconds: from one new soup to the next, the same in calm mode, and how long a soup is shown as it starts.
POUR, CALM_POUR, HOLD = 0.25, 3.0, 0.3
GENERATIONS_A_SECOND = 40
# Each pot shows this many cells around its soup.
RIM = 8
OPTIONS = EngineOptions(memory_mb=64, cores=1)


def soup_box(soups: Soups, rim: int) -> Box:
    """A square that holds any of the soups, or the middle of one that is a long strip."""
    side = min(max(soups.cells(range(1)).shape), 32) + 2 * rim
    return Box.centered(side, side)


def draw_soup(canvas: Canvas, rect: Rect, soups: Soups, number: int, ink: int) -> None:
    """As it starts."""
    (states,) = soups.cells(range(number, number + 1))
    draw_thumbnail(canvas, Cells.from_array(states), rect, ink, None, soups.rule.hexagonal)


class Pot:
    """One soup in the infinite matrix, of which the middle is seen."""

    def __init__(self, soups: Soups, number: int, rim: int = RIM) -> None:
        self._world, self._box = make_world(soups.pattern(number), OPTIONS), soup_box(soups, rim)
        self._cells, self._age = self._world.cells(), 0.0

    @property
    def generation(self) -> int:
        return self._world.generation

    def boil(self, dt: float) -> None:
        self._age += dt
        if (steps := int((self._age - HOLD) * GENERATIONS_A_SECOND) - self.generation) > 0:
            self._world = self._world.advanced(steps)
            self._cells = self._world.cells()

    def draw(self, canvas: Canvas, rect: Rect, ink: int) -> None:
        draw_thumbnail(canvas, self._cells, rect, ink, self._box, self._world.rule.hexagonal)


class Stove:
    def __init__(self, soups: Soups, number: int) -> None:
        self._soups, self._next = soups, number
        self._pots = [self._next_pot() for _ in TURNS]
        self.poured, self._waited = 0, 0.0

    def _next_pot(self) -> Pot:
        self._next += 1
        return Pot(self._soups, self._next - 1)

    def update(self, dt: float, reached: int, calm: bool) -> None:
        """`reached` is the number of the soup that the search has come to. In calm mode nothing boils."""
        self._waited += dt
        if self._waited >= (CALM_POUR if calm else POUR):
            self._next = max(self._next, reached)
            self._pots[TURNS[self.poured % len(TURNS)]] = self._next_pot()
            self.poured, self._waited = self.poured + 1, 0.0
        for pot in () if calm else self._pots:
            pot.boil(dt)

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        for pot, slot, ink in zip(self._pots, slots(rect, ACROSS, DOWN), INKS, strict=True):
            pot.draw(canvas, canvas.grown(slot, -1), ink)
