"""The overlays that show a game's time: the timeline, a jump's progress, later edits and the graph."""

from collections.abc import Sequence

import numpy as np
from pygame import Rect

from game.base.numbers import brief
from game.board.board import Board, Overlay
from game.commands import table as cmd
from game.life.cells import States
from game.render.color import mix
from game.sim.history import Sample
from game.ui.canvas import Canvas, Pointer
from game.ui.dialogs import QUIET_SECONDS, draw_progress_panel
from game.ui.frames import draw_backing, text_line

# When a key has brought the timeline up, it stays this many seconds.
LINGER = 3.0
# The room for the generation at each end of the timeline.
LABEL_COLUMNS = 9
# What the timeline leaves of the status line: the generation at its left, and the tag at its right.
STATUS_COLUMNS = 16, 10
GRAPH_COLUMNS, GRAPH_LINES = 28, 5
# A young game's curve grows across the graph, instead of filling it from the first generation.
LEAST_SPAN = 100
# The graph's inks.
GROUND, FILL, CURVE = range(3)


class TimelineBar(Overlay):
    """A bar from the start to the latest generation, with a playhead that can be dragged.

    It never covers cells. Pinned, it has a line of its own; brought up by a key, it borrows the status line.
    """

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._pinned = False
        self._until = -1.0
        self._dragging = False

    @property
    def shown(self) -> bool:
        return self._pinned or self._dragging or self.board.context.clock < self._until

    @property
    def on_status_line(self) -> bool:
        return self.shown and not self._pinned

    def pin(self, pinned: bool) -> None:
        self._pinned, self._until, self._dragging = pinned, -1.0, False
        self.board.camera.headroom = int(pinned)
        self.board.camera.resized()

    def seek(self, generation: int, tolerance: int) -> None:
        """Goes there, or as near as the tolerance allows if that saves computing."""
        sim = self.board.sim
        timeline = sim.history.timeline
        goal = min(max(generation, timeline.start), timeline.end)
        handy = sim.history.nearest(goal).generation
        sim.go_to(handy if goal - handy <= tolerance and goal < timeline.end else goal)
        self._until = self.board.context.clock + LINGER

    @property
    def plate(self) -> Rect:
        metrics, area = self.board.context.metrics, self.board.view.area
        if self._pinned:
            return area.move_to(height=metrics.line, bottom=area.top)
        left, right = (columns * metrics.column for columns in STATUS_COLUMNS)
        return metrics.top_bar.move_to(left=left, width=metrics.width - left - right)

    @property
    def track(self) -> Rect:
        column = self.board.context.metrics.column
        return self.plate.inflate(-2 * (LABEL_COLUMNS + 1) * column, column - self.plate.height)

    def pointer(self, event: Pointer) -> bool:
        on_plate = self.shown and self.plate.collidepoint(event.position)
        if event.kind == "wheel" and on_plate:
            self.seek(self.board.sim.goal + event.delta[1], 0)
            return True
        if event.kind == "press" and event.button == "left":
            self._dragging = on_plate
        if not self._dragging or event.button != "left":
            self._dragging &= event.kind != "move"
            return False
        timeline, track = self.board.sim.history.timeline, self.track
        span = timeline.end - timeline.start
        offset = (2 * span * (event.position[0] - track.left) + track.width) // (2 * track.width)
        self.seek(timeline.start + offset, 2 * span // track.width)
        self._dragging = event.kind != "release"
        return True

    def frame_key(self) -> object:
        return self.shown and self.board.sim.goal + 1

    def draw_bar(self, canvas: Canvas) -> None:
        if not self.shown:
            return
        sim, theme, scale = self.board.sim, canvas.theme, canvas.scale
        timeline, plate, track = sim.history.timeline, self.plate, self.track
        canvas.fill(plate, theme.ground)
        canvas.in_use.append(plate)
        side = plate.move_to(width=LABEL_COLUMNS * canvas.column)
        canvas.label(brief(timeline.start, LABEL_COLUMNS), side, theme.dim, "right")
        side.right = plate.right
        canvas.label(brief(timeline.end, LABEL_COLUMNS), side, theme.dim)
        playhead = self._x_of(sim.goal)
        canvas.fill(track, mix(theme.ground, theme.dim, 0.3))
        canvas.fill(track.move_to(width=playhead - track.left), theme.accent)
        for x in {self._x_of(edited.generation) for edited in timeline.keyframes[1:]}:
            canvas.fill(canvas.grown(track, 3).move_to(width=2 * scale, centerx=x), theme.good)
        canvas.plate(canvas.rect(1, 1, center=(playhead, track.centery)), theme.hot, theme.ground)

    def _x_of(self, generation: int) -> int:
        timeline, track = self.board.sim.history.timeline, self.track
        span = max(timeline.end - timeline.start, 1)
        return track.left + track.width * min(generation - timeline.start, span) // span


class JumpProgress(Overlay):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._seconds = 0.0

    @property
    def _shown(self) -> bool:
        sim = self.board.sim
        return sim.goal != sim.generation and self._seconds > QUIET_SECONDS

    def update(self, dt: float) -> None:
        # The editor gives the simulation no time, and a jump may end while it is open.
        self.board.sim.catch_up()
        self._seconds = 0.0 if self.board.sim.progress is None else self._seconds + dt

    def frame_key(self) -> object:
        return self._shown and self._seconds

    def draw(self, canvas: Canvas, area: Rect) -> None:
        if self._shown:
            sim = self.board.sim
            words = f"Going to generation {brief(sim.goal, 25)}"
            draw_progress_panel(canvas, words, self._seconds, sim.progress or 0.0)


class LaterEdits(Overlay):
    """Tells the player what becomes of the edits that lie ahead after a rewind."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._futures_left = self._pauses = 0

    def update(self, dt: float) -> None:
        sim, context = self.board.sim, self.board.context
        if self._futures_left != sim.history.futures_left:
            undo = context.keymap.label(cmd.UNDO)
            context.notify(f"The game goes on without your later edits. {undo} brings them back")
        if self._pauses != sim.pauses_for_edits:
            latest, go_on = context.keymap.label(cmd.LATEST), context.keymap.label(cmd.PAUSE)
            context.notify(
                f"Your later edits lie ahead. {latest} goes there, and {go_on} plays on without them"
            )
        self._futures_left, self._pauses = sim.history.futures_left, sim.pauses_for_edits


class Graph(Overlay):
    """The population over the last generations."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.shown = False

    @property
    def plate(self) -> Rect:
        metrics, area = self.board.context.metrics, self.board.view.area
        width, height = (GRAPH_COLUMNS + 2) * metrics.column, GRAPH_LINES * metrics.line + 4 * metrics.scale
        return Rect(area.right - metrics.column - width, area.bottom - metrics.column - height, width, height)

    def pointer(self, event: Pointer) -> bool:
        """A click on it must not draw cells that nobody can see."""
        return self.shown and event.clicks(self.plate)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        if not self.shown:
            return
        samples, theme, scale = self.board.sim.populations, canvas.theme, canvas.scale
        first, last = samples[0].generation, max(samples[-1].generation, samples[0].generation + LEAST_SPAN)
        peak = max(sample.population for sample in samples)
        draw_backing(canvas, self.plate)
        inside = self.plate.inflate(-2 * canvas.column, -4 * scale)
        heading, foot = text_line(canvas, inside, 0), text_line(canvas, inside, -1)
        plot = text_line(canvas, inside, 1, GRAPH_LINES - 2)
        canvas.label("Population", heading, theme.text)
        canvas.label(f"peak {brief(peak, 11)}", heading, theme.dim, "right")
        canvas.label(brief(first, 13), foot, theme.dim)
        canvas.label(brief(last, 13), foot, theme.dim, "right")
        colors = theme.ground, mix(theme.ground, theme.good, 0.3), theme.good
        curve = plotted(samples, last, peak, plot.width // scale, plot.height // scale)
        canvas.bitmap(curve, colors, plot.topleft, scale)


def plotted(samples: Sequence[Sample], last: int, peak: int, width: int, height: int) -> States:
    """The curve and the area under it. Where samples crowd, a column spans their least to their most."""
    first = samples[0].generation
    xs = np.array([(sample.generation - first) / (last - first) for sample in samples]) * (width - 1)
    ys = np.array([sample.population / max(peak, 1) for sample in samples]) * (height - 2)
    columns = np.rint(xs).astype(np.intp)
    edges = np.interp(np.arange(columns[-1] + 2) - 0.5, xs, ys)
    low, high = np.minimum(edges[:-1], edges[1:]), np.maximum(edges[:-1], edges[1:])
    np.minimum.at(low, columns, ys)
    np.maximum.at(high, columns, ys)
    levels = np.arange(height)[::-1, None]
    picture = np.full((height, width), GROUND, np.uint8)
    picture[:, : len(low)] = np.where(levels < np.rint(low), FILL, CURVE * (levels <= np.rint(high)))
    return picture
