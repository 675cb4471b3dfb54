"""Lists the objects that stand clear in a world. A large world is gone over a few plots at a time."""

from collections.abc import Iterator, Sequence

import numpy as np

from game.base.jobs import Task
from game.engines.choose import make_world
from game.judge.census import identify, unfolded
from game.judge.clusters import box_of, cells_of, points_of, shifted, sorted_points
from game.judge.objects import PeriodicObject, find_regions, list_frames
from game.judge.split import split
from game.life.cells import BLOCK_SHIFT, NO_CELLS, Cells, Edit
from game.life.geometry import Box
from game.life.matrix import INFINITE
from game.life.pattern import Pattern
from game.life.rules.rule import Rule
from game.modes.guide.sightings import APGCODE
from game.modes.guide.standing import Standing

PLOT_SHIFT = 7
# An object may reach this far out of its plot, and the cells twice as far out are run with it.
OVERHANG = 14
# For one look.
MOST_PLOTS, MOST_CELLS = 16, 2_000
MOST_GROWTH = 4
MOST_REMEMBERED = 4_096

Parts = list[tuple[str, PeriodicObject]]


def plots_of(cells: Cells) -> list[Box]:
    """Squares that cover the cells. One of them lies around the origin, where games begin."""
    half = 1 << PLOT_SHIFT - 1
    corners = np.unique(((cells.keys << BLOCK_SHIFT) + half) >> PLOT_SHIFT, axis=0).tolist()
    return [Box(x, y, 1, 1).in_cells(PLOT_SHIFT).moved(-half, -half) for y, x in corners]


def cut_out(pattern: Pattern, boxes: Sequence[Box], reach: int) -> Pattern:
    """Only the cells within reach of the boxes. What lies across a seam is laid out flat beside them."""
    cells, matrix = pattern.to_cells(), pattern.matrix
    if matrix.wraps:
        has_middle = matrix.box and min(matrix.width, matrix.height) > 2 * reach
        rim = cells.without(matrix.box.grown(-reach)) if matrix.box and has_middle else cells
        cells = cells.edited(Edit(write=cells_of(unfolded(points_of(rim, pattern.rule.fades), matrix)[0])))
    kept = NO_CELLS
    for box in boxes:
        kept = kept.edited(Edit(write=cells.within(box.grown(reach))))
    return Pattern(kept, pattern.rule, INFINITE if matrix.wraps else matrix, pattern.generation, pattern.name)


class Survey:
    """It remembers whose turn it is among the plots, and the shapes that it has named."""

    def __init__(self) -> None:
        self._turn = 0
        self._named: dict[tuple[Rule, bytes], Parts] = {}

    def next_plots(self, cells: Cells) -> tuple[list[Box], int]:
        """As many as make one quick look, and how many there are in all."""
        plots, population = plots_of(cells), 0
        chosen: list[Box] = []
        for turn in range(self._turn, self._turn + min(len(plots), MOST_PLOTS)):
            population += cells.within(plot := plots[turn % len(plots)]).population
            if chosen and population > MOST_CELLS:
                break
            chosen.append(plot)
        self._turn += len(chosen)
        return chosen, len(plots)

    def in_plots(
        self, pattern: Pattern, plots: list[Box], generations: int, task: Task
    ) -> Iterator[Standing]:
        """The cells beyond the plots are left out of account, so one may be about to be hit from there."""
        plots = [pattern.matrix.clip(plot) or plot for plot in plots]
        reaches = [plot.grown(OVERHANG) for plot in plots]
        return self.objects(cut_out(pattern, plots, 2 * OVERHANG), generations, task, reaches)

    def objects(
        self, pattern: Pattern, generations: int, task: Task, within: Sequence[Box] = ()
    ) -> Iterator[Standing]:
        """Those that repeat within so many generations, with nothing coming near."""
        frames = list_frames(make_world(pattern), generations, task, MOST_GROWTH)
        for group in find_regions(frames, pattern.rule).groups:
            task.check()
            for code, part in self._parts(group.example, pattern.rule):
                box = box_of(part.phases[0])
                for x, y in group.places.tolist():
                    if not within or any(room.covers(box.moved(x, y)) for room in within):
                        phases = tuple(shifted(phase, (x, y)) for phase in part.phases)
                        yield Standing(code, PeriodicObject(phases, part.shift), pattern.generation)

    def _parts(self, region: PeriodicObject, rule: Rule) -> Parts:
        key = rule, b"".join(sorted_points(phase).tobytes() for phase in region.phases)
        if key not in self._named:
            if len(self._named) >= MOST_REMEMBERED:
                self._named.clear()
            parts = ((identify(part, rule, 0).apgcode, part) for part in split(region, rule, 0))
            self._named[key] = [(code, part) for code, part in parts if APGCODE.fullmatch(code)]
        return self._named[key]
