"""The overlays for rewinding and jumping: the timeline, a long jump's progress, and word of later edits."""

from pygame import Rect

from game.base.numbers import brief
from game.board.board import Board, Overlay
from game.commands import table as cmd
from game.render.color import mix
from game.ui.canvas import Canvas
from game.ui.pointer import Pointer
from game.ui.progress_dialog import QUIET_SECONDS, draw_progress_panel
from game.ui.widgets.frames import draw_plate

# When a key has brought it up, it stays this many seconds.
LINGER = 3.0
LABEL_COLUMNS = 9


class TimelineBar(Overlay):
    """A bar from the start to the latest generation, with a playhead that can be dragged."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._pinned = False
        self._until = -1.0
        self._dragging = False

    @property
    def shown(self) -> bool:
        return self._pinned or self._dragging or self.board.context.clock < self._until

    def pin(self, pinned: bool) -> None:
        self._pinned, self._until, self._dragging = pinned, -1.0, False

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
        corner = area.left + metrics.column, area.top + metrics.column // 2
        return Rect(corner, (area.width - 2 * metrics.column, metrics.line + metrics.column))

    @property
    def track(self) -> Rect:
        column = self.board.context.metrics.column
        return self.plate.inflate(-2 * (LABEL_COLUMNS + 2) * column, column - self.plate.height)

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

    def draw(self, canvas: Canvas, area: Rect) -> None:
        if not self.shown:
            return
        sim, theme, scale = self.board.sim, canvas.theme, canvas.scale
        timeline, plate, track = sim.history.timeline, self.plate, self.track
        draw_plate(canvas, plate)
        side = Rect(plate.left + canvas.column, plate.top, LABEL_COLUMNS * canvas.column, plate.height)
        canvas.label(brief(timeline.start, LABEL_COLUMNS), side, theme.dim, "right")
        side.right = plate.right - canvas.column
        canvas.label(brief(timeline.end, LABEL_COLUMNS), side, theme.dim)
        playhead = self._x_of(sim.goal)
        canvas.fill(track, mix(theme.ground, theme.dim, 0.3))
        canvas.fill(Rect(track.topleft, (playhead - track.left, track.height)), theme.accent)
        for x in {self._x_of(edited.generation) for edited in timeline.keyframes[1:]}:
            canvas.fill(
                Rect(x - scale, track.top - 3 * scale, 2 * scale, track.height + 6 * scale), theme.good
            )
        knob = Rect(0, 0, 8 * scale, canvas.line)
        knob.center = playhead, track.centery
        canvas.fill(knob, theme.hot)
        canvas.outline(knob, theme.ground)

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
