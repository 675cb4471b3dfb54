"""Traces objects back through a game's edits, to tell those that arose from those that were put there.

It goes by the timeline alone, so undo, rewind and a reloaded save cannot change the answer.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from game.base.jobs import Task
from game.engines.choose import make_world
from game.engines.options import EngineOptions
from game.engines.world import World
from game.judge.apgcode import wechsler
from game.judge.census import as_counted
from game.life.geometry import Box
from game.life.pattern import Pattern
from game.life.saved_game import SavedGame
from game.modes.guide.sightings import Birth
from game.modes.guide.standing import Standing
from game.modes.guide.survey import cut_out
from game.sim.timeline import Timeline
from game.storage.games import game_to_bytes

# What stands there this many generations after an edit beside it is the edit's doing.
GRACE = 10
# It is looked for more than once, since a spark may be touching it.
CHECKS = (0, 3, 6, GRACE)
# An edit after a longer wait is not compared with what it replaced, and counts as an edit of everything.
LONGEST_WAIT = 100_000
# Past either limit the way back keeps only the birth's last generations, and the cells that matter to them.
LARGEST_START, LONGEST_WAY = 32 << 10, 100_000
LEAD = 64
OPTIONS = EngineOptions(memory_mb=100, cores=1)


class Origin(NamedTuple):
    standing: Standing
    # A saved game that leads to the birth.
    start: bytes
    birth: Birth


class Traced(NamedTuple):
    arisen: list[Origin]
    placed: list[Standing]


def plain_pattern(world: World) -> Pattern | None:
    """As the census takes it: without LifeHistory's marks. None if it can have no census."""
    plain = None if world.environment.in_force else as_counted(world.cells(), world.rule)
    return plain and Pattern(*plain, world.matrix, world.generation)


def edits_before(now: World, timeline: Timeline) -> list[World]:
    """The world after each edit. All that is in the first counts as put there.

    That is the start, the last change of rule, matrix or environment, or the first edit still remembered.
    """
    edits: list[World] = []
    for index, (world, _) in enumerate(timeline.keyframes):
        if world.generation > now.generation:
            break
        last = edits[-1] if edits and not (timeline.gap and index == 1) else None
        alike = last and (last.rule, last.matrix) == (world.rule, world.matrix)
        if not (last and alike) or last.environment.in_force:
            edits.clear()
        edits.append(world)
    return edits


def origins(objects: Sequence[Standing], edits: list[World], name: str, task: Task) -> Traced:
    """Of each kind, only the first object that arose gets an origin."""
    pending, placed = list(objects), []
    # By apgcode: an object, the last edit that it does not follow at once, and a generation that has it.
    arisen: dict[str, tuple[Standing, World, int]] = {}
    for before, edit in zip([None, *edits], edits, strict=False):
        world, touches = edit, None
        for time in CHECKS if pending else ():
            world = world.advanced(edit.generation + time - world.generation, task)
            task.check()
            for standing in [standing for standing in pending if standing.stands_in(world)]:
                pending.remove(standing)
                touches = touches or _reach_of(edit, before, task)
                near = standing.box_at(world.generation, world.matrix).grown(1 + time * world.rule.radius)
                if before is None or touches(near):
                    placed.append(standing)
                else:
                    arisen.setdefault(standing.apgcode, (standing, before, world.generation))
    for standing in pending:
        arisen.setdefault(standing.apgcode, (standing, edits[-1], standing.generation))
    starts = ((standing, plain_pattern(edit), latest) for standing, edit, latest in arisen.values())
    found = [_origin(it, replace(start, name=name), latest, task) for it, start, latest in starts if start]
    return Traced(found, placed)


def _reach_of(edit: World, edit_before: World | None, task: Task) -> Callable[[Box], bool]:
    """Says of a box whether the edit changed a cell in it."""
    after, before = plain_pattern(edit), edit_before and plain_pattern(edit_before)
    if not (after and before) or after.generation - before.generation > LONGEST_WAIT:
        return lambda box: True
    unedited = make_world(before, OPTIONS).advanced(after.generation - before.generation, task).pattern()
    task.check()

    def touches(box: Box) -> bool:
        middle, reach = [Box(*box.center, 1, 1)], max(box.width, box.height) // 2
        return cut_out(unedited, middle, reach).cells != cut_out(after, middle, reach).cells

    return touches


def _origin(standing: Standing, start: Pattern, latest: int, task: Task) -> Origin:
    world = make_world(start, OPTIONS)
    generation = standing.first_stands(world, latest, task).generation
    cells = standing.cells_at(generation, start.matrix)
    saved = game_to_bytes(SavedGame(start))
    if len(saved) > LARGEST_START or generation - start.generation > LONGEST_WAY:
        # Nothing travels faster than the rule's radius, so what lies farther out cannot matter to the birth.
        radius = start.rule.radius
        lead = min(LEAD // radius, generation - start.generation)
        shortly_before = world.advanced(generation - lead - start.generation, task).pattern()
        task.check()
        box = standing.box_at(generation, start.matrix)
        start = replace(cut_out(shortly_before, [box], (lead + 2) * radius), name=start.name)
        saved = game_to_bytes(SavedGame(start))
    left, top = cells.min(axis=0).tolist()
    return Origin(standing, saved, Birth(generation - start.generation, left, top, wechsler(cells)))
