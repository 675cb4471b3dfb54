"""An organism's run on the board, which the playback and the verdict both show."""

from functools import partial

from pygame import Rect

from game.base.jobs import Job
from game.board.board import Board
from game.board.camera import WideningCamera
from game.judge.verdict import Verdict
from game.life.geometry import Box
from game.life.layers import Layers
from game.life.saved_game import SavedGame
from game.modes.challenge.contest import Challenge, Contest
from game.modes.challenge.organism import BOX, Organism, famous_name, pattern_of
from game.modes.guide.sightings import Where
from game.render import inks
from game.render.color import mix, standing_out
from game.render.style import Style
from game.scenes.challenge.box import draw_portrait
from game.scenes.challenge.panel import board_and_strip
from game.scenes.challenge.visit import Visit
from game.scenes.guide.watcher import Watcher
from game.sim.simulation import Simulation
from game.ui.canvas import Canvas
from game.ui.frames import draw_page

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
# At the verdict the ash is all there is to see, so it is bright: green if still, and yellow if it moves.
# These take the place of the last four.
ASH = (inks.YELLOW, inks.YELLOW, inks.YELLOW, inks.GREEN)
# Its cells are a few pixels wide, so they need more contrast than text does.
ASH_CONTRAST = 7.0


class Run(Board):
    mode: Challenge

    def __init__(self, visit: Visit, contest: Contest, organism: Organism, best: int) -> None:
        context = visit.context
        # A stored organism does not say which of its cells were fixed.
        mode = Challenge(contest._replace(fixed=frozenset()), context.options)
        sim = Simulation(SavedGame(pattern_of(organism)), context.options, blocking=context.blocking)
        self.widening = WideningCamera(
            sim, context, lambda metrics: board_and_strip(metrics)[0], BOX.grown(1)
        )
        super().__init__(context, mode, sim, self.widening)
        self.overlays.append(Watcher(self, Where.CHALLENGE))
        self.visit, self.contest, self.organism = visit, contest, organism
        # The longest life in the contest's table, or 0.
        self.best = best
        self.ended = False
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
        return super().frame_key(), self.verdict is None, self.visit.revision

    @property
    def style(self) -> Style:
        colors = self.context.palette.colors()
        shown = [colors[ink] for ink in GLOW]
        if self.ended:
            shown[-len(ASH) :] = (standing_out(colors[ink], shown[0], ASH_CONTRAST) for ink in ASH)
        # The palette's other inks stay, since the grid lines are a shade of its white.
        return Style([*shown, *colors[len(GLOW) :]])

    def layers(self, squares: Box, zoom: int) -> Layers:
        history = self.sim.history
        moments = (history.at(max(0, self.sim.generation - ago)) or history.now for ago in (2, 1, 0))
        older, old, now = (moment.world.window(squares, zoom).clip(0, 1) for moment in moments)
        return Layers(older | old << 1 | now << 2)

    def draw_page(self, canvas: Canvas, idle: Organism = frozenset(), grid: bool = False) -> Rect:
        """The cells, and below them those that it began with. Gives the room beside those."""
        notes = [f"Famous: {self.fame}"] if self.fame else []
        notes += self.visit.marks(self.contest, self.best)
        draw_page(canvas, self.mode.title(()), "   ".join(notes))
        self.draw(canvas, grid)
        self.draw_overlays(canvas)
        strip = board_and_strip(canvas.metrics)[1]
        canvas.fill(strip, mix(canvas.theme.ground, canvas.theme.panel, 0.5))
        room = canvas.grown(strip, -4)
        portrait = room.move_to(width=room.height)
        draw_portrait(canvas, portrait, self.organism, self.contest.fixed, idle)
        left = portrait.right + canvas.column
        return room.move_to(left=left, width=room.right - left)
