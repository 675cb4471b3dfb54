"""Identify: works out what the player has pointed at or selected, with its name and a film of it."""

from functools import partial, reduce
from typing import NamedTuple

from game.base.errors import InputError
from game.base.jobs import Task
from game.engines.choose import make_world
from game.engines.options import EngineOptions
from game.engines.world import World
from game.judge.facts import kind_of
from game.judge.identity import Identity, identity_of
from game.judge.pointing import thing_at
from game.judge.verdict import Fate, Limits
from game.library.shapes import name_by_shape
from game.life.cells import Cells
from game.life.geometry import Box, Point
from game.life.pattern import Pattern
from game.life.quadtree import Quadtree
from game.modes.free_play import JUDGE_MEMORY_MB, LIVE_LIMITS

LIMITS = Limits(100_000, LIVE_LIMITS.population, 1_000_000_000)
# The film of what does not repeat: about so many generations, and at most so much memory.
FILM_LENGTH, FILM_BYTES = 160, 16 << 20
# The film shows so many cells around a gun, and at most so many around anything else.
GUN_MARGIN, WIDEST_MARGIN = 10, 48


class Question(NamedTuple):
    """About the first that there is of: the cells in hand, the selection, a thing at the point, the world."""

    world: World
    selection: Box | None = None
    point: Point | None = None
    # How many cells the point may be off.
    slack: int = 2
    # The world that this one grew from by itself.
    origin: World | None = None
    in_hand: Quadtree | None = None

    @property
    def about_everything(self) -> "Question":
        return Question(self.world, origin=self.origin)


class Answer(NamedTuple):
    identity: Identity
    # Which cells it is about, in words.
    subject: str
    # Whether those are all the cells there are.
    whole: bool
    title: str | None
    film: tuple[Cells, ...]
    # What the film shows.
    stage: Box

    @property
    def heading(self) -> str:
        return self.title or kind_of(self.identity)


def answer(question: Question, options: EngineOptions, task: Task) -> Answer:
    """Raises InputError if there are no cells to ask about, or too many."""
    world, origin = question.world, question.origin
    options = options._replace(memory_mb=min(options.memory_mb, JUDGE_MEMORY_MB))
    subject, identity = _meant(question, options, task)
    own = identity.pattern
    whole = question.in_hand is None and own.rule.alive(own.to_cells()).population == world.population
    title = known_as(identity)
    if whole and origin and origin.population <= LIMITS.population and not title:
        title = name_by_shape([origin.cells()], origin.rule)
    return Answer(identity, subject, whole, title, *_filmed(identity, options, task))


def _meant(question: Question, options: EngineOptions, task: Task) -> tuple[str, Identity]:
    world, selection, point, slack, _, in_hand = question
    identified = partial(identity_of, task=task, limits=LIMITS, options=options)

    def alone(subject: str, cells: Cells | Quadtree) -> tuple[str, Identity]:
        _check(cells.population, subject)
        return f"{subject}, alone", identified(Pattern(cells, world.rule, generation=world.generation))

    # A rule that fills space has no "alone".
    if not world.rule.fills_space:
        if in_hand is not None:
            return alone("The ghost", in_hand)
        if selection and not (world.matrix.box and selection.covers(world.matrix.box)):
            return alone("The selection", world.cells(selection))
    if point and not selection and (thing := thing_at(world, point, slack, identified, task)):
        return "What you pointed at, alone", thing
    _check(world.population, "The pattern")
    return "The whole pattern", identified(world.pattern())


def _check(population: int, subject: str) -> None:
    if not population:
        raise InputError(f"{subject} has no cells to identify.")
    if population > LIMITS.population:
        raise InputError(
            f"{subject} has more than {LIMITS.population:,} cells. Select a part, or point at one."
        )


def known_as(identity: Identity) -> str | None:
    """The name of the pattern as a whole: that of an object, a machine or anything in the library."""
    pattern, measures = identity.pattern, identity.measures
    if identity.repeats_already:
        shapes = [pattern.to_cells(), *(measures.phases if measures else ())]
        return identity.title or name_by_shape(shapes, pattern.rule)
    return name_by_shape([pattern.to_cells()], pattern.rule) or (identity.machine and identity.title)


def _filmed(identity: Identity, options: EngineOptions, task: Task) -> tuple[tuple[Cells, ...], Box]:
    if identity.measures and identity.repeats_already:
        return identity.measures.phases, _around(identity.measures.phases).grown(1)
    pattern, machine, lifespan = identity.pattern, identity.machine, identity.verdict.lifespan
    start = _around((pattern.to_cells(),))
    widest = start.grown(GUN_MARGIN if machine and machine.stands else WIDEST_MARGIN)
    length = FILM_LENGTH
    if lifespan is not None and identity.verdict.fate is not Fate.SETTLES:
        length = min(length, identity.wait + 2 * (identity.verdict.period or 1) + 8)
    world = make_world(pattern, options)
    film, room = list[Cells](), FILM_BYTES
    while len(film) < length and room > 0:
        film.append(world.cells(widest))
        room -= max(film[-1].nbytes, world.population)
        world = world.advanced(1, task)
        task.check()
    return tuple(film), _around(tuple(film)).grown(1)


def _around(frames: tuple[Cells, ...]) -> Box:
    return reduce(Box.union, filter(None, (frame.bounds for frame in frames)))
