"""Looks at a game now and then, for kinds that the field guide lacks."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from game.base.errors import InputError
from game.base.jobs import Task
from game.engines.world import World
from game.judge.census import MOST_COUNTED_CELLS
from game.judge.clusters import sorted_points
from game.judge.objects import MANY_FRAMES
from game.life.geometry import Box
from game.life.matrix import Topology
from game.life.pattern import Pattern
from game.life.rules.notation import parse_rule
from game.life.rules.rule import Rule
from game.modes.guide.book import Entry, Guide
from game.modes.guide.sightings import FARTHEST, Birth, FromGame, Sighting, Where
from game.modes.guide.standing import Standing, folded
from game.modes.guide.survey import Survey
from game.modes.guide.tracing import GRACE, edits_before, origins, plain_pattern
from game.search.soups import SYMMETRIES, Soups
from game.sim.timeline import Timeline

# One look in so many runs this far ahead, for the few oscillators of longer periods.
LONG_LOOK_EVERY, LONG_LOOK = 7, 120
# One look traces no more objects than this, in all and of one kind.
MOST_TRACED, MOST_ALIKE = 48, 16
MOST_TRACED_CELLS = 2_000_000
MOST_REMEMBERED = 50_000
LARGEST_RADIUS = 7
IN_REACH = Box.centered(FARTHEST, FARTHEST)


class Look(NamedTuple):
    sightings: list[Sighting]
    # The object behind each kind in them.
    objects: list[Standing]
    # Whether another look at the same generation would find no more.
    complete: bool


class Watch:
    """One game's. A worker does the looking, one look at a time."""

    def __init__(self, guide: Guide, where: Where, start: World, name: str) -> None:
        """`start` and `name` are the game's as it was opened."""
        self._guide, self._opened_in, self._start, self._name = guide, where, start, name
        self._survey = Survey()
        self._looks = 0
        # The objects that are known not to count.
        self._dismissed: set[tuple[str, bytes]] = set()
        self._last_edit: World | None = None
        # The world of the last look, and how many of its plots were gone over with nothing left to trace.
        self._world: World | None = None
        self._plots_seen = 0

    @cached_property
    def _where(self) -> Where:
        """A hunt's soup stays one, whatever name or start it is given later."""
        return Where.HUNT if _is_soup(self._start, self._name) else self._opened_in

    def _lacks(self, entry: Entry) -> bool:
        return not (entry.sighting if self._where is Where.HUNT else entry.played)

    def look(self, world: World, timeline: Timeline, name: str, today: date, task: Task) -> Look:
        edits = edits_before(world, timeline)
        pattern = plain_pattern(world) if _within_limits(world, edits) else None
        if pattern is None or not has_pages(pattern.rule):
            return Look([], [], True)
        plots, all_plots = self._survey.next_plots(pattern.to_cells())
        self._plots_seen = len(plots) + (self._plots_seen if world is self._world else 0)
        self._world, self._looks = world, self._looks + 1
        generations = MANY_FRAMES if self._looks % LONG_LOOK_EVERY else LONG_LOOK
        seen = self._survey.in_plots(pattern, plots, generations, task)
        unknown = (
            standing for standing in seen if self._lacks(self._guide.entry(standing.apgcode, pattern.rule))
        )
        self._review_dismissed(edits)
        objects = list(islice(self._worth_tracing(unknown, world, pattern.rule, edits[0]), MOST_TRACED))
        arisen, placed = origins(objects, edits, name, task)
        self._dismissed.update(_identity(standing, edits[0]) for standing in placed)
        births: dict[bytes, dict[str, Birth]] = defaultdict(dict)
        for standing, start, birth in arisen:
            births[start][standing.apgcode] = birth
        # Those that were traced may have kept others of their plots waiting.
        if objects:
            self._plots_seen = 0
        sightings = [
            Sighting(pattern.rule, today, self._where, FromGame(*source)) for source in births.items()
        ]
        return Look(sightings, [origin.standing for origin in arisen], self._plots_seen >= all_plots)

    def _review_dismissed(self, edits: list[World]) -> None:
        """Once an edit is undone or rewound, what it put there may yet arise in the same place."""
        if len(self._dismissed) > MOST_REMEMBERED or not any(edit is self._last_edit for edit in edits):
            self._dismissed.clear()
        self._last_edit = edits[-1]

    def _worth_tracing(
        self, objects: Iterable[Standing], world: World, rule: Rule, start: World
    ) -> Iterator[Standing]:
        later, taken = cache(lambda: world.advanced(MANY_FRAMES)), Counter[str]()
        for standing in objects:
            # A ship's way over a sphere cannot be traced back.
            lost = standing.shape.moves and world.matrix.topology is Topology.SPHERE
            code = standing.apgcode
            if lost or taken[code] >= MOST_ALIKE or _identity(standing, start) in self._dismissed:
                continue
            if not Standing.alone(code, standing.shape.phases[0], rule, 0):
                self._dismissed.add(_identity(standing, start))
            elif standing.stands_in(world) and standing.stands_in(later()):
                taken[code] += 1
                yield standing


def has_pages(rule: Rule) -> bool:
    """Whether the guide can keep this rule's objects. A rule file may be gone tomorrow."""
    try:
        spelled_out = parse_rule(rule.notation) == rule
    except InputError:
        return False
    return spelled_out and rule.phases == 1 and rule.radius <= LARGEST_RADIUS


def _within_limits(world: World, edits: list[World]) -> bool:
    if world.rule.dimensions != 2 or not GRACE < world.generation - edits[0].generation < FARTHEST:
        return False
    if any(edit.population > MOST_TRACED_CELLS for edit in edits):
        return False
    return 0 < world.population <= MOST_COUNTED_CELLS and bool(world.bounds and IN_REACH.covers(world.bounds))


def _identity(standing: Standing, start: World) -> tuple[str, bytes]:
    """The same for one object in every generation."""
    cells = folded(standing.shape.at(start.generation - standing.generation)[:, :2], start.matrix)
    return standing.apgcode, sorted_points(cells).tobytes()


def _is_soup(start: World, name: str) -> bool:
    """Whether the game is one of a hunt's soups, whose cells follow from its name."""
    if not (name[-1:].isdecimal() and name[-1].isascii() and start.population <= 64 * 64):
        return False
    soups: Iterator[Pattern] = (Soups(name[:-1], symmetry=it).pattern(int(name[-1])) for it in SYMMETRIES)
    return any(soup.cells == start.cells() for soup in soups)
