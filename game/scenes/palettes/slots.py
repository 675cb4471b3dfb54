"""The colors of a palette that can be edited, in the rows that the editor shows."""

from dataclasses import replace
from typing import Any, NamedTuple

from game.life.saved_game import Coloring
from game.render.color import RGB
from game.render.palette import Palette, Theme


class Group(NamedTuple):
    label: str
    # The palette's field, and the coloring that shows it off.
    field: str
    coloring: Coloring
    help: str

    def colors(self, palette: Palette) -> tuple[RGB, ...]:
        return tuple(getattr(palette, self.field))


GROUPS = (
    Group("Births", "births", "birth", "The colors that cells are born in"),
    Group(
        "Grounds", "backgrounds", "birth", "The backgrounds. Cells that would not show on one are adjusted"
    ),
    Group("Ages", "ages", "age", "From newborn to old, when cells are colored by age"),
    Group("Trails", "trails", "trails", "From a fresh trail to a faint one"),
    Group("Screen", "theme", "birth", "Menus and text. Text that could not be read is adjusted"),
)
THEME_LABELS = (
    "ground",
    "panel",
    "text",
    "dim",
    "accent",
    "key",
    "good",
    "bad",
    "frame",
    "marked",
    "on mark",
)


class Slot(NamedTuple):
    group: Group
    place: int

    @property
    def label(self) -> str:
        """Numbered as the game numbers them, in which the first background is 0."""
        if self.group.field == "theme":
            return THEME_LABELS[self.place]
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
