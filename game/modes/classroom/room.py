"""A visit to the Classroom: the generations so far, the grids before them, and what is switched on."""

from collections.abc import Sequence

from game.life.geometry import Point
from game.modes.classroom.grid import SIDE, Grid, next_grid
from game.modes.classroom.lessons import Lesson


class Room:
    def __init__(self, grids: Sequence[Grid]) -> None:
        """It starts with the last of the grids, and can go back to the others."""
        *self._done, start = grids
        self._undone: list[Grid] = []
        self.generations = [start]
        # The player's own starts that something other than a click has replaced.
        self.replaced: list[Grid] = []
        # A prediction that has not been checked yet, by the generation that it goes on from.
        self.predictions: dict[Grid, Grid] = {}
        self.lesson: Lesson | None = None
        self.counting = False
        self.marking = True
        self.cursor: Point = (SIDE // 2, SIDE // 2)
        # Whether the cursor is on a cell that the player has pointed at.
        self.pointing = False

    @property
    def newest(self) -> Grid:
        return self.generations[-1]

    @property
    def generation(self) -> int:
        return len(self.generations) - 1

    def begin(self, grid: Grid, lesson: Lesson | None = None) -> None:
        """Makes it generation 0, as one undo step."""
        if self.generations[0] not in (grid, frozenset()) and not self.lesson:
            self.replaced.append(self.generations[0])
        self._change(grid, lesson)

    def _change(self, grid: Grid, lesson: Lesson | None) -> None:
        if grid != self.generations[0]:
            self._done.append(self.generations[0])
            self._undone.clear()
        self._start_with(grid, lesson)

    def toggle(self, cell: Point) -> None:
        self._change(self.newest ^ {cell}, None)
        self.pointing = True

    def undo(self) -> bool:
        return self._move(self._done, self._undone)

    def redo(self) -> bool:
        return self._move(self._undone, self._done)

    def _move(self, source: list[Grid], target: list[Grid]) -> bool:
        if not source:
            return False
        target.append(self.generations[0])
        self._start_with(source.pop(), None)
        return True

    def _start_with(self, grid: Grid, lesson: Lesson | None) -> None:
        self.generations, self.lesson, self.pointing = [grid], lesson, False

    def advance(self) -> None:
        self.generations.append(next_grid(self.newest))

    def rewind(self) -> None:
        del self.generations[1:]
