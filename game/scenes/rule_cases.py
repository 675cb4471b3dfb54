"""The four cases of Conway's rule, as the tutorial and the Challenge show them."""

from typing import NamedTuple

from game.life.cells import Cells, States
from game.life.geometry import Box
from game.life.rules.lifelike import LIFE

NINE = Box(0, 0, 3, 3)


class RuleCase(NamedTuple):
    """What happens to the middle cell of a 3x3 picture."""

    picture: str
    name: str
    neighbors: str

    def states(self) -> States:
        return Cells.from_picture(self.picture).window(NINE)

    @property
    def lives(self) -> bool:
        """Whether the middle cell is alive in the next generation."""
        return bool(LIFE.step(self.states(), 0)[0, 0])


LONELY = RuleCase("*.. .*. ...", "Lonely", "0 or 1")
JUST_RIGHT = RuleCase(".*. .*. *..", "Just right", "2 or 3")
CROWDED = RuleCase("**. .** *.*", "Crowded", "4 or more")
BIRTH = RuleCase(".*. ..* *..", "A birth", "exactly 3")
RULE_CASES = LONELY, JUST_RIGHT, CROWDED, BIRTH
