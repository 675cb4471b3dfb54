"""The judge's overlays: the game's fate on the status line, and the name of the object under the mouse."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.base.errors import GameError
from game.base.jobs import Job, Task
from game.base.numbers import brief
from game.board.board import Board, Overlay
from game.board.cells import draw_outline
from game.board.view import Viewport
from game.commands import table as cmd
from game.engines.world import World
from game.judge.census import LocatedObject, object_at
from game.judge.verdict import Fate, Verdict
from game.life.geometry import Box, Point
from game.sim.moment import Moment
from game.ui.canvas import Canvas, Pointer
from game.ui.font import columns, shortened
from game.ui.transitions import Perform

# Drawing makes many edits in a row, so the judge waits this many seconds after the last.
SECONDS_AFTER_EDIT = 0.3
# In seconds: between looks, and how long a mouse that lies still goes on pointing.
LOOK_EVERY = 0.08
LABEL_SECONDS = 6.0
LONGEST_NAME = 36
PLAIN_FATES = {
    Fate.DIES: "Dies out",
    Fate.STILL: "Stands still",
    Fate.OSCILLATES: "Repeats",
    Fate.SPACESHIP: "Flies on",
    Fate.SETTLES: "Calms down",
    Fate.GROWS: "Grows forever",
    Fate.UNDECIDED: "No end in sight",
}


class LiveJudge(Overlay):
    """Judges the game from its last edit, or from its start."""

    def __init__(self, board: Board, judge: Callable[[Moment, Task], Verdict]) -> None:
        super().__init__(board)
        self._judge = judge
        self.status_action = partial(Perform, cmd.CENSUS)
        self.verdict: Verdict | None = None
        self._subject = self._last_edited()
        self._shown = self._subject.world
        self._start = self._subject.generation
        self._rested = 0.0
        self._job: Job[Verdict] | None = None
        self._announced = False
        # Whether the ending is kept back until it comes or is asked for, and then told in plain words.
        self.surprise = False
        self._revealed = False

    @property
    def origin(self) -> World:
        """The world from which the game has run by itself."""
        return self._last_edited().world

    def _last_edited(self) -> Moment:
        sim = self.board.sim
        return sim.history.timeline.keyframe_at(sim.generation)

    def update(self, dt: float) -> None:
        self._rested += dt
        self._notice_edits()
        if self._rested >= SECONDS_AFTER_EDIT:
            self.work()
        self._announce()

    def _notice_edits(self) -> None:
        subject = self._last_edited()
        # The editor's cursor makes a keyframe when it only recolors a cell. The world is then the same.
        recolored = subject.world is self._shown and subject.generation > self._subject.generation
        if subject.world is not self._subject.world and not (recolored and self.verdict):
            self.close()
            self.verdict, self._rested, self._announced = None, 0.0, False
            self._start, self._revealed = subject.generation, False
        self._subject, self._shown = subject, self.board.sim.world

    def work(self) -> None:
        """Starts judging now if that is still to do, and takes the verdict if it is ready."""
        self._notice_edits()
        context = self.board.context
        if self.verdict is None and self._job is None:
            self._job = Job(partial(self._judge, self._subject))
        if self._job and context.finished(self._job):
            job, self._job = self._job, None
            self.verdict = job.result()

    def ask(self) -> None:
        """The player wants to know the ending now."""
        self.work()
        self._revealed = True

    def sentence(self, verdict: Verdict) -> str:
        return verdict.plain if self.surprise else verdict.sentence

    def _due(self, verdict: Verdict) -> int:
        """The generation at which the ending comes."""
        due = (verdict.steady_from or 0) if verdict.lifespan is None else verdict.lifespan
        # What repeats from the start has shown that once it is round.
        return due + (verdict.period or 0) if self.surprise and due == self._start else due

    def _announce(self) -> None:
        verdict, context, now = self.verdict, self.board.context, self.board.sim.generation
        if verdict is None or verdict.fate is Fate.UNDECIDED:
            return
        due = self._due(verdict)
        self._revealed |= now >= due
        if now < due:
            self._announced = False
        elif not self._announced and now > self._start and context.notice is None:
            self._announced = True
            if verdict.fate is not Fate.DIES or due > self._start:
                more = f" Press {context.keymap.label(cmd.CENSUS)} for a census." if verdict.census else ""
                context.notify(self.sentence(verdict) + more)
                context.sound("verdict")

    def status(self) -> str:
        verdict, rule = self.verdict, self._subject.world.rule
        judged = not (rule.fades and rule.fills_space) and not rule.has_marks and rule.dimensions > 1
        if self.surprise and not self._revealed:
            # The same words whatever the judge is doing, or they would give it away.
            context = self.board.context
            key = "" if context.using_pad else context.keymap.label(cmd.CENSUS)
            askable = judged and rule.dimensions == 2 and self._subject.world.population
            return ("Ending? " + (f"Press {key}" if key else "See the menu")) if askable else ""
        if verdict is None:
            return "Judging…" if self._rested > 2 * SECONDS_AFTER_EDIT else ""
        if verdict.fate is Fate.DIES and verdict.lifespan == self._start:
            return ""
        if verdict.fate is Fate.UNDECIDED and not judged:
            return ""
        terms = {
            Fate.OSCILLATES: f"Period {brief(verdict.period or 0, 9)}",
            Fate.SPACESHIP: f"Ship {verdict.speed}",
        }
        words = (PLAIN_FATES if self.surprise else terms).get(verdict.fate, verdict.fate.capitalize())
        if verdict.lifespan is None or verdict.lifespan == self._start:
            return words
        when = "from" if self.surprise and verdict.fate in (Fate.STILL, Fate.OSCILLATES) else "at"
        return f"{words} {when} {brief(verdict.lifespan, 9)}"

    def frame_key(self) -> object:
        return self.status()

    def close(self) -> None:
        if self._job:
            self._job.stop()
        self._job = None


class ObjectLabel(Overlay):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.located: LocatedObject | None = None
        # Where the mouse is on the board, and whether it points there with no button held.
        self.pixel: Point | None = None
        self._idle = False
        self._moved = self._looked = -LOOK_EVERY
        self._asked: tuple[World, Point] | None = None
        self._job: Job[LocatedObject | None] | None = None

    def pointer(self, event: Pointer) -> bool:
        self._idle = event.kind == "move" and event.button is None
        self.pixel = event.position if self.board.view.area.collidepoint(event.position) else None
        self._moved = self.board.context.clock
        return False

    def update(self, dt: float) -> None:
        context, view = self.board.context, self.board.view
        if not (self.pixel and self._idle) or view.zoom or context.clock - self._moved > LABEL_SECONDS:
            self.located = self._job = self._asked = None
            return
        question = self.board.sim.world, view.cell_at(self.pixel)
        if self._job is None and question != self._asked and context.clock - self._looked >= LOOK_EVERY:
            self._asked, self._looked = question, context.clock
            self._job = Job(lambda task: _locate(*question))
        if self._job and context.finished(self._job):
            self.located, self._job = self._job.result(), None

    def frame_key(self) -> object:
        return self.located and (self.located.object_type.name, self.located.box)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        if self.located:
            object_type, key = self.located.object_type, self.board.context.keymap.label(cmd.IDENTIFY)
            note = f"{object_type.kind}, {key} for more"
            draw_name(canvas, self.board.view, self.located.box, object_type.name, note)


def draw_name(canvas: Canvas, view: Viewport, box: Box, name: str, note: str, bright: bool = False) -> None:
    """A frame around the cells, and a plate above it."""
    theme, gap, area = canvas.theme, 3 * canvas.scale, view.area
    frame = view.rect_of(box).inflate(2 * gap, 2 * gap)
    draw_outline(canvas, view, box, theme.hot, canvas.scale, gap - canvas.scale)
    name = shortened(name, LONGEST_NAME)
    plate = Rect(0, 0, (columns(name + note) + 3) * canvas.column, canvas.line + gap)
    plate.midbottom = frame.centerx, frame.top - gap
    if plate.top < area.top:
        plate.top = frame.bottom + gap
    plate.clamp_ip(area)
    canvas.plate(plate, theme.panel, theme.hot if bright else theme.frame)
    inside = plate.inflate(-2 * canvas.column, 0)
    canvas.label(name, inside, theme.hot)
    canvas.label(note, inside, theme.text if bright else theme.dim, "right")


def _locate(world: World, cell: Point) -> LocatedObject | None:
    try:
        return object_at(world, cell)
    except GameError:
        return None
