"""The Classroom: Life on a 15x15 grid, one generation at a time, with the reason for every change."""

from collections import Counter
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


def neighbor_counts(grid: Grid, box: Box = BOX) -> Counter[Point]:
    """For every cell in the box that has any."""
    return Counter(near for cell in grid for near in cells_around(cell) if box.holds(*near))


def neighbors_in_words(count: int) -> str:
    return counted(count, "neighbor") if count else "no neighbors"


def fate(alive: bool, count: int) -> CellFate:
    if not alive:
        return CellFate.BORN if count == 3 else CellFate.STAYS_EMPTY
    return CellFate.LONELY if count < 2 else CellFate.CROWDED if count > 3 else CellFate.SURVIVES


def next_grid(grid: Grid, box: Box = BOX) -> Grid:
    """Made from the very fates that `explain` gives, so the two cannot disagree."""
    counts, living = neighbor_counts(grid, box).items(), (CellFate.BORN, CellFate.SURVIVES)
    return frozenset(cell for cell, count in counts if fate(cell in grid, count) in living)


def explain(grid: Grid, cell: Point) -> str:
    alive, count = cell in grid, neighbors(grid, cell)
    company = neighbors_in_words(count)
    return f"This {'live' if alive else 'empty'} cell has {company}, {fate(alive, count).value}"


def ending(generations: Sequence[Grid]) -> str:
    """How the run has ended, in words. Nothing while its newest generation is a new one."""
    *earlier, newest = generations
    if not newest:
        return "No cell is left alive."
    if newest not in earlier:
        return ""
    period = earlier[::-1].index(newest) + 1
    return "Nothing changes any more." if period == 1 else f"It now repeats every {period} generations."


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


class Example(NamedTuple):
    """A start to step through, with words for each stretch of its run."""

    title: str
    picture: str
    # By the generation at which they begin. The last tell how it ends.
    words: dict[int, str]

    @property
    def grid(self) -> Grid:
        rows = self.picture.split()
        left, top = (SIDE - len(rows[0])) // 2, (SIDE - len(rows)) // 2
        return frozenset(Cells.from_picture(self.picture).moved(left, top).points())

    def words_for(self, generations: Sequence[Grid]) -> str:
        """The first of them may be a later one of its run, since Edit counts from 0 again."""
        skipped, grid = 0, self.grid
        while grid != generations[0] and skipped < max(self.words):
            skipped, grid = skipped + 1, next_grid(grid)
        return self.words[max(begin for begin in self.words if begin < skipped + len(generations))]


EXAMPLES = (
    Example(
        "The rules at work",
        "....... ..*.*.. ..****. ..*.... ..*.... ..*.... .......",
        {
            0: "Births and deaths all happen at once. Point at any cell to see why.",
            18: "It has run into the edge, and nothing is born outside the grid. Will it ever settle?",
            47: "After 47 generations only a beehive of 6 cells is left. It never changes.",
        },
    ),
    Example(
        "Too few, too many",
        "......*** **....*** ......***",
        {
            0: "The pair is lonely, and the middle of the square is crowded. Which cells will be left?",
            1: "The pair is gone. The square kept its 4 corners, and 4 cells were born. What next?",
            5: "It ends as 4 blinkers, far enough apart to flip back and forth forever.",
        },
    ),
    Example(
        "Still lifes",
        "**....**. **...*..* ......**.",
        {0: "Every live cell has 2 or 3 neighbors and no empty cell has 3, so nothing ever changes."},
    ),
    Example(
        "Oscillators",
        ".......*** ***...***.",
        {
            0: "These two come back to where they began. How many generations does that take?",
            2: "Both come back after 2 generations, and so they go on forever.",
        },
    ),
    Example(
        "The glider",
        ".*....... ..*...... ***...... ......... ......... ......... ......... ......... .........",
        {
            0: "After 4 generations it has the same shape in a new place. Which way does it go?",
            4: "It goes down and to the right, 1 square every 4 generations. What will the edge do?",
            37: "The glider needs a birth outside the grid. There can be none, so it breaks up.",
            39: "The edge broke the glider. What is left is a block, which never changes.",
        },
    ),
    Example(
        "Small start, big change",
        "*** .*.",
        {
            0: "These 4 cells change for 9 generations, then begin to repeat. What do they become?",
            9: "They end as 4 blinkers, called a traffic light. It repeats every 2 generations.",
        },
    ),
)


class Sheet(NamedTuple):
    """The Classroom's position: every generation so far, and a prediction of the next."""

    generations: tuple[Grid, ...]
    example: Example | None = None
    prediction: Grid | None = None

    @property
    def newest(self) -> Grid:
        return self.generations[-1]

    @property
    def generation(self) -> int:
        return len(self.generations) - 1


class StartWith(NamedTuple):
    grid: Grid
    example: Example | None = None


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
            return Sheet(generations[: move.generation + 1], position.example)
        if move.grid and not move.grid.issubset(PLACES):
            raise InputError(f"The grid has only {SIDE} columns and {SIDE} rows.")
        if isinstance(move, Predict):
            return position._replace(prediction=move.grid)
        return Sheet((move.grid,), move.example)

    def outcome(self, position: Sheet, task: Task) -> Marking | None:
        return None if position.prediction is None else Marking.of(position.newest, position.prediction)

    def undo_point(self, position: Sheet) -> Sheet:
        return Sheet(position.generations[:1])

    def title(self, position: Sheet) -> str:
        return f"Classroom: {position.example.title}" if position.example else "Classroom"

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

    def begin(self, grid: Grid, example: Example | None = None) -> None:
        start = self.position.generations[0]
        if start not in (grid, frozenset()) and not self.position.example:
            self.replaced.append(start)
        self.play(StartWith(grid, example))

    def advance(self, generations: int = 1) -> None:
        self.play(GoTo(self.position.generation + generations))
