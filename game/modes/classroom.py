"""The Classroom: Life on a 15x15 grid, one generation at a time, with the reason for every change."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from game.base.errors import InputError
from game.base.jobs import Task
from game.base.numbers import counted
from game.life.cells import Cells
from game.life.geometry import Box, Point, cells_around
from game.modes.mode import GridMode, Session

SIDE = 15
BOX = Box(0, 0, SIDE, SIDE)
PLACES = tuple((x, y) for y in range(SIDE) for x in range(SIDE))

# The live cells as (column, row), from 0. Beyond the edges everything is dead.
Grid = frozenset[Point]


class CellFate(Enum):
    """The value ends the sentence that explains it."""

    BORN = "so a new cell is born here."
    STAYS_EMPTY = "so it stays empty. A birth needs exactly 3."
    SURVIVES = "so it lives on."
    LONELY = "so it dies: it needs at least 2."
    CROWDED = "so it dies: more than 3 is too crowded."


def neighbors(grid: Grid, cell: Point) -> int:
    return len(cells_around(cell) & grid)


def neighbors_in_words(count: int) -> str:
    return counted(count, "neighbor") if count else "no neighbors"


def fate(grid: Grid, cell: Point) -> CellFate:
    count = neighbors(grid, cell)
    if cell not in grid:
        return CellFate.BORN if count == 3 else CellFate.STAYS_EMPTY
    return CellFate.LONELY if count < 2 else CellFate.CROWDED if count > 3 else CellFate.SURVIVES


def next_grid(grid: Grid) -> Grid:
    """Made from the very fates that `explain` gives, so the two cannot disagree."""
    return frozenset(cell for cell in PLACES if fate(grid, cell) in (CellFate.BORN, CellFate.SURVIVES))


def explain(grid: Grid, cell: Point) -> str:
    company = neighbors_in_words(neighbors(grid, cell))
    return f"This {'live' if cell in grid else 'empty'} cell has {company}, {fate(grid, cell).value}"


class Marking(NamedTuple):
    """A pupil's prediction beside the real next generation."""

    right: Grid
    missed: Grid
    extra: Grid

    @classmethod
    def of(cls, grid: Grid, answer: Grid) -> "Marking":
        truth = next_grid(grid)
        return cls(truth & answer, truth - answer, answer - truth)

    @property
    def perfect(self) -> bool:
        return not self.missed and not self.extra


class Lesson(NamedTuple):
    """A start, and what to look for."""

    title: str
    words: str
    picture: str

    @property
    def grid(self) -> Grid:
        rows = self.picture.split()
        left, top = (SIDE - len(rows[0])) // 2, (SIDE - len(rows)) // 2
        return frozenset(Cells.from_picture(self.picture).moved(left, top).points())


LESSONS = (
    Lesson(
        "The rules at work",
        "Births and deaths all happen at once. Point at any cell to see why.",
        "....... ..*.*.. ..****. ..*.... ..*.... ..*.... .......",
    ),
    Lesson(
        "Too few, too many",
        "The pair is lonely, and the middle of the square is crowded. Which cells will be left?",
        "......*** **....*** ......***",
    ),
    Lesson(
        "Still lifes",
        "Every live cell has 2 or 3 neighbors and no empty cell has 3, so nothing ever changes.",
        "**....**. **...*..* ......**.",
    ),
    Lesson(
        "Oscillators",
        "These two come back to where they began. How many generations does that take?",
        ".......*** ***...***.",
    ),
    Lesson(
        "The glider",
        "After 4 generations it has the same shape in a new place. Which way does it go?",
        ".*....... ..*...... ***...... ......... ......... ......... ......... ......... .........",
    ),
    Lesson(
        "Small start, big change",
        "Four cells grow for 9 generations, and then begin to repeat. What do they become?",
        "*** .*.",
    ),
)


class Sheet(NamedTuple):
    """The Classroom's position: every generation so far, and a prediction of the next."""

    generations: tuple[Grid, ...]
    lesson: Lesson | None = None
    prediction: Grid | None = None

    @property
    def newest(self) -> Grid:
        return self.generations[-1]

    @property
    def generation(self) -> int:
        return len(self.generations) - 1


class StartWith(NamedTuple):
    grid: Grid
    lesson: Lesson | None = None


class GoTo(NamedTuple):
    """To an earlier generation, or to the next."""

    generation: int


class Predict(NamedTuple):
    """With None, the exercise ends."""

    grid: Grid | None


class Classroom(GridMode[Sheet, StartWith | GoTo | Predict, Marking]):
    box = BOX

    def start(self) -> Sheet:
        return Sheet((frozenset(),))

    def cells(self, position: Sheet) -> Grid:
        return position.newest

    def click(self, position: Sheet, cell: Point) -> StartWith | Predict:
        if position.prediction is None:
            return StartWith(position.newest ^ {cell})
        return Predict(position.prediction ^ {cell})

    def after(self, position: Sheet, move: StartWith | GoTo | Predict) -> Sheet:
        if isinstance(move, GoTo):
            if not 0 <= move.generation <= position.generation + 1:
                raise InputError("The Classroom goes on one generation at a time, from 0.")
            generations = *position.generations, next_grid(position.newest)
            return Sheet(generations[: move.generation + 1], position.lesson)
        if move.grid and not move.grid.issubset(PLACES):
            raise InputError(f"The grid has only {SIDE} columns and {SIDE} rows.")
        if isinstance(move, Predict):
            return position._replace(prediction=move.grid)
        return Sheet((move.grid,), move.lesson)

    def outcome(self, position: Sheet, task: Task) -> Marking | None:
        return None if position.prediction is None else Marking.of(position.newest, position.prediction)

    def undo_point(self, position: Sheet) -> Sheet:
        return Sheet(position.generations[:1])

    def title(self, position: Sheet) -> str:
        return f"Classroom: {position.lesson.title}" if position.lesson else "Classroom"

    def summary(self, position: Sheet) -> str:
        return f"Live cells: {len(position.newest)}"


class Room(Session[Sheet, StartWith | GoTo | Predict, Marking]):
    """A visit to the Classroom, which also remembers the player's work that a move has set aside."""

    def __init__(self, grids: Sequence[Grid]) -> None:
        super().__init__(Classroom(), [Sheet((grid,)) for grid in grids])
        # The player's own starts that something other than a click has replaced.
        self.replaced: list[Grid] = []
        # Predictions that were left unchecked, by the generation that they go on from.
        self.unchecked: dict[Grid, Grid] = {}

    def begin(self, grid: Grid, lesson: Lesson | None = None) -> None:
        start = self.position.generations[0]
        if start not in (grid, frozenset()) and not self.position.lesson:
            self.replaced.append(start)
        self.play(StartWith(grid, lesson))

    def advance(self, generations: int = 1) -> None:
        self.play(GoTo(self.position.generation + generations))
