"""The painter's brush, and the strip of brushes at the side of the board."""

from functools import partial

from game.commands.environment import BRUSHES
from game.commands.table import COMMANDS
from game.life.environment import OPEN, SPRING, WALL, ZONES
from game.render.color import RGB, opposite
from game.scenes.editor.strip import Button
from game.scenes.environment.zones import zone_name, zone_words
from game.scenes.game.stage import Overlay, Stage
from game.sim.picture import ground_ink
from game.ui.canvas import Canvas

SIZES = (1, 3, 5, 9, 15, 25, 41)
NAMES = {OPEN: "Eraser", WALL: "Wall", SPRING: "Spring"}
# The buttons below the kinds of ground, and their marks.
TOOLS = {"box_brush": "X", "larger_brush": "+", "smaller_brush": "-"}


class Brush(Overlay):
    """It belongs to the game, so that the painter opens as it was left."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.kind = WALL
        self.size = SIZES[0]
        self.boxes = False

    @property
    def name(self) -> str:
        return NAMES.get(self.kind) or zone_name(self.kind, self.stage.sim.world.environment)

    def words(self, kind: int) -> str:
        return zone_words(kind, self.stage.sim.world.environment) if kind in ZONES else BRUSHES[kind].help

    def buttons(self, canvas: Canvas) -> list[Button]:
        def lettered(name: str, letter: str, tip: str, face: RGB, taken: bool) -> Button:
            mark = partial(canvas.label, letter, color=opposite(face), align="center")
            return Button(name, tip, face, mark, taken)

        buttons = []
        for kind in (WALL, SPRING, *ZONES, OPEN):
            name, face = BRUSHES[kind].name, self.stage.colors[ground_ink(kind)]
            key = self.stage.context.keymap.label(name)[:1]
            buttons.append(lettered(name, key, self.words(kind), face, kind == self.kind))
        for name, letter in TOOLS.items():
            taken = name == "box_brush" and self.boxes
            buttons.append(lettered(name, letter, COMMANDS[name].help, canvas.theme.panel, taken))
        return buttons
