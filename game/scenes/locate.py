"""Shows where the objects of one census entry are, one after another."""

from collections.abc import Callable

from game.base.numbers import brief
from game.board.cards import picture_style
from game.board.cells import draw_cells, draw_outline
from game.board.judge import draw_name
from game.board.view import Viewport
from game.commands import table as cmd
from game.commands.command import Group
from game.judge.places import Places
from game.judge.verdict import ObjectType
from game.life.geometry import Box
from game.life.layers import Layers
from game.render.color import mix
from game.ui.canvas import Canvas, Pointer
from game.ui.context import Context
from game.ui.frames import draw_page
from game.ui.hints import Hint, Hints
from game.ui.scene import Scene
from game.ui.transitions import Bindings, Pop, Transition

# In font pixels a cell, and in cells around the object.
LARGEST_CELL, MARGIN = 8, 6
# The share of the way to the next object that the view goes in a second.
GLIDE_RATE = 12.0


class LocateScene(Scene):
    name = "locate"
    groups: tuple[Group, ...] = ("locating",)

    def __init__(
        self,
        context: Context,
        object_type: ObjectType,
        places: Places,
        go: Callable[[int, Box], None] | None = None,
    ) -> None:
        """`go` takes the game to a generation and a place, if there is a game."""
        super().__init__(context)
        self.object_type, self.go = object_type, go
        self.world, self.boxes = places
        self.index = 0
        self.view = Viewport(context.metrics.body, self.world.rule.hexagonal)
        self.resized()

    @property
    def box(self) -> Box:
        return self.boxes[self.index]

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            cmd.NEXT_PLACE: lambda: self.turn(1),
            cmd.PLACE_BEFORE: lambda: self.turn(-1),
            cmd.GO_TO_PLACE: self.go_there,
        }

    def turn(self, places: int) -> None:
        self.index = (self.index + places) % len(self.boxes)
        self.context.sound("move")
        if len(self.boxes) == 1:
            self.context.notify("It is the only one")
        if self.context.settings.calm or not self.view.covers(self.box):
            self.view.look_at(self.box)

    def go_there(self) -> Transition:
        if self.go is None:
            return Pop()
        self.go(self.world.generation, self.box.grown(MARGIN))
        return Pop(Pop())

    def pointer(self, event: Pointer) -> None:
        if event.clicks(self.view.area):
            cell = self.view.cell_at(event.position)
            clicked = (index for index, box in enumerate(self.boxes) if box.grown(1).holds(*cell))
            self.turn(next(clicked, self.index + 1) - self.index)
        elif event.kind == "wheel" and event.delta[1]:
            self.view.scale(event.delta[1] > 0, self.view.center, self.view.area.height)
            self.view.look_at(self.box)

    def resized(self) -> None:
        self.view.area = self.context.metrics.body
        self.view.frame(self.box.grown(MARGIN), LARGEST_CELL * self.context.metrics.scale)

    def update(self, dt: float) -> None:
        (dx, dy), share = self.view.offset_to(self.box), min(1.0, GLIDE_RATE * dt)
        self.view.pan(round(dx * share), round(dy * share))

    def frame_key(self) -> object:
        return self.view.key

    def hints(self) -> Hints:
        others = [Hint(cmd.NEXT_PLACE, "Next"), Hint(cmd.PLACE_BEFORE, key="←")] * (len(self.boxes) > 1)
        return (*others, *[cmd.GO_TO_PLACE] * bool(self.go), Hint(cmd.BACK, "Census"))

    def state(self) -> dict[str, object]:
        return {"located": list(self.box)}

    def draw(self, canvas: Canvas) -> None:
        view, world, theme = self.view, self.world, canvas.theme
        draw_page(canvas, "Locate", f"Generation {brief(world.generation)}")
        style, around = (
            picture_style(canvas, world.rule),
            mix(theme.ground, theme.panel, 0.4),
        )
        with canvas.clipped(view.area):
            canvas.fill(view.area, around)
            if inside := world.matrix.clip(view.box):
                draw_cells(canvas, view, self._layers, style, inside, around)
            for box in filter(view.box.overlap, self.boxes):
                draw_outline(canvas, view, box, theme.accent, 1, 2 * canvas.scale)
            count = f"{self.index + 1:,} of {len(self.boxes):,}"
            draw_name(canvas, view, self.box, self.object_type.name, count, bright=True)

    def _layers(self, squares: Box, zoom: int) -> Layers:
        return Layers(self.world.window(squares, zoom), densities=bool(zoom))
