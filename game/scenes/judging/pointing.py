"""Names the object under the mouse."""

from pygame import Rect

from game.base.errors import GameError
from game.base.jobs import Job
from game.engines.world import World
from game.judge.census.survey import Sighting, object_at
from game.life.geometry import Point
from game.scenes.game.stage import Overlay, Stage
from game.ui.canvas import Canvas
from game.ui.font import columns, shortened
from game.ui.pointer import Pointer

# In seconds: between looks, and how long a mouse that lies still goes on pointing.
LOOK_EVERY = 0.08
ATTENTION = 6.0
LONGEST_NAME = 36


class Pointing(Overlay):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.sighting: Sighting | None = None
        self._pixel: Point | None = None
        self._moved = self._looked = -LOOK_EVERY
        self._asked: tuple[World, Point] | None = None
        self._job: Job[Sighting | None] | None = None

    def pointer(self, event: Pointer) -> bool:
        idle = event.kind == "move" and event.button is None
        self._pixel = event.position if idle and self.stage.view.area.collidepoint(event.position) else None
        self._moved = self.stage.context.clock
        return False

    def update(self, dt: float) -> None:
        context, view = self.stage.context, self.stage.view
        if self._pixel is None or view.zoom or context.clock - self._moved > ATTENTION:
            self.sighting = self._job = self._asked = None
            return
        question = self.stage.sim.world, view.cell_at(self._pixel)
        if self._job is None and question != self._asked and context.clock - self._looked >= LOOK_EVERY:
            self._asked, self._looked = question, context.clock
            self._job = Job(lambda task: _sighted(*question))
        if self._job and context.finished(self._job):
            self.sighting, self._job = self._job.result(), None

    def frame_key(self) -> object:
        return self.sighting and (self.sighting.species.name, self.sighting.box)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        if self.sighting is None:
            return
        species, theme, gap = self.sighting.species, canvas.theme, 3 * canvas.scale
        frame = self.stage.view.rect_of(self.sighting.box).inflate(2 * gap, 2 * gap)
        canvas.outline(frame, theme.hot)
        name = shortened(species.name, LONGEST_NAME)
        plate = Rect(0, 0, (columns(name + species.kind) + 3) * canvas.column, canvas.line + gap)
        plate.midbottom = frame.centerx, frame.top - gap
        if plate.top < area.top:
            plate.top = frame.bottom + gap
        plate.clamp_ip(area)
        canvas.fill(plate, theme.panel)
        canvas.outline(plate, theme.frame)
        inside = plate.inflate(-2 * canvas.column, 0)
        canvas.label(name, inside, theme.hot)
        canvas.label(species.kind, inside, theme.dim, "right")


def _sighted(world: World, cell: Point) -> Sighting | None:
    try:
        return object_at(world, cell)
    except GameError:
        return None
