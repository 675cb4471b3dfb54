"""Changes a palette color by color, beside a preview."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from pygame import Rect

from game.base.errors import InputError
from game.base.text import safe_line
from game.life.saved_game import Coloring
from game.render import inks
from game.render.color import RGB, color_text, parse_color, standing_out
from game.render.color_names import color_name
from game.render.palette import Palette, Theme, builtin_palettes
from game.scenes.palettes.preview import PalettePreview, PreviewPage
from game.ui.canvas import Canvas, Pointer
from game.ui.context import Context
from game.ui.dialogs import Ask, Confirm
from game.ui.frames import text_line
from game.ui.menu import Choice, Heading, Item, Row, cycled
from game.ui.scene import Push
from game.ui.transitions import Pop, Transition

CHANNELS = ("Red", "Green", "Blue")
# Fifteen steps from 0 to 255.
STEP = 17
LEVEL_HELP = "Less or more of this light. The bar can be dragged too"
LONGEST_NAME = 24
# In columns.
WIDTH, MENU_WIDTH, LABEL_WIDTH = 41, 22, 9
FIRST_CHANNEL_ROW = 2


class ColorRow(NamedTuple):
    label: str
    # The palette's field, and the coloring that shows it off.
    field: str
    coloring: Coloring
    help: str

    def colors(self, palette: Palette) -> tuple[RGB, ...]:
        return tuple(getattr(palette, self.field))


GROUPS = (
    ColorRow("Births", "births", "birth", "The colors that cells are born in"),
    ColorRow(
        "Grounds", "backgrounds", "birth", "The backgrounds. Cells that would not show on one are adjusted"
    ),
    ColorRow("Ages", "ages", "age", "From newborn to old, when cells are colored by age"),
    ColorRow("Trails", "trails", "trails", "From a fresh trail to a faint one"),
    ColorRow("Screen", "theme", "birth", "Menus and text. Text that could not be read is adjusted"),
)
# The fields of a theme, where the player knows them by other words.
THEME_LABELS = {"hot": "key", "chosen": "marked", "chosen_text": "on mark"}


class Slot(NamedTuple):
    group: ColorRow
    place: int

    @property
    def label(self) -> str:
        """Numbered as the game numbers them, in which the first background is 0."""
        if self.group.field == "theme":
            field = Theme._fields[self.place]
            return THEME_LABELS.get(field, field)
        return str(self.place + (self.group.field != "backgrounds"))

    def color(self, palette: Palette) -> RGB:
        return self.group.colors(palette)[self.place]

    def painted(self, palette: Palette, color: RGB) -> Palette:
        colors = list(self.group.colors(palette))
        colors[self.place] = color
        change: dict[str, Any] = {
            self.group.field: Theme(*colors) if self.group.field == "theme" else tuple(colors)
        }
        return replace(palette, **change)


class PaletteEditor(PreviewPage):
    name = "palette editor"

    def __init__(self, context: Context, palette: Palette, preview: PalettePreview) -> None:
        self.original = self.draft = palette
        self.slot = Slot(GROUPS[0], 0)
        self._dragged: int | None = None
        super().__init__(context, "Palette editor", self._rows(), preview, WIDTH)

    def _rows(self) -> list[Row]:
        channels = [
            Choice(name, partial(self._level, channel), partial(self._turn_level, channel), LEVEL_HELP)
            for channel, name in enumerate(CHANNELS)
        ]
        return [
            Choice("Row", lambda: self.slot.group.label, self._turn_group, self.slot.group.help),
            Choice("Color", lambda: self.slot.label, self._turn_place, "The color to change. Or click on it"),
            *channels,
            Heading(),
            Item("Type a color…", self._ask_for_color, "Give the exact color, such as #ff8800", "T"),
            Item("Undo this color", self._undo_color, "Put back the color that was there", "U"),
            Item("Save…", self._ask_for_name, "Keep this palette, and use it", "S"),
        ]

    @property
    def color(self) -> RGB:
        return self.slot.color(self.draft)

    def _paint(self, color: RGB) -> None:
        self.draft = self.slot.painted(self.draft, color)

    def _select(self, slot: Slot) -> None:
        self.slot = slot
        self.menu.rows = self._rows()

    def _turn_group(self, steps: int) -> None:
        self._select(Slot(cycled(GROUPS, self.slot.group, steps), 0))

    def _turn_place(self, steps: int) -> None:
        group = self.slot.group
        self._select(Slot(group, (self.slot.place + steps) % len(group.colors(self.draft))))

    def _level(self, channel: int) -> str:
        return str(self.color[channel])

    def _turn_level(self, channel: int, steps: int) -> None:
        self._paint(_with_level(self.color, channel, self.color[channel] + STEP * steps))

    def _undo_color(self) -> None:
        self._paint(self.slot.color(self.original))
        self.context.notify(f"Back to {color_text(self.color)}")

    def _ask_for_color(self) -> Transition:
        def answered(text: str) -> None:
            self._paint(parse_color(text))

        words = "Red, green and blue in hexadecimal, such as #ff8800."
        return Push(Ask(self.context, "Color", answered, color_text(self.color), words))

    def _ask_for_name(self) -> Transition:
        name = self.original.name
        suggestion = f"My {name}" if name in builtin_palettes() else name
        return Push(Ask(self.context, "Name of the palette", self._named, suggestion))

    def _named(self, typed: str) -> Transition:
        name = " ".join(safe_line(typed).split())
        if not 0 < len(name) <= LONGEST_NAME:
            raise InputError(f"Type a name of 1 to {LONGEST_NAME} characters.")
        taken = next((other for other in self.context.palettes if other.casefold() == name.casefold()), None)
        if taken in builtin_palettes():
            raise InputError(f"{taken} comes with the game. Choose another name.")
        if taken and taken != self.original.name:
            return Push(Confirm(self.context, f"Replace your palette {taken}?", partial(self._save, taken)))
        return self._save(taken or name)

    def _save(self, name: str) -> Transition:
        self.context.keep_palette(name, self.draft)
        self.context.change_settings(palette=name)
        self.context.notify(f"Saved {name}")
        return Pop()

    def unbound_key(self, key: str) -> Transition | None:
        """A hot letter leaves the mark where it is, among the colors."""
        marked, transition = self.menu.index, super().unbound_key(key)
        self.menu.mark(marked)
        return transition

    def back(self) -> Transition:
        if self.draft == self.original:
            return Pop()
        return Push(Confirm(self.context, "Leave without saving your changes?", Pop))

    def pointer(self, event: Pointer) -> Transition | None:
        if event.kind == "press" and event.button == "left":
            bars = (channel for channel in range(3) if self._bar(channel).collidepoint(event.position))
            self._dragged = next(bars, None)
        elif event.kind == "release":
            self._dragged = None
        if self._dragged is None:
            return super().pointer(event)
        bar = self._bar(self._dragged)
        self.menu.mark(FIRST_CHANNEL_ROW + self._dragged)
        level = round(255 * (event.position[0] - bar.left) / (bar.width - 1))
        self._paint(_with_level(self.color, self._dragged, level))
        return None

    def _menu_area(self) -> Rect:
        metrics = self.context.metrics
        top = metrics.body.top + (len(GROUPS) + 1) * metrics.line
        return Rect(metrics.column, top, MENU_WIDTH * metrics.column, len(self.menu.rows) * metrics.line)

    def _bar(self, channel: int) -> Rect:
        metrics, menu = self.context.metrics, self._menu_area()
        top = menu.top + (FIRST_CHANNEL_ROW + channel) * metrics.line
        return Rect(menu.right + metrics.column, top, (WIDTH - MENU_WIDTH - 1) * metrics.column, metrics.line)

    def draw(self, canvas: Canvas) -> None:
        changed = " (changed)" if self.draft != self.original else ""
        controls, room = self.draw_frame(canvas, self.draft.name + changed)
        self._draw_swatches(canvas, controls)
        self.menu.draw(canvas, self._menu_area(), self.click_row)
        for channel in range(3):
            self._draw_bar(canvas, channel)
        sample = self._bar(0).move(0, -2 * canvas.line)
        canvas.plate(sample.move_to(width=10 * canvas.column), self.color, canvas.theme.dim)
        canvas.label(color_text(self.color), sample, align="right")
        canvas.label(color_name(self.color).capitalize(), sample.move(0, canvas.line))

        group, place = self.slot
        background = place if group.field == "backgrounds" else 0
        ink = inks.BIRTH[place] if group.field == "births" else 0
        palette = self.draft.readable()
        shown = palette.calmed() if self.context.settings.calm else palette
        self.preview.draw(canvas, room, shown, group.coloring, background, ink)

    def _draw_swatches(self, canvas: Canvas, area: Rect) -> None:
        theme = canvas.theme
        for row, group in enumerate(GROUPS):
            line = text_line(canvas, area, row)
            canvas.label(f" {group.label}", line, theme.hot if group == self.slot.group else theme.dim)
            for place, color in enumerate(group.colors(self.draft)):
                left = line.left + (LABEL_WIDTH + 2 * place) * canvas.column
                rect, slot = Rect(left, line.top, 2 * canvas.column, line.height), Slot(group, place)
                if canvas.zone(rect, partial(self._select, slot)) or slot == self.slot:
                    canvas.outline(rect, theme.hot if slot == self.slot else theme.dim, 2 * canvas.scale)
                canvas.plate(canvas.grown(rect, -3), color, standing_out(color, theme.ground, 2))

    def _draw_bar(self, canvas: Canvas, channel: int) -> None:
        """Each place on the bar has the color that a click there would give."""
        bar = self._bar(channel)
        track = bar.inflate(0, -8 * canvas.scale)
        for x in range(0, bar.width, canvas.scale):
            color = _with_level(self.color, channel, 255 * x // (bar.width - 1))
            canvas.fill(Rect(track.left + x, track.top, canvas.scale, track.height), color)
        knob = Rect(0, 0, 5 * canvas.scale, bar.height - 2 * canvas.scale)
        knob.center = bar.left + self.color[channel] * (bar.width - 1) // 255, bar.centery
        canvas.plate(knob, canvas.theme.text, canvas.theme.ground)


def _with_level(color: RGB, channel: int, level: int) -> RGB:
    levels = list(color)
    levels[channel] = min(max(level, 0), 255)
    return levels[0], levels[1], levels[2]
