"""An organism's run: stepped and judged on workers, in a view that widens with it."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

import numpy as np

from game.base.jobs import Job, Task
from game.engines.choose import make_world
from game.engines.world import World
from game.judge.judge import judge
from game.judge.verdict import Verdict
from game.life.geometry import Box
from game.modes.challenge.contest import Contest
from game.modes.challenge.famous import famous_name
from game.modes.challenge.medals import earned
from game.modes.challenge.organism import BOX, Organism, pattern_of
from game.render import inks
from game.render.color import RGB
from game.scenes.challenge.layout import halves
from game.scenes.challenge.medal_art import medal_color
from game.sim.action import action_box
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.viewport import Viewport
from game.ui.widgets.frames import draw_page

# The most seconds that a frame waits for a step.
FRAME_BUDGET = 0.008
# The view is framed again whenever the generation has grown by this share, and eases there at this rate.
REFRAMING = 0.05
EASING = 4.0
# By whether a square lives now (4), a generation ago (2) and two ago (1). Change glows, and ash is cool.
GLOW = np.array(
    [
        inks.DEAD,
        inks.TRAIL[20],
        inks.TRAIL[8],
        inks.TRAIL[8],
        inks.AGE[4],
        inks.AGE[25],
        inks.AGE[13],
        inks.AGE[27],
    ],
    np.uint8,
)


class Step(NamedTuple):
    # Two generations ago, one ago, and now.
    worlds: tuple[World, ...]
    action: Box | None


def _step(worlds: tuple[World, ...], goal: int, reframe: bool, task: Task) -> Step:
    while (left := goal - worlds[-1].generation) > 0:
        worlds = *worlds[1:], worlds[-1].advanced(max(1, left - 2), task)
        task.check()
    return Step(worlds, action_box(worlds[-1]) if reframe else None)


class Run:
    """One life on the screen. It goes on behind the result, and is drawn by both scenes."""

    def __init__(self, context: Context, contest: Contest, organism: Organism) -> None:
        self.context, self.contest, self.organism = context, contest, organism
        self.fame = famous_name(organism)
        self.verdict: Verdict | None = None
        pattern = pattern_of(organism)
        self._worlds: tuple[World, ...] = (make_world(pattern, context.options),) * 3
        self._judging = Job(partial(judge, pattern, options=context.options))
        self._stepping: Job[Step] | None = None
        self._target = BOX.grown(1)
        self._edges = np.array(
            [self._target.left, self._target.top, self._target.right, self._target.bottom], float
        )
        self._framed_at = 0

    @property
    def world(self) -> World:
        return self._worlds[-1]

    def judged(self) -> Verdict | None:
        if self.verdict is None and self.context.finished(self._judging):
            self.verdict = self._judging.result()
        return self.verdict

    def approach(self, goal: int, dt: float, follow: bool = True) -> None:
        """Steps toward that generation without making the frame wait."""
        if self._stepping is None and goal > self.world.generation:
            reframe = follow and goal > self._framed_at * (1 + REFRAMING)
            self._framed_at = goal if reframe else self._framed_at
            self._stepping = Job(partial(_step, self._worlds, goal, reframe))
        if self._stepping and self.context.finished(self._stepping, FRAME_BUDGET):
            job, self._stepping = self._stepping, None
            self._worlds, action = job.result()
            if action:
                self._target = self._target.union(action.grown(3 + max(action.width, action.height) // 16))
        target = self._target
        self._edges += (np.array([target.left, target.top, target.right, target.bottom]) - self._edges) * min(
            1, EASING * dt
        )

    def arrive(self) -> None:
        """Ends the view's easing."""
        self.approach(0, 1 / EASING)

    def stop(self) -> None:
        for job in (self._judging, self._stepping):
            if job:
                job.stop()
        self._stepping = None

    @property
    def _framed(self) -> Box:
        left, top, right, bottom = np.rint(self._edges).astype(int).tolist()
        return Box(left, top, right - left, bottom - top)

    def frame_key(self) -> object:
        return self.world.generation, self._framed, self.verdict is None

    def draw(self, canvas: Canvas) -> None:
        """The page, and the board in it."""
        fame = f"★ Famous: {self.fame}" if self.fame else ""
        draw_page(canvas, f"The Challenge: {self.contest.title}", fame)
        view, colors = Viewport(halves(canvas.metrics)[0]), self.context.palette.colors(0)
        view.frame(self._framed)
        squares = view.squares
        lives = [
            (world.window(squares, view.zoom) != 0).view(np.uint8) << age
            for age, world in enumerate(self._worlds)
        ]
        with canvas.clipped(view.area):
            corner = view.corner_of((squares.left, squares.top))
            canvas.parted_cells(GLOW.take(lives[0] | lives[1] | lives[2]), colors, corner, view.size)

    def color(self, lifespan: int) -> RGB:
        """That of the best medal so far."""
        medal = earned(self.contest.goals, lifespan)
        return medal_color(self.context, medal) if medal else self.context.palette.theme.text
