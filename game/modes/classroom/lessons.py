"""Short lessons: a start, and what to look for."""

from typing import NamedTuple

from game.life.cells import Cells
from game.modes.classroom.grid import SIDE, Grid


class Lesson(NamedTuple):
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
