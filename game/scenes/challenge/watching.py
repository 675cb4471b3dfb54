"""The Challenge's playback, which speeds up so that long runs end soon. It can be paused and stepped."""

import math
from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.commands import table as cmd
from game.judge.verdict import Verdict
from game.modes.challenge.contest import Medal, earned, last_shown, next_goal
from game.render.color import mix
from game.scenes.challenge.panel import Column, draw_goals, draw_lifespan, draw_medal, halves, medal_color
from game.scenes.challenge.run import Run
from game.scenes.guide.watcher import open_guide
from game.ui.canvas import Canvas
from game.ui.frames import draw_button, draw_progress, slots
from game.ui.hints import Hint, Hints
from game.ui.scene import Replace, Scene
from game.ui.transitions import Bindings, Perform, Pop, Transition

# In seconds: a look at the first generation, and a look at the last.
OPENING, CLOSING = 0.6, 0.5
# How long a new medal is shown.
BANNER_SECONDS = 1.2
# Generations a second at first. The pace then grows by a factor of e in every SPEEDUP_SECONDS seconds.
FIRST_PACE = 5.0
SPEEDUP_SECONDS = 3.5


class WatchingScene(Scene):
    name = "challenge_watching"
    groups = ("watching", "trying", "collecting")

    def __init__(self, run: Run, ending: Callable[[Run, Verdict], Scene]) -> None:
        super().__init__(run.context)
        self.run, self.ending = run, ending
        self.seconds = -OPENING
        self.skipping = self.paused = False
        self._at_end = 0.0
        self._won_at = -math.inf

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            cmd.SKIP: self.skip,
            cmd.RETRY: Pop,
            cmd.FIELD_GUIDE: lambda: open_guide(self.run),
            cmd.PAUSE_RUN: self.pause,
            cmd.STEP_RUN: lambda: self.step(1),
            cmd.REWIND_RUN: lambda: self.step(-1),
        }

    def skip(self) -> Transition | None:
        self.skipping, self.paused = True, False
        return self.update(0)

    def pause(self) -> None:
        if self.paused:
            self.paused = False
            self.context.sound("toggle")
        else:
            self.step(0)

    def step(self, generations: int) -> None:
        """Pauses, and sets the clock so that the run would go on at the pace that it has there."""
        sim, verdict = self.run.sim, self.run.judged()
        wanted = sim.goal + generations
        goal = min(max(wanted, 0), last_shown(verdict) if verdict else 0)
        sim.go_to(goal)
        self.seconds = SPEEDUP_SECONDS * math.log1p(goal / (FIRST_PACE * SPEEDUP_SECONDS))
        self.paused, self.skipping, self._at_end, self._won_at = True, False, 0.0, -math.inf
        self.context.sound("move")
        if wanted < goal:
            self.context.notify("This is the start")
        elif wanted > goal and verdict:
            key = self.context.key_for(cmd.SKIP)
            self.context.notify(f"This is the end of the run. {key} shows the verdict")

    def removed(self) -> None:
        self.run.close()

    def resized(self) -> None:
        self.run.camera.resized()

    def update(self, dt: float) -> Transition | None:
        run, goals = self.run, self.run.visit.goals(self.run.contest)
        verdict = run.judged()
        if self.paused:
            run.sim.catch_up()
            run.update(dt)
            return None
        if verdict is None:
            self.seconds = min(self.seconds + dt, 0)
            return None
        last, medal = last_shown(verdict), earned(goals, run.sim.generation)
        self.seconds += dt
        climbed = FIRST_PACE * SPEEDUP_SECONDS * math.expm1(min(self.seconds / SPEEDUP_SECONDS, 30))
        run.approach(last if self.skipping else min(int(climbed), last), dt)
        if earned(goals, run.sim.generation) is not medal and not self.skipping:
            self.context.sound("medal")
            self._won_at = self.seconds
        if run.sim.generation >= last:
            self._at_end += dt
            if self.skipping or self._at_end >= CLOSING + (0 if last else OPENING):
                run.widening.stop()
                return Replace(self.ending(run, verdict))
        return None

    @property
    def _shows_banner(self) -> bool:
        return self.seconds - self._won_at < BANNER_SECONDS

    def frame_key(self) -> object:
        return self.run.frame_key(), self.seconds >= 0, self._shows_banner

    def hints(self) -> Hints:
        pause = Hint(cmd.PAUSE_RUN, "Play" if self.paused else "Pause")
        skip = Hint(cmd.SKIP, "Skip to the verdict", "Space or Enter")
        return (pause, skip, Hint(cmd.STEP_RUN, "Step", "←→"), cmd.BACK)

    def state(self) -> dict[str, object]:
        sim = self.run.sim
        return {"generation": sim.generation, "population": sim.population, "paused": self.paused}

    def draw(self, canvas: Canvas) -> None:
        run, theme = self.run, canvas.theme
        now, goals = run.sim.generation, run.visit.goals(run.contest)
        self._draw_buttons(canvas, run.draw_page(canvas, grid=self.paused))
        if self._shows_banner and (won := earned(goals, now)):
            self._draw_banner(canvas, won)
        column = Column(canvas, 14, 3)
        canvas.label(
            "Paused at generation" if self.paused else "Generation", column.take(), theme.dim, "center"
        )
        draw_lifespan(canvas, column.take(4), goals, now)
        column.gap()
        waiting = (self.seconds >= 0 and run.verdict is None) or self.skipping
        words = "The judge is looking ahead…" if waiting else f"Population {run.sim.population:,}"
        canvas.label(words, column.take(), theme.text, "center")
        column.gap()
        draw_goals(canvas, goals, now, column.take(4), theme.panel)
        column.gap()
        bar, to_medal, to_best = column.take(), column.take(2), column.take()
        if medal := next_goal(goals, now):
            reached = max((goal for goal in goals.values() if goal <= now), default=0)
            share = (now - reached) / (goals[medal] - reached)
            draw_progress(canvas, bar.inflate(0, -4 * canvas.scale), share)
            canvas.label(f"{goals[medal] - now:,} to {medal.value}", to_medal, theme.text, "center")
        if run.best:
            color = theme.good if now > run.best else theme.accent
            canvas.label(_against_best(run.best, now), to_best, color, "center")

    def _draw_buttons(self, canvas: Canvas, room: Rect) -> None:
        """They name their keys, since Space skips here and pauses in many other programs."""
        theme = canvas.theme
        pause = "► Play" if self.paused else "‖ Pause"
        buttons = {
            cmd.PAUSE_RUN: f"{pause} ({self.context.key_for(cmd.PAUSE_RUN)})",
            cmd.SKIP: f"Skip ({self.context.key_for(cmd.SKIP) if self.context.using_pad else 'Space'})",
            cmd.REWIND_RUN: "← Rewind",
            cmd.STEP_RUN: "Step →",
        }
        block = canvas.rect(36, 4.5, center=room.center).clip(room)
        for slot, (command, words) in zip(slots(block, 2, 2), buttons.items(), strict=True):
            face = mix(theme.panel, theme.good, 0.5) if command is cmd.PAUSE_RUN else None
            draw_button(canvas, canvas.grown(slot, -2), words, partial(Perform, command), color=face)

    def _draw_banner(self, canvas: Canvas, medal: Medal) -> None:
        board, words = halves(canvas.metrics)[0], f"{medal.value.upper()}!"
        plate = canvas.rect(2 * len(words) + 8, 2.5, midtop=(board.centerx, board.top + canvas.line // 2))
        color, inside = medal_color(canvas, medal), plate.inflate(-2 * canvas.column, -canvas.line // 2)
        canvas.plate(plate, canvas.theme.panel, color, 2 * canvas.scale)
        draw_medal(canvas, medal, inside.move_to(width=inside.height), canvas.theme.panel)
        canvas.label(words, inside, color, "right", 2)


def _against_best(best: int, generation: int) -> str:
    if generation == best:
        return "Level with the best score"
    return f"{abs(best - generation):,} {'to' if generation < best else 'past'} the best score"
