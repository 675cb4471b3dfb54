"""What a saved game holds."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from game.life.cells import NO_CELLS, Cells
from game.life.pattern import Pattern

COLORS = range(1, 16)
BACKGROUNDS = range(16)
FIRST_COLOR = 10
GENERATIONS_PER_COLOR = 12
DEFAULT_DELAY = 7
MAX_DELAY = 99

Coloring = Literal["birth", "age", "trails"]
COLORINGS: tuple[Coloring, ...] = ("birth", "age", "trails")


class Keyframe(NamedTuple):
    """A generation that does not follow from the one before: the start, or one that was edited."""

    pattern: Pattern
    colors: Cells = NO_CELLS
    wear: Cells = NO_CELLS


class ColorRun(NamedTuple):
    """How cells were colored from this generation until the next color run."""

    generation: int
    color: int
    auto: bool
    # Whether it was played one generation at a time, so that each cell has its exact birth color.
    exact: bool

    def color_at(self, generation: int) -> int:
        turns = generation // GENERATIONS_PER_COLOR - self.generation // GENERATIONS_PER_COLOR
        return color_after(self.color, turns if self.auto else 0)


class Future(NamedTuple):
    """The generations after the present one, in a game that was rewound."""

    # The latest generation played.
    end: int
    # The later generations that were edited, oldest first.
    keyframes: tuple[Keyframe, ...] = ()


@dataclass(frozen=True)
class SavedGame:
    """Everything needed for a restored game to play and rewind exactly as the saved one would."""

    pattern: Pattern
    # Each live cell's color, as its state. A live cell that is missing here has the current color.
    colors: Cells = NO_CELLS
    delay: int = DEFAULT_DELAY
    step: int = 1
    # The step size that the player set. `step` is that, or a multiple of it.
    base_step: int = 1
    color: int = FIRST_COLOR
    background: int = 0
    auto: bool = True
    pacer: bool = False
    coloring: Coloring = "birth"
    # Ages and trails, as `Layers` counts them. Kept only when the coloring shows them.
    wear: Cells = NO_CELLS
    # The start and the edited generations before this one, oldest first.
    keyframes: tuple[Keyframe, ...] = ()
    color_runs: tuple[ColorRun, ...] = ()
    # Whether this generation was edited too.
    edited: bool = False
    # Whether the history between the first two keyframes was dropped, and cannot be rewound to.
    gap: bool = False
    future: Future | None = None
    # The generations that count as edited above, but whose cells were only turned white.
    recolored: frozenset[int] = frozenset()
    # Whether it is played in the Sandbox.
    sandbox: bool = False
    # Tells "continue" whether this is the game that it already holds. 0 for a game not yet played.
    identity: int = field(default=0, compare=False)
    # How many edits it has had since it was begun or opened. With none, losing it loses no work.
    edits: int = field(default=0, compare=False)

    @property
    def start(self) -> Pattern:
        return self.keyframes[0].pattern if self.keyframes else self.pattern

    @property
    def frames(self) -> tuple[Keyframe, ...]:
        """Every generation that it holds, in order: earlier ones, this one, and later ones."""
        later = self.future.keyframes if self.future else ()
        return *self.keyframes, Keyframe(self.pattern, self.colors, self.wear), *later

    @property
    def edited_later(self) -> bool:
        later = self.future.keyframes if self.future else ()
        return any(frame.pattern.generation not in self.recolored for frame in later)

    def started_anew(self, pattern: Pattern) -> SavedGame:
        """With the same settings, this pattern as its start, and no history."""
        past = replace(self, keyframes=(), color_runs=(), edited=False, gap=False, recolored=frozenset())
        return replace(past, pattern=pattern, future=None)


def color_after(color: int, turns: int = 1) -> int:
    return COLORS[(COLORS.index(color) + turns) % len(COLORS)]
