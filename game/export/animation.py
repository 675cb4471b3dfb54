"""Plans an animation: its period, where it starts, how long it runs, and what the camera sees."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from itertools import count
from typing import NamedTuple

import numpy as np

from game.base.errors import InputError
from game.base.jobs import Task
from game.base.numbers import brief
from game.engines.world import World
from game.export.enlarger import Enlarger
from game.export.subject import (
    Subject,
    extent,
    in_matrix,
    roomy,
    snug,
    whole_matrix,
    zoom_to_fit,
)
from game.life.geometry import Box, Point
from game.life.layers import OLDEST_AGE
from game.life.saved_game import GENERATIONS_PER_COLOR, color_after
from game.render.lattice import span_of
from game.render.style import Inks

LONGEST_PERIOD = 2000
# The share of the progress bar that the search for a period takes.
SEARCH_SHARE = 0.5
# The search gives up after this many live cells, summed over its generations.
_MOST_WORK = 20_000_000
_CELLS_A_LEVEL = 25
_LARGEST_POPULATION = 1_000_000
_LARGEST_WATCHED_AREA = 1 << 20
FRAME_SIDE = 640
LARGEST_FRAME_SIDE = 1024
# With a cell size that the player chose.
LARGEST_CHOSEN_SIDE = 4096
USUAL_LENGTH = 120
# The frames of a huge pattern are slow to make and hardly compress.
HUGE_POPULATION = 500_000
HUGE_LENGTH = 30
# Room for what a gun fires.
_RANGE = 10


class Period(NamedTuple):
    generations: int
    shift: Point = (0, 0)
    # False if only the cells in a box come back, as with a gun, whose gliders fly out of it.
    whole: bool = True


def later(world: World, task: Task) -> World:
    following = world.advanced(1, task)
    task.check()
    return following


def find_period(start: World, selection: Box | None, task: Task) -> Period | None:
    """The period of the whole world, or failing that, of the selection or the box that the pattern is in."""
    environment = start.environment
    # Under chance or old age, the same cells need not have the same future.
    if start.population > _LARGEST_POPULATION or environment.has_chance or environment.old_age:
        return None
    watched = selection or start.bounds
    if watched and watched.area > _LARGEST_WATCHED_AREA:
        watched = None
    first = start.window(watched) if watched else None
    changed, returns = False, []
    for age, world in _future(start, task):
        shift = None if age % start.rule.phases else _shift(start, world)
        if shift is not None and not ((selection or environment.in_force) and any(shift)):
            return Period(age, shift)
        if watched and first is not None:
            same = np.array_equal(world.window(watched), first)
            changed |= not same
            if same and changed:
                returns.append(age)
    return _steady(returns, start.rule.phases)


def _future(world: World, task: Task) -> Iterator[tuple[int, World]]:
    # Measuring a world takes time by its cells, or by the depth of its quadtree if they are far apart.
    depth = max(world.bounds.width, world.bounds.height).bit_length() if world.bounds else 0
    work = 0
    for age in range(1, LONGEST_PERIOD + 1):
        world = later(world, task)
        yield age, world
        work += max(world.population, _CELLS_A_LEVEL * depth**2)
        task.progress = SEARCH_SHARE * max(age / LONGEST_PERIOD, work / _MOST_WORK)
        if work > _MOST_WORK or not world.population:
            return


def _shift(start: World, world: World) -> Point | None:
    """How far the live cells have moved, if nothing else about them has changed."""
    old, new = start.bounds, world.bounds
    if old is None or new is None:
        return (0, 0) if old == new else None
    if (world.population, new.width, new.height) != (start.population, old.width, old.height):
        return None
    dx, dy = new.left - old.left, new.top - old.top
    if old.area <= _LARGEST_WATCHED_AREA and start.rule.states == 2:
        same = np.array_equal(start.window(old), world.window(new))
    else:
        same = start.rule.alive(start.cells()).moved(dx, dy) == start.rule.alive(world.cells())
    return (dx, dy) if same else None


def _steady(returns: list[int], phases: int) -> Period | None:
    """The least interval at which a box came back three times running."""
    steady = (age for age in returns if age % phases == 0 and {2 * age, 3 * age} <= set(returns))
    return next((Period(age, whole=False) for age in steady), None)


class Animation(NamedTuple):
    """Over its whole length the camera moves by `shift` cells."""

    start: Subject
    length: int
    box: Box
    loops: bool
    shift: Point = (0, 0)

    @property
    def zoom(self) -> int:
        span = span_of(self.box, self.start.hexagonal)
        return 0 if self.start.cell_size else zoom_to_fit(span, LARGEST_FRAME_SIDE)

    def enlarger(self) -> Enlarger:
        """Raises InputError if the chosen cell size makes the frames too large."""
        span = span_of(self.box, self.start.hexagonal)
        side = max(span.width, span.height)
        if side * self.start.cell_size > LARGEST_CHOSEN_SIDE:
            fitting = LARGEST_CHOSEN_SIDE // side
            advice = (
                f"Choose a cell size of {fitting} or less" if fitting else "Leave the cell size automatic"
            )
            raise InputError(
                f"The GIF is {brief(side)} cells across, and the limit is {LARGEST_CHOSEN_SIDE:,} pixels. "
                f"{advice}."
            )
        return self.start.enlarger(self.box.in_squares(self.zoom), FRAME_SIDE)

    def frames(self, task: Task) -> Iterator[Inks]:
        enlarger = self.enlarger()
        for age, subject in zip(range(self.length), self._subjects(task), strict=False):
            task.progress = SEARCH_SHARE + (1 - SEARCH_SHARE) * age / self.length
            yield self._pixels(enlarger, subject, age)

    def settled(self, task: Task) -> Animation | None:
        """The same loop from a later period, by when colors, trails and glider streams repeat too."""
        animation, enlarger = self, self.enlarger()
        for _ in range(3 + OLDEST_AGE // self.length):
            end = next(subject for age, subject in enumerate(animation._subjects(task)) if age == self.length)
            first = animation._pixels(enlarger, animation.start, 0)
            if np.array_equal(first, animation._pixels(enlarger, end, self.length)):
                return animation
            animation = animation._replace(start=end, box=animation.box.moved(*self.shift))
        return None

    def _subjects(self, task: Task) -> Iterator[Subject]:
        view = None if self.zoom else self.box.union(self.box.moved(*self.shift)).grown(1)
        if view and self.start.hexagonal:
            view = view.grown(view.height // 2 + 1)
        return generations_of(self.start, task, self.start.look.auto, view)

    def _pixels(self, enlarger: Enlarger, subject: Subject, age: int) -> Inks:
        """The camera glides by pixels, not by cells, so that a spaceship does not jerk."""
        lattice, squares = enlarger.lattice, self.box.in_squares(self.zoom)
        start = lattice.corner_of(squares[:2])
        end = lattice.corner_of(squares.moved(*self.shift)[:2])
        dx, dy = ((((to - at) * age) // self.length) >> self.zoom for at, to in zip(start, end, strict=True))
        return subject.pixels(enlarger, lattice.pixels_of(squares).moved(dx, dy), self.zoom)


def generations_of(subject: Subject, task: Task, auto: bool, view: Box | None = None) -> Iterator[Subject]:
    """The subject, and then each later generation. With `auto` the birth color moves on as in play."""
    for age in count():
        yield subject
        color = color_after(subject.look.color, age // GENERATIONS_PER_COLOR if auto else 0)
        subject = subject._replace(moment=subject.moment.then(later(subject.moment.world, task), color, view))


def plan_animation(subject: Subject, task: Task, length: int | None = None) -> Animation:
    """One period if there is one and no length is asked for."""
    world = subject.moment.world
    period = None if length else find_period(world, subject.selection, task)
    if period and (loop := _loop(subject, period, task)):
        return loop
    length = length or (USUAL_LENGTH if world.population < HUGE_POPULATION else HUGE_LENGTH)
    box = subject.selection or whole_matrix(world)
    box = box or in_matrix(world, _covered(subject, length, (0, 0), task))
    return Animation(subject, length, box, loops=False)


def _loop(subject: Subject, period: Period, task: Task) -> Animation | None:
    world = subject.moment.world
    if subject.selection:
        box = subject.selection
    elif period.whole:
        box = _covered(subject, period.generations, period.shift, task)
    else:
        box = extent(world).grown(_RANGE)
    if not any(period.shift):
        box = in_matrix(world, box)
    animation = Animation(subject, period.generations, box, True, period.shift)
    # Zoomed out there are no colors to settle. A spaceship may reach the matrix's edge before its own do.
    settled = None if animation.zoom else animation.settled(task)
    return settled or (animation if period.whole else None)


def _covered(subject: Subject, length: int, shift: Point, task: Task) -> Box:
    """All that the pattern covers in that time, as the moving camera sees it."""
    world = subject.moment.world
    boxes = [snug(world, extent(world))]
    if max(boxes[0].width, boxes[0].height) > 40 * length * world.rule.radius:
        # It cannot outgrow the margin, so a huge pattern is spared a second run.
        return roomy(boxes[0])
    for age in range(1, length):
        world = later(world, task)
        if world.bounds:
            boxes.append(
                snug(world, world.bounds).moved(-(shift[0] * age // length), -(shift[1] * age // length))
            )
    return roomy(reduce(Box.union, boxes))
