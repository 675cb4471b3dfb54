"""What every rule offers to the engines."""

from abc import ABC, abstractmethod
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from game.base.errors import InputError
from game.life.cells import Cells, States
from game.life.matrix import Matrix

MOST_STATES = 256


class Tint(Enum):
    """A state's color, where the player's palette chooses it."""

    BACKGROUND = auto()
    # The color that the cell was born in, or that of its age.
    BIRTH = auto()
    # The states with this tint share one ramp, from bright to faint.
    FADING = auto()
    # The palette's own green, white, yellow and gray, then its faint blue and faint red.
    GREEN = auto()
    WHITE = auto()
    YELLOW = auto()
    GRAY = auto()
    FAINT_BLUE = auto()
    FAINT_RED = auto()


class State(NamedTuple):
    """What one state of a cell means."""

    name: str
    # A tint, or red, green and blue from 0 to 255.
    color: Tint | tuple[int, int, int]
    # Whether it counts toward population and bounds.
    alive: bool = True


# A rule's states, by number.
Legend = tuple[State, ...]

DEAD = State("dead", Tint.BACKGROUND, alive=False)
ALIVE = State("alive", Tint.BIRTH)
FADING = State("fading", Tint.FADING)


def fading_legend(states: int) -> Legend:
    return DEAD, ALIVE, *[FADING] * (states - 2)


class Rule(ABC):
    """An immutable value. Dead space stays dead, unless `fills_space` says otherwise.

    B0 rules step the cells that differ from the background.
    """

    @property
    @abstractmethod
    def notation(self) -> str:
        """The rule as Golly writes it, without a matrix."""

    @property
    def legend(self) -> Legend:
        """What each state means. State 0 is empty space."""
        return DEAD, ALIVE

    @cached_property
    def states(self) -> int:
        """How many states a cell can have, counting dead."""
        return len(self.legend)

    @cached_property
    def has_marks(self) -> bool:
        """Whether some cells are not alive, and lie outside the population and the bounds."""
        return not all(state.alive for state in self.legend[1:])

    @cached_property
    def fades(self) -> bool:
        """Whether a dying cell passes through fading states."""
        return FADING in self.legend

    @property
    def radius(self) -> int:
        """How far a cell's neighbors reach."""
        return 1

    @property
    def phases(self) -> int:
        """The step depends on the generation modulo this: 2 if the background flips, else 1."""
        return 1

    @property
    def fills_space(self) -> bool:
        """Whether cells are born far from any life. Such a rule needs a bounded matrix."""
        return False

    def living(self, states: States) -> States:
        """With 0 for the states that do not count toward population and bounds: LifeHistory's dead marks."""
        return states

    def alive(self, cells: Cells) -> Cells:
        """The cells that are `living`."""
        blocks = self.living(cells.blocks)
        return cells if blocks is cells.blocks else Cells.from_blocks(cells.keys, blocks)

    def check_matrix(self, matrix: Matrix) -> None:
        """Raises InputError if the rule cannot run in the matrix."""
        if matrix.depth:
            raise InputError(
                f"The rule {self.notation} is for a flat matrix, and a cube needs one like 4555 or 3D5..7/6."
            )

    @abstractmethod
    def step(self, blocks: States, generation: int) -> States:
        """Steps [..., y, x] blocks from `generation`. The result lacks their margin of `radius` cells."""

    def masks(self, generation: int) -> tuple[int, int] | None:
        """Birth and survival as bits 0 to 8, if two states and a count of eight neighbors decide the step.

        Only the generation's parity matters, and only under B0.
        """
        return None

    def table(self, generation: int) -> States | None:
        """The next state for each 3x3 of a two-state rule: bit 8 is NW, 7 N, 6 NE, ... 4 the cell, 0 SE."""
        return None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rule) and self.notation == other.notation

    def __hash__(self) -> int:
        return hash(self.notation)

    def __repr__(self) -> str:
        return f"<rule {self.notation}>"
