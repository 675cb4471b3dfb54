"""The organism lives, while a counter climbs ever faster to its lifespan."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from pygame import Rect

from game.judge.verdict import Verdict
from game.modes.challenge.medals import Medal, earned, next_goal
from game.modes.challenge.result import last_shown
from game.scenes.challenge.layout import Column, draw_counter, halves
from game.scenes.challenge.medal_art import draw_goals, draw_medal, medal_color
from game.scenes.challenge.run import Run
from game.ui.canvas import Canvas
from game.ui.scene import Scene
from game.ui.transitions import Pop, Replace, Transition
from game.ui.widgets.frames import draw_progress
from game.ui.widgets.hints import Hint

# In seconds: a look at the first generation, and a look at the last.
OPENING, CLOSING = 0.6, 0.5
# How long a new medal is cheered.
CHEERING = 1.2
# Generations a second at first. The pace then grows by a factor of e in every QUICKENING seconds.
FIRST_PACE = 5.0
QUICKENING = 3.5


class WatchingScene(Scene):
    name = "challenge_watching"
    contexts: tuple[str, ...] = ("watching", "trying")

    def __init__(self, run: Run, ending: Callable[[Run, Verdict], Scene]) -> None:
        super().__init__(run.context)
        self.run, self.ending = run, ending
        self.seconds = -OPENING
        self.skipping = False
        self._at_end = 0.0
        self._won_at = -math.inf

    def skip(self) -> Transition | None:
        self.skipping = True
        return self.update(0)

    def retry(self) -> Transition:
        return Pop()

    def removed(self) -> None:
        self.run.stop()

    def update(self, dt: float) -> Transition | None:
        run, goals = self.run, self.run.contest.goals
        verdict = run.judged()
        if verdict is None:
            self.seconds = min(self.seconds + dt, 0)
            return None
        last, medal = last_shown(verdict), earned(goals, run.world.generation)
        self.seconds += dt
        climbed = FIRST_PACE * QUICKENING * math.expm1(min(self.seconds / QUICKENING, 30))
        run.approach(last if self.skipping else min(int(climbed), last), dt)
        if earned(goals, run.world.generation) is not medal and not self.skipping:
            self.context.sound("medal")
            self._won_at = self.seconds
        if run.world.generation >= last:
            self._at_end += dt
            if self.skipping or self._at_end >= CLOSING + (0 if last else OPENING):
                run.arrive()
                return Replace(self.ending(run, verdict))
        return None

    @property
    def _cheering(self) -> bool:
        return self.seconds - self._won_at < CHEERING

    def frame_key(self) -> object:
        return self.run.frame_key(), self.seconds >= 0, self._cheering

    def hints(self) -> Sequence[str | Hint]:
        return (Hint("skip", "Skip to the verdict"), "back")

    def state(self) -> dict[str, object]:
        return {"generation": self.run.world.generation, "population": self.run.world.population}

    def draw(self, canvas: Canvas) -> None:
        run, theme = self.run, canvas.theme
        now, goals = run.world.generation, run.contest.goals
        run.draw(canvas)
        if self._cheering and (won := earned(goals, now)):
            self._draw_cheer(canvas, won)
        column = Column(canvas, halves(canvas.metrics)[1], 13, 3)
        canvas.label("Generation", column.take(), theme.dim, "center")
        draw_counter(canvas, column.take(4), f"{now:,}", run.color(now))
        column.gap()
        waiting = (self.seconds >= 0 and run.verdict is None) or self.skipping
        words = "The judge is looking ahead…" if waiting else f"Population {run.world.population:,}"
        canvas.label(words, column.take(), theme.text, "center")
        column.gap()
        draw_goals(canvas, self.context, goals, now, column.take(4), theme.panel)
        column.gap()
        if medal := next_goal(goals, now):
            reached = max((goal for goal in goals.values() if goal <= now), default=0)
            draw_progress(
                canvas,
                column.take().inflate(0, -4 * canvas.scale),
                (now - reached) / (goals[medal] - reached),
            )
            canvas.label(f"{goals[medal] - now:,} to {medal.value}", column.take(2), theme.text, "center")

    def _draw_cheer(self, canvas: Canvas, medal: Medal) -> None:
        board, words = halves(canvas.metrics)[0], f"{medal.value.upper()}!"
        plate = Rect(0, 0, (2 * len(words) + 8) * canvas.column, 5 * canvas.line // 2)
        plate.midtop = board.centerx, board.top + canvas.line // 2
        color, inside = medal_color(self.context, medal), plate.inflate(-2 * canvas.column, -canvas.line // 2)
        canvas.fill(plate, canvas.theme.panel)
        canvas.outline(plate, color, 2 * canvas.scale)
        draw_medal(
            canvas, self.context, medal, Rect(inside.topleft, (inside.height,) * 2), canvas.theme.panel
        )
        canvas.label(words, inside, color, "right", 2)
