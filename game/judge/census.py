"""The census: separates a world into objects, and names and counts them."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from game.base.errors import WorkError
from game.base.jobs import Task
from game.engines.choose import make_world
from game.engines.world import World
from game.judge.apgcode import apgcode
from game.judge.clusters import Labels, Points, box_of, cells_of, from_corner, members, shifted, sorted_points
from game.judge.cycles import Cycle
from game.judge.known import title_of
from game.judge.objects import FEW_FRAMES, MANY_FRAMES, ObjectGroup, PeriodicObject, find_regions, list_frames
from game.judge.recording import Recording
from game.judge.split import split
from game.judge.verdict import Census, Count, ObjectType
from game.life.blocks import uniform_table
from game.life.cells import Cells
from game.life.geometry import Box, Point
from game.life.matrix import Matrix, Topology
from game.life.pattern import Pattern
from game.life.rules.history import WALL, MarkedRule
from game.life.rules.rule import Rule

MARGIN = 96
MOST_PICTURES = 60
MOST_COUNTED_CELLS = 200_000
# Pointing looks this far around the pointer, unless the cells there are too many.
POINTING_REACH = 24
MOST_POINTING_CELLS = 400
# For the final census: how many frames, and how long to wait first, as a ship may be passing close to ash.
ATTEMPTS = ((FEW_FRAMES, 0), (MANY_FRAMES, 0), (FEW_FRAMES, 50), (MANY_FRAMES, 150))


def unfolded(points: Points, matrix: Matrix) -> tuple[Points, Labels]:
    """The cells and their copies within a margin around the matrix, and which cell each one copies."""
    sources = np.arange(len(points))
    if not matrix.wraps:
        return points, sources
    corner = np.array([matrix.width // 2, matrix.height // 2])
    local = points[:, :2] + corner
    if matrix.topology is Topology.SPHERE:
        xs, ys, far = local[:, 0], local[:, 1], 2 * matrix.width - 1
        turns = [(xs, ys), (ys, -1 - xs), (-1 - ys, xs), (ys, far - xs), (far - ys, xs)]
        local, sources = np.concatenate([np.stack(turn, axis=1) for turn in turns]), np.tile(sources, 5)
    else:
        # The seam that twists or slips goes first, and the plain one then repeats the result.
        for axis in (1, 0) if matrix.shift_x or matrix.twisted_top else (0, 1):
            local, sources = _repeated(local, sources, matrix, axis)
    shown = _depth(local, matrix) >= 0
    return np.column_stack([local[shown] - corner, points[sources[shown], 2:]]), sources[shown]


def near_edge(points: Points, matrix: Matrix, reach: int) -> np.ndarray:
    """Which unfolded cells may have lost neighbors where the copies end."""
    if not matrix.wraps:
        return np.zeros(len(points), bool)
    local = points[:, :2] + np.array([matrix.width // 2, matrix.height // 2])
    near: np.ndarray = _depth(local, matrix) < reach
    if matrix.topology is Topology.SPHERE:
        # A sphere has no copies at its corners.
        inset = np.minimum(local, matrix.width - 1 - local)
        near |= (inset.min(axis=1) < 0) & (inset.max(axis=1) < reach)
    return near


def _repeated(points: Points, sources: Labels, matrix: Matrix, axis: int) -> tuple[Points, Labels]:
    sides = matrix.width, matrix.height
    if not sides[axis]:
        return points, sources
    slip = matrix.shift_x if axis else matrix.shift_y
    twisted = matrix.topology is Topology.CROSS or (
        matrix.topology is Topology.KLEIN and matrix.twisted_top == bool(axis)
    )
    copies = [points]
    for way in (1, -1):
        copy = points.copy()
        copy[:, axis] += way * sides[axis]
        across = copy[:, 1 - axis]
        across = sides[1 - axis] - 1 - across - slip if twisted else across - way * slip
        copy[:, 1 - axis] = across % sides[1 - axis] if slip and sides[1 - axis] else across
        copies.append(copy)
    return np.concatenate(copies), np.tile(sources, 3)


def _depth(local: Points, matrix: Matrix) -> np.ndarray:
    """How far each cell lies inside the margin's outer edge."""
    depth = np.full(len(local), MARGIN)
    for axis, side in enumerate((matrix.width, matrix.height)):
        if side:
            margin = min(MARGIN, side)
            depth = np.minimum(depth, np.minimum(local[:, axis], side - 1 - local[:, axis]) + margin)
    return depth


class Separation(NamedTuple):
    groups: list[ObjectGroup]
    # The cells that belong to nothing that repeated.
    others: Points


class PresentCensus(NamedTuple):
    census: Census
    # How many cells belong to no object.
    changing: int = 0
    # Why nothing could be counted.
    refusal: str = ""


class LocatedObject(NamedTuple):
    object_type: ObjectType
    box: Box


def as_two_state(cells: Cells, rule: Rule) -> tuple[Cells, Rule] | None:
    """The cells and rule to judge by, or None. History and Super change nothing, unless by walls."""
    if isinstance(rule, MarkedRule) and not (cells.blocks == WALL).any():
        return rule.alive(cells).mapped(uniform_table(1)), rule.base
    return None if rule.states > 2 or rule.fills_space or rule.triangular else (cells, rule)


def as_counted(cells: Cells, rule: Rule) -> tuple[Cells, Rule] | None:
    """As `as_two_state`, but cells that fade are taken as they are."""
    if rule.fades and not (rule.fills_space or rule.triangular):
        return cells, rule
    return as_two_state(cells, rule)


def why_no_census(rule: Rule) -> str:
    """For a rule that `as_counted` turns down."""
    if rule.triangular:
        return "No census is taken among triangles."
    return "Only Generations and two-state rules have a census."


def separate(world: World, generations: int, task: Task) -> Separation:
    """What repeats by itself within that many generations. An object across a seam is found once."""
    frames = list_frames(world, generations, task)
    spread, sources = unfolded(frames[0], world.matrix)
    found = find_regions([spread, *(unfolded(frame, world.matrix)[0] for frame in frames[1:])], world.rule)
    if not world.matrix.wraps:
        claimed = np.isin(found.labels, [label for group in found.groups for label in group.labels])
        return Separation(found.groups, frames[0][~claimed])
    claimed = np.zeros(len(frames[0]), bool)
    cut = near_edge(spread, world.matrix, 2 * world.rule.radius)
    cells_in, groups = members(found.labels), []
    for group in found.groups:
        kept = []
        for index, label in enumerate(group.labels):
            own = sources[cells_in[label]]
            if not (cut[cells_in[label]].any() or claimed[own].any() or len(set(own)) < len(own)):
                claimed[own] = True
                kept.append(index)
        if kept:
            groups.append(ObjectGroup(group.example, group.places[kept], group.labels[kept]))
    return Separation(groups, frames[0][~claimed])


def identify(obj: PeriodicObject, rule: Rule, generation: int) -> ObjectType:
    # Under a flashing background, only even generations show an object as it is.
    phases = obj.phases[generation % rule.phases :: rule.phases]
    code = apgcode(obj, phases, rule)
    short, long = sorted(map(abs, obj.shift))
    corner = obj.bounds[0]
    pictures = tuple(cells_of(shifted(phase, -corner)) for phase in obj.phases[:MOST_PICTURES])
    title = title_of(code, rule)
    return ObjectType(title.lower() if title else code, code, obj.period, (long, short), pictures, title)


def count_objects(groups: Iterable[ObjectGroup], rule: Rule, generation: int, task: Task) -> Census:
    """The commonest first, and of equals the one whose key is first in the alphabet."""
    numbers: Counter[str] = Counter()
    examples: dict[str, ObjectType] = {}
    known: dict[bytes, ObjectType] = {}
    for group in groups:
        task.check()
        for part in split(group.example, rule, generation):
            key = sorted_points(from_corner(part.phases[0])).tobytes()
            object_type = known[key] = known.get(key) or identify(part, rule, generation)
            examples.setdefault(object_type.key, object_type)
            numbers[object_type.key] += len(group.places)
    return tuple(
        Count(examples[key], numbers[key]) for key in sorted(numbers, key=lambda k: (-numbers[k], k))
    )


def census_now(world: World, task: Task) -> PresentCensus:
    """The objects that stand clear of any changing cells, in a world that need not have settled."""
    if world.environment.in_force:
        return PresentCensus((), refusal="Environmental factors allow no census.")
    if world.population > MOST_COUNTED_CELLS:
        return PresentCensus((), refusal=f"More than {MOST_COUNTED_CELLS:,} cells are too many to count.")
    try:
        plain = as_counted(world.cells(), world.rule)
        if plain is None:
            return PresentCensus((), refusal=why_no_census(world.rule))
        world = make_world(Pattern(*plain, world.matrix, world.generation % 2))
        found = separate(world, FEW_FRAMES, task)
        if len(found.others):
            found = min(found, separate(world, MANY_FRAMES, task), key=lambda attempt: len(attempt.others))
    except WorkError as error:
        return PresentCensus((), refusal=str(error))
    return PresentCensus(count_objects(found.groups, world.rule, world.generation, task), len(found.others))


def object_at(world: World, point: Point) -> LocatedObject | None:
    """The object on or beside a cell, if it repeats soon. It is quick enough to follow a pointer."""
    spot = Box(*point, 1, 1)
    if world.environment.in_force or not world.window(spot.grown(1)).any():
        return None
    plain = as_counted(world.cells(spot.grown(POINTING_REACH)), world.rule)
    if plain is None or plain[0].population > MOST_POINTING_CELLS:
        return None
    nearby, rule = make_world(Pattern(*plain, generation=world.generation % 2)), plain[1]
    for generations in (FEW_FRAMES, MANY_FRAMES):
        candidates = []
        for group in find_regions(list_frames(nearby, generations, Task()), rule).groups:
            for place in group.places:
                if distance(shifted(group.example.phases[0], place), point) <= 1:
                    parts = split(group.example, rule, nearby.generation)
                    candidates += [
                        (distance(shifted(part.phases[0], place), point), part, place) for part in parts
                    ]
        if candidates:
            _, part, place = min(candidates, key=lambda candidate: candidate[0])
            return LocatedObject(identify(part, rule, nearby.generation), box_of(part.bounds + place))
    return None


def distance(points: Points, point: Point) -> int:
    return int(np.abs(points[:, :2] - point).max(axis=1).min())


def final_census(recording: Recording, cycle: Cycle, task: Task) -> tuple[Census, list[ObjectGroup] | None]:
    """The census of a world that is in a cycle, and its objects if every cell belongs to one."""
    rule, matrix = recording.first.rule, recording.first.matrix
    velocity = cycle.shift and tuple(Fraction(way, cycle.period) for way in cycle.shift)
    for length, delay in (*ATTEMPTS, (cycle.period, 0)):
        world = recording.at(cycle.start + delay)
        found = separate(world, max(2, min(length, cycle.period)), task)
        # Only where edges join can a ship go on forever in a cycle that does not move with it.
        in_step = velocity is None or all(group.example.velocity == velocity for group in found.groups)
        if not len(found.others) and (matrix.wraps or in_step):
            return count_objects(found.groups, rule, world.generation, task), found.groups
    if cycle.shift and any(cycle.shift):
        # What seems to stand still inside a large ship is made at its front and cleared at its back.
        frames = list_frames(world, cycle.period, task)
        whole = len(frames) > cycle.period and matrix.infinite
        obj = PeriodicObject(tuple(frames[: cycle.period]), cycle.shift)
        ship = identify(obj, rule, world.generation) if whole else _oversized("q", cycle, frames[0])
        return (Count(ship, 1),), None
    standing = [group for group in found.groups if not group.example.moves]
    flying = [group.at(0) for group in found.groups if group.example.moves]
    rest = _oversized("p", cycle, np.concatenate([found.others, *flying]))
    return (*count_objects(standing, rule, world.generation, task), Count(rest, 1)), None


def _oversized(kind: str, cycle: Cycle, points: np.ndarray) -> ObjectType:
    """All that could not be told apart, as one object."""
    name = f"ov_s{len(points)}" if kind == "p" and cycle.period == 1 else f"ov_{kind}{cycle.period}"
    short, long = sorted(map(abs, cycle.shift or (0, 0)))
    return ObjectType(name, name, cycle.period, (long, short), (cells_of(points),))
