"""Lists the palettes, and shows the marked one at work."""

from functools import partial

from pygame import Rect

from game.life.saved_game import COLORINGS, Coloring
from game.render import inks
from game.render.palette import DEFAULT_PALETTE, Palette, builtin_palettes
from game.scenes.palettes.editor import PaletteEditor
from game.scenes.palettes.preview import PalettePreview, PreviewPage
from game.scenes.settings import switch
from game.sim.simulation import Simulation
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.dialogs import Confirm
from game.ui.menu import Choice, Heading, Item, Row, cycled
from game.ui.scene import Push
from game.ui.transitions import Transition

WIDTH = 28
USE_HELP = "Enter or a click uses this palette"
COLORING_WORDS = {
    "birth": "Cells keep the color they were born in",
    "age": "Cells change color as they age",
    "trails": "Cells leave fading trails",
}


def chosen_coloring(context: Context) -> Coloring:
    return next((coloring for coloring in COLORINGS if coloring == context.settings.coloring), COLORINGS[0])


class PalettePicker(PreviewPage):
    name = "palettes"

    def __init__(self, context: Context, sim: Simulation | None = None) -> None:
        super().__init__(context, "Palettes", [], PalettePreview(), WIDTH)
        self.sim = sim
        self.revealed()

    @property
    def coloring(self) -> Coloring:
        return self.sim.coloring if self.sim else chosen_coloring(self.context)

    @property
    def shown(self) -> Palette:
        """The marked palette, or the one in use while the mark is on another line."""
        palettes = list(self.context.palettes.values())
        if self.menu.index < len(palettes):
            return palettes[self.menu.index]
        return self.context.palettes[self.context.palette.name]

    def revealed(self) -> None:
        self.menu.rows = self._rows()
        self.menu.mark(list(self.context.palettes).index(self.context.palette.name))

    def _rows(self) -> list[Row]:
        context, used = self.context, self.context.palette.name
        rows: list[Row] = [
            Item(name, partial(self._use, name), USE_HELP, note="✓" * (name == used))
            for name in context.palettes
        ]
        rows += [
            Heading(),
            Choice(
                "Color by", lambda: self.coloring.title(), self._turn_coloring, COLORING_WORDS[self.coloring]
            ),
            switch(context, "Calm mode", "calm", "Softer colors, and nothing blinks"),
            Heading(),
            Item("Edit…", self._edit, f"Make a palette of your own from {used}", "E"),
        ]
        if used not in builtin_palettes():
            rows.append(Item("Delete…", self._ask_to_delete, f"Delete your palette {used}", "D"))
        return rows

    def unbound_key(self, key: str) -> Transition | None:
        if key == "e":
            # The palette that the player is looking at, though it may not be in use.
            return self._edit()
        return super().unbound_key(key)

    def _use(self, name: str) -> None:
        self.context.change_settings(palette=name)
        self.context.notify(f"Palette: {name}")
        self.revealed()

    def _turn_coloring(self, steps: int) -> None:
        self.context.change_settings(coloring=cycled(COLORINGS, self.coloring, steps))
        if self.sim:
            self.sim.coloring = chosen_coloring(self.context)
        self.menu.rows = self._rows()

    def _edit(self) -> Transition:
        return Push(PaletteEditor(self.context, self.shown, self.preview))

    def _ask_to_delete(self) -> Transition:
        name = self.context.palette.name
        return Push(Confirm(self.context, f"Delete your palette {name}?", partial(self._delete, name)))

    def _delete(self, name: str) -> None:
        self.context.keep_palette(name, None)
        self.context.change_settings(palette=DEFAULT_PALETTE)
        self.context.notify(f"Deleted {name}")

    def draw(self, canvas: Canvas) -> None:
        controls, room = self.draw_frame(canvas, f"In use: {self.context.palette.name}")
        self.menu.draw(canvas, controls, self.click_row)
        palette = self.shown.calmed() if self.context.settings.calm else self.shown
        background = self.sim.look.background if self.sim else 0
        room.height -= canvas.line
        self.preview.draw(canvas, room, palette, self.coloring, background)
        gap, count = 3 * canvas.scale, len(inks.BIRTH)
        for place, ink in enumerate(inks.BIRTH):
            left, right = (room.left + (room.width + gap) * edge // count for edge in (place, place + 1))
            swatch = Rect(left, room.bottom + gap, right - left - gap, canvas.line - gap)
            canvas.fill(swatch, palette.colors(background)[ink])
