"""The Challenge's playback, which speeds up so that long runs end soon, and the verdict after it."""

import math
from collections.abc import Callable
from functools import partial

from game.base.jobs import Job
from game.board.board import Board
from game.board.camera import WideningCamera
from game.commands import table as cmd
from game.commands.command import Group
from game.judge.verdict import Fate, Verdict
from game.life.geometry import Box
from game.life.layers import Layers
from game.life.saved_game import SavedGame
from game.modes.challenge.contest import (
    Challenge,
    Contest,
    Medal,
    earned,
    last_shown,
    medal_for,
    next_goal,
    prize,
)
from game.modes.challenge.organism import BOX, Organism, as_rle, famous_name, pattern_of
from game.render import inks
from game.render.style import Style
from game.scenes.census import CensusScene
from game.scenes.challenge.panel import (
    Column,
    draw_counter,
    draw_goals,
    draw_lifespan,
    draw_medal,
    halves,
    medal_color,
)
from game.sim.simulation import Simulation
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.frames import draw_page, draw_progress
from game.ui.hints import Hint, Hints
from game.ui.menu import Item, MenuScene
from game.ui.scene import Push, Replace, Scene
from game.ui.transitions import Bindings, Pop, Transition

# By whether a square lives now (4), a generation ago (2) and two ago (1). Change glows, and ash is cool.
GLOW = (
    inks.DEAD,
    inks.TRAIL[20],
    inks.TRAIL[8],
    inks.TRAIL[8],
    inks.AGE[4],
    inks.AGE[25],
    inks.AGE[13],
    inks.AGE[27],
)
# In seconds: a look at the first generation, and a look at the last.
OPENING, CLOSING = 0.6, 0.5
# How long a new medal is shown.
BANNER_SECONDS = 1.2
# Generations a second at first. The pace then grows by a factor of e in every SPEEDUP_SECONDS seconds.
FIRST_PACE = 5.0
SPEEDUP_SECONDS = 3.5
# Generations a second, while the ash goes on behind the result.
ASH_PACE = 8.0


class Run(Board):
    """An organism's run on the board, which both screens show."""

    mode: Challenge

    def __init__(self, context: Context, contest: Contest, organism: Organism) -> None:
        # A stored organism does not say which of its cells were fixed.
        mode = Challenge(contest._replace(fixed=frozenset()), context.options)
        sim = Simulation(SavedGame(pattern_of(organism)), context.options, blocking=context.blocking)
        self.widening = WideningCamera(sim, context, lambda metrics: halves(metrics)[0], BOX.grown(1))
        super().__init__(context, mode, sim, self.widening)
        self.contest, self.organism = contest, organism
        self.fame = famous_name(organism)
        self.verdict: Verdict | None = None
        self._judging = Job(partial(mode.outcome, tuple(organism)))

    def judged(self) -> Verdict | None:
        if self.verdict is None and self.context.finished(self._judging):
            self.verdict = self._judging.result()
        return self.verdict

    def approach(self, goal: int, dt: float) -> None:
        """Steps toward that generation without making the frame wait."""
        self.sim.play_to(goal)
        self.update(dt)

    def close(self) -> None:
        self._judging.stop()
        super().close()

    def frame_key(self) -> object:
        return self.sim.generation, self.view.key, self.verdict is None

    @property
    def style(self) -> Style:
        colors = self.context.palette.colors()
        return Style([colors[ink] for ink in GLOW])

    def layers(self, squares: Box, zoom: int) -> Layers:
        history = self.sim.history
        moments = (history.at(max(0, self.sim.generation - ago)) or history.now for ago in (2, 1, 0))
        older, old, now = (moment.world.window(squares, zoom).clip(0, 1) for moment in moments)
        return Layers(older | old << 1 | now << 2)

    def draw_page(self, canvas: Canvas) -> None:
        draw_page(canvas, self.mode.title(()), f"★ Famous: {self.fame}" if self.fame else "")
        self.draw(canvas)


class WatchingScene(Scene):
    name = "challenge_watching"
    groups = ("watching", "trying")

    def __init__(self, run: Run, ending: Callable[[Run, Verdict], Scene]) -> None:
        super().__init__(run.context)
        self.run, self.ending = run, ending
        self.seconds = -OPENING
        self.skipping = False
        self._at_end = 0.0
        self._won_at = -math.inf

    def bindings(self) -> Bindings:
        return {**super().bindings(), cmd.SKIP: self.skip, cmd.RETRY: Pop}

    def skip(self) -> Transition | None:
        self.skipping = True
        return self.update(0)

    def removed(self) -> None:
        self.run.close()

    def resized(self) -> None:
        self.run.camera.resized()

    def update(self, dt: float) -> Transition | None:
        run, goals = self.run, self.run.contest.goals
        verdict = run.judged()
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
        return (Hint(cmd.SKIP, "Skip to the verdict"), cmd.BACK)

    def state(self) -> dict[str, object]:
        return {"generation": self.run.sim.generation, "population": self.run.sim.population}

    def draw(self, canvas: Canvas) -> None:
        run, theme = self.run, canvas.theme
        now, goals = run.sim.generation, run.contest.goals
        run.draw_page(canvas)
        if self._shows_banner and (won := earned(goals, now)):
            self._draw_banner(canvas, won)
        column = Column(canvas, 13, 3)
        canvas.label("Generation", column.take(), theme.dim, "center")
        draw_lifespan(canvas, column.take(4), goals, now)
        column.gap()
        waiting = (self.seconds >= 0 and run.verdict is None) or self.skipping
        words = "The judge is looking ahead…" if waiting else f"Population {run.sim.population:,}"
        canvas.label(words, column.take(), theme.text, "center")
        column.gap()
        draw_goals(canvas, goals, now, column.take(4), theme.panel)
        column.gap()
        if medal := next_goal(goals, now):
            reached = max((goal for goal in goals.values() if goal <= now), default=0)
            share = (now - reached) / (goals[medal] - reached)
            draw_progress(canvas, column.take().inflate(0, -4 * canvas.scale), share)
            canvas.label(f"{goals[medal] - now:,} to {medal.value}", column.take(2), theme.text, "center")

    def _draw_banner(self, canvas: Canvas, medal: Medal) -> None:
        board, words = halves(canvas.metrics)[0], f"{medal.value.upper()}!"
        plate = canvas.rect(2 * len(words) + 8, 2.5, midtop=(board.centerx, board.top + canvas.line // 2))
        color, inside = medal_color(canvas, medal), plate.inflate(-2 * canvas.column, -canvas.line // 2)
        canvas.plate(plate, canvas.theme.panel, color, 2 * canvas.scale)
        draw_medal(canvas, medal, inside.move_to(width=inside.height), canvas.theme.panel)
        canvas.label(words, inside, color, "right", 2)


def copy_as_rle(context: Context, organism: Organism) -> None:
    context.system.copy(as_rle(organism))
    context.notify("Copied as RLE")


class EndingScene(MenuScene):
    """The verdict beside the ash, for a try and for a score that is watched again."""

    name = "challenge_ending"
    groups: tuple[Group, ...] = ("result", "organism", "menu")
    see_through = False

    def __init__(self, run: Run, verdict: Verdict) -> None:
        rows = [Item("Back to the scores", Pop), Item("Copy as RLE", self.copy_organism, hot="C")]
        super().__init__(run.context, "", rows)
        self.run, self.verdict = run, verdict
        self.medal = medal_for(run.contest, verdict)
        self.has_prize = self.medal is not None or verdict.fate is Fate.GROWS
        self._seconds = 0.0

    def bindings(self) -> Bindings:
        return {**super().bindings(), cmd.REMAINS: self.remains, cmd.COPY_ORGANISM: self.copy_organism}

    def entered(self) -> Transition | None:
        self.context.sound("medal" if self.has_prize else "verdict")
        return None

    def removed(self) -> None:
        self.run.close()

    def remains(self) -> Transition:
        return Push(CensusScene(self.context, self.verdict))

    def copy_organism(self) -> None:
        copy_as_rle(self.context, self.run.organism)

    def resized(self) -> None:
        self.run.camera.resized()

    def update(self, dt: float) -> None:
        self._seconds += dt
        self.run.approach(last_shown(self.verdict) + int(self._seconds * ASH_PACE), dt)

    def frame_key(self) -> object:
        return self.run.frame_key()

    @property
    def footnote(self) -> str:
        return self.verdict.reason

    def hints(self) -> Hints:
        return (cmd.CHOOSE, cmd.REMAINS, cmd.COPY_ORGANISM, cmd.BACK)

    def state(self) -> dict[str, object]:
        verdict = self.verdict
        return {
            "fate": verdict.fate.value,
            "lifespan": verdict.lifespan,
            "medal": self.medal and self.medal.value,
        }

    def draw(self, canvas: Canvas) -> None:
        run, verdict, theme = self.run, self.verdict, canvas.theme
        run.draw_page(canvas)
        column = Column(canvas, 13 + len(self.menu.rows), 3)
        canvas.label("Lifespan", column.take(), theme.dim, "center")
        if verdict.lifespan is None:
            draw_counter(canvas, column.take(3), "∞" if self.has_prize else "?", theme.good)
        else:
            draw_lifespan(canvas, column.take(3), run.contest.goals, verdict.lifespan)
        canvas.paragraph(f"It {verdict.outcome}.", column.take(2), theme.text, "center")
        column.gap()
        award, words = column.take(4), prize(run.contest, verdict)
        if self.has_prize:
            both = award.height + (len(words) + 2) * canvas.column
            award.inflate_ip(min(0, both - award.width), 0)
            sprite = award.move_to(width=award.height)
            draw_medal(canvas, self.medal, sprite, theme.panel)
            award.left, award.width = sprite.right, award.width - sprite.width
        canvas.label(words, award, theme.hot if self.has_prize else theme.dim, "center")
        column.gap()
        canvas.paragraph(self.footnote, column.take(3), theme.accent, "center")
        column.gap()
        rows = column.take(len(self.menu.rows)).inflate(-6 * canvas.column, 0)
        self.menu.draw(canvas, rows, self.click_row)
