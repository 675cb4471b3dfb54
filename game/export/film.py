"""Plans an animation: where it starts, how long it runs, and what the camera sees."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

import numpy as np

from game.base.jobs import Task
from game.export.framing import extent, in_matrix, roomy, whole_matrix, zoom_to_fit
from game.export.period import SEARCH_SHARE, Period, find_period, later
from game.export.raster import enlarged, scale_to_fit
from game.export.subject import Subject
from game.life.geometry import Box, Point
from game.life.layers import OLDEST_AGE
from game.life.saved_game import GENERATIONS_PER_COLOR, color_after
from game.render.style import Inks

USUAL_SIDE = 640
LARGEST_SIDE = 1024
USUAL_LENGTH = 120
# The frames of a huge pattern are slow to make and hardly compress.
HUGE_POPULATION = 500_000
HUGE_LENGTH = 30
# Room for what a gun fires.
_RANGE = 10


class Film(NamedTuple):
    """Over its whole length the camera moves by `shift` cells."""

    start: Subject
    length: int
    box: Box
    loops: bool
    shift: Point = (0, 0)

    @property
    def zoom(self) -> int:
        return zoom_to_fit(self.box, LARGEST_SIDE)

    def frames(self, task: Task) -> Iterator[Inks]:
        for age, subject in zip(range(self.length), self._subjects(task), strict=False):
            task.progress = SEARCH_SHARE + (1 - SEARCH_SHARE) * age / self.length
            yield self._pixels(subject, age)

    def settled(self, task: Task) -> Film | None:
        """The same loop from a later period, by when colors, trails and glider streams repeat too."""
        film = self
        for _ in range(3 + OLDEST_AGE // self.length):
            end = next(subject for age, subject in enumerate(film._subjects(task)) if age == self.length)
            if np.array_equal(film._pixels(film.start, 0), film._pixels(end, self.length)):
                return film
            film = film._replace(start=end, box=film.box.moved(*self.shift))
        return None

    def _subjects(self, task: Task) -> Iterator[Subject]:
        subject, look = self.start, self.start.look
        view = None if self.zoom else self.box.union(self.box.moved(*self.shift)).grown(1)
        age = 0
        while True:
            yield subject
            color = color_after(look.color, age // GENERATIONS_PER_COLOR if look.auto else 0)
            world = later(subject.moment.world, task)
            subject = subject._replace(moment=subject.moment.then(world, color, view))
            age += 1

    def _pixels(self, subject: Subject, age: int) -> Inks:
        """The camera glides by pixels, not by cells, so that a spaceship does not jerk."""
        squares = self.box.in_squares(self.zoom)
        scale = scale_to_fit(squares, USUAL_SIDE)
        travel = (((cells * age * scale) // self.length) >> self.zoom for cells in self.shift)
        (dx, left), (dy, top) = (divmod(pixels, scale) for pixels in travel)
        seen = Box(squares.left + dx, squares.top + dy, squares.width + 1, squares.height + 1)
        pixels = enlarged(subject.inks(seen, self.zoom), scale)
        return pixels[top : top + squares.height * scale, left : left + squares.width * scale]


def plan_film(subject: Subject, task: Task, length: int | None = None) -> Film:
    """One period if there is one and no length is asked for."""
    world = subject.moment.world
    period = None if length else find_period(world, subject.selection, task)
    if period and (loop := _loop(subject, period, task)):
        return loop
    length = length or (USUAL_LENGTH if world.population < HUGE_POPULATION else HUGE_LENGTH)
    box = subject.selection or whole_matrix(world) or in_matrix(world, _swept(subject, length, (0, 0), task))
    return Film(subject, length, box, loops=False)


def _loop(subject: Subject, period: Period, task: Task) -> Film | None:
    world = subject.moment.world
    if subject.selection:
        box = subject.selection
    elif period.whole:
        box = _swept(subject, period.generations, period.shift, task)
    else:
        box = extent(world).grown(_RANGE)
    if not any(period.shift):
        box = in_matrix(world, box)
    film = Film(subject, period.generations, box, True, period.shift)
    # Zoomed out there are no colors to settle. A spaceship may reach the matrix's edge before its own do.
    settled = None if film.zoom else film.settled(task)
    return settled or (film if period.whole else None)


def _swept(subject: Subject, length: int, shift: Point, task: Task) -> Box:
    """All that the pattern covers in that time, as the moving camera sees it."""
    world = subject.moment.world
    boxes = [extent(world)]
    if max(boxes[0].width, boxes[0].height) > 40 * length * world.rule.radius:
        # It cannot outgrow the margin, so a huge pattern is spared a second run.
        return roomy(boxes[0])
    for age in range(1, length):
        world = later(world, task)
        if world.bounds:
            boxes.append(world.bounds.moved(-(shift[0] * age // length), -(shift[1] * age // length)))
    return roomy(reduce(Box.union, boxes))
