"""What the judge answers, as values and in words, and the limits at which it gives up."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from game.base.numbers import brief
from game.judge.apgcode import NAMES
from game.judge.objects import Velocity, velocity_of
from game.life.cells import Cells
from game.life.geometry import Point
from game.life.pattern import Pattern


class Fate(StrEnum):
    DIES = "dies"
    STILL = "still"
    OSCILLATES = "oscillates"
    SPACESHIP = "spaceship"
    SETTLES = "settles"
    GROWS = "grows"
    UNDECIDED = "undecided"

    @staticmethod
    def of_cycle(period: int, moves: bool = False) -> "Fate":
        return Fate.SPACESHIP if moves else Fate.STILL if period == 1 else Fate.OSCILLATES


class ObjectType(NamedTuple):
    """One kind of object. `name` is its common name in lower case, or else its apgcode."""

    name: str
    apgcode: str
    period: int
    # How far it moves in a period, the longer way first. (0, 0) unless it is a spaceship.
    shift: Point
    # One example: a picture for each generation of its period, or for the first few of a long one.
    phases: tuple[Cells, ...]
    # The common name as a heading has it, if there is one.
    title: str | None = None

    @property
    def key(self) -> str:
        """What `census` calls it, in JSON and in a replay's state. It never changes as names are added."""
        return NAMES.get(self.apgcode, self.apgcode)

    @property
    def kind(self) -> str:
        if self.shift != (0, 0):
            return f"{speed(self.shift, self.period)} spaceship"
        return "still life" if self.period == 1 else f"period {self.period:,}"


class Count(NamedTuple):
    object_type: ObjectType
    number: int


Census = tuple[Count, ...]


def counts_of(census: Census) -> dict[str, int]:
    return {count.object_type.key: count.number for count in census}


class Growth(NamedTuple):
    """A population that rises evenly: by so many cells in so many generations."""

    cells: int
    generations: int


@dataclass(frozen=True)
class Verdict:
    """A pattern that grows or is undecided has no lifespan, period, population or census."""

    fate: Fate
    # The first generation from which there are only objects that never meet again.
    lifespan: int | None = None
    # After this many generations every object is back in its shape. None if nothing is left.
    period: int | None = None
    population: int | None = None
    # The commonest first.
    census: Census = ()
    # How far a spaceship moves in a period.
    shift: Point = (0, 0)
    # A sentence: the evidence for growth, the limit that left it undecided, or why there is no census.
    reason: str = ""
    # For growth: the generation from which it was steady.
    steady_from: int | None = None
    # As the judge's samples show it. A gun's true period takes a closer look: see `machines`.
    growth: Growth | None = None
    # A flat world at the lifespan, or well into its even growth, under the rule that it was judged by.
    ending: Pattern | None = field(default=None, compare=False, repr=False)

    @property
    def counts(self) -> dict[str, int]:
        return counts_of(self.census)

    @property
    def speed(self) -> str | None:
        return speed(self.shift, self.period) if self.period and self.shift != (0, 0) else None

    @property
    def direction(self) -> str | None:
        return direction(self.shift) or None

    @property
    def velocity(self) -> Velocity | None:
        """None unless all that is left moves as one, or stands."""
        if self.period is None or self.fate is Fate.SETTLES:
            return None
        return velocity_of(self.shift, self.period)

    @property
    def outcome(self) -> str:
        """What it does, without when: `stands still`."""
        return {
            Fate.DIES: "dies out",
            Fate.STILL: "stands still",
            Fate.OSCILLATES: f"oscillates with period {self.period or 0:,}",
            Fate.SPACESHIP: f"flies {self.direction} at {self.speed}",
            Fate.SETTLES: "settles into ash and spaceships" if self._has_ash else "flies apart as spaceships",
            Fate.GROWS: "grows forever",
            Fate.UNDECIDED: "is undecided",
        }[self.fate]

    @property
    def sentence(self) -> str:
        """`From generation 243 it oscillates with period 2.`"""
        if not self.lifespan:
            return f"It {self.outcome}."
        when = "At" if self.fate in (Fate.DIES, Fate.SETTLES) else "From"
        return f"{when} generation {brief(self.lifespan)} it {self.outcome}."

    @property
    def plain(self) -> str:
        """The sentence for someone who has never heard of periods."""
        when = f"At generation {brief(self.lifespan)} it" if self.lifespan else "It"
        every = f"repeats itself every {self.period or 0:,} generations"
        settling = "calms down, and ships fly away" if self._has_ash else "flies apart"
        return {
            Fate.DIES: f"{when} dies out.",
            Fate.STILL: f"{when} stops, and never moves again." if self.lifespan else "It never moves.",
            Fate.OSCILLATES: f"{when} calms down, and {every}." if self.lifespan else f"It {every}.",
            Fate.SPACESHIP: f"{when} flies to the {self.direction}, forever.",
            Fate.SETTLES: f"{when} {settling}.",
            Fate.GROWS: "It grows forever.",
            Fate.UNDECIDED: "No end is in sight.",
        }[self.fate]

    @property
    def _has_ash(self) -> bool:
        return any(count.object_type.shift == (0, 0) for count in self.census)


def direction(shift: Point) -> str:
    dx, dy = shift
    return ("north" if dy < 0 else "south" if dy else "") + ("west" if dx < 0 else "east" if dx else "")


def speed(shift: Sequence[int], period: int) -> str:
    """As Life's hobbyists write it, where c is one cell a generation: c/4, 2c/5, (2,1)c/6."""
    lengths = sorted(map(abs, shift), reverse=True)
    if len(set(lengths) - {0}) > 1:
        return f"({','.join(map(str, lengths))})c/{period}"
    cells, generations = Fraction(lengths[0], period).as_integer_ratio()
    return f"{cells if cells > 1 else ''}c" + (f"/{generations}" if generations > 1 else "")


class Limits(NamedTuple):
    """When the judge gives up. These are counts and not seconds, so a verdict is the same on any machine."""

    generations: int = 2_000_000
    population: int = 1_000_000
    # Live cells, summed over the generations stepped.
    work: int = 5_000_000_000
    # Stepping without the C core counts as more work, since it takes longer. With False, a verdict is the
    # same with the core and without it.
    numpy_costs_more: bool = True

    def for_generations(self, generations: int) -> "Limits":
        """Limits that allow that many generations, whatever work they take."""
        work = max(self.work, 1000 * generations * self.population)
        return self._replace(generations=generations, work=work)


LIMITS = Limits()
