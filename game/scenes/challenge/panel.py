"""The panel beside the board on the Challenge's screens, and the medals in it."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from pygame import Rect

from game.life.cells import States
from game.life.geometry import Point
from game.modes.challenge.contest import NO_MEDAL, Goals, Medal, earned
from game.render import inks
from game.render.color import BLACK, RGB, WHITE, mix
from game.ui.canvas import Canvas
from game.ui.frames import slots
from game.ui.metrics import Metrics
from game.ui.sprites import shades_of
from game.ui.stars import draw_star

SIDE_COLUMNS = 33
STRIP_LINES = 8
# Three lines of words and four of menu, with a margin around each part.
FOOT_LINES = 8.25
SPRITE = 14
# `#` is the metal, `+` its shine, `-` its shade and `=` the ribbon.
SHADES = ".#+-="
RIBBON = """
..===....===..
...===..===...
....======....
.....====.....
.....####.....
...##++++##...
...#+####-#...
"""
DISCS = {
    Medal.BRONZE: "..#+######-#.. ..#+##--##-#.. ..#+##--##-#.. ..#+######-#..",
    Medal.SILVER: "..#+######-#.. ..#+#-##-#-#.. ..#+#-##-#-#.. ..#+######-#..",
    Medal.GOLD: "..#+##++##-#.. ..#+#++++#-#.. ..#+#++++#-#.. ..#+##++##-#..",
}
RIM = """
...#+####-#...
...##----##...
.....####.....
"""
DIAMOND = """
..............
..............
...########...
..#++#++#--#..
.#++#++++#--#.
##############
.#++#+###-#-#.
..#+#+###-##..
...#+###--#...
....#+##-#....
.....#+-#.....
......##......
..............
..............
"""
CROWN = """
..............
......++......
+.....##.....+
#....####....#
##...####...##
###.######.###
#+##########-#
#+##########-#
.#+###==###-#.
.#+###==###-#.
.#+########-#.
.------------.
.############.
..............
"""
CUP = """
...########...
####+####-####
#..#+####-#..#
#..#+####-#..#
.#.#+####-#.#.
..##+####-##..
....#+##-#....
.....####.....
......##......
......##......
.....####.....
...========...
...==++++==...
...========...
"""
# Birth inks, so that the medals belong to every palette. None stands for the trophy.
INKS = {
    Medal.BRONZE: inks.BROWN,
    Medal.SILVER: inks.GRAY,
    Medal.GOLD: inks.YELLOW,
    Medal.DIAMOND: inks.CYAN,
    Medal.PAR: inks.MAGENTA,
    None: inks.GREEN,
}
RIBBON_INK = inks.DARK_RED


def halves(metrics: Metrics) -> tuple[Rect, Rect]:
    """The board, and the panel at its right."""
    body, side = metrics.body, SIDE_COLUMNS * metrics.column
    return body.move_to(width=body.width - side), body.move_to(width=side, right=body.right)


def board_and_strip(metrics: Metrics) -> tuple[Rect, Rect]:
    """Where a run is shown, and the strip below it."""
    board = halves(metrics)[0]
    height = min(board.height * 3 // 10, STRIP_LINES * metrics.line)
    return board.move_to(height=board.height - height), board.move_to(height=height, bottom=board.bottom)


def head_and_foot(metrics: Metrics) -> tuple[Rect, Rect]:
    """The parts of the panel: one for the verdict, and one for its menu or else the initials."""
    panel = halves(metrics)[1]
    height = max(int(FOOT_LINES * metrics.line), panel.height * 2 // 5)
    return panel.move_to(height=panel.height - height), panel.move_to(height=height, bottom=panel.bottom)


class Column:
    """Hands out the lines of the side panel from the top. Spare lines are spread between its parts."""

    def __init__(self, canvas: Canvas, lines: int, gaps: int, part: Rect | None = None) -> None:
        panel = part or halves(canvas.metrics)[1]
        canvas.fill(panel, canvas.theme.panel)
        self._line = canvas.line
        self._area = panel.inflate(-2 * canvas.column, 0)
        self._gap = min(max(0, panel.height - lines * canvas.line) // (gaps + 2), 3 * canvas.line // 2)
        self._top = panel.centery - (lines * canvas.line + gaps * self._gap) // 2

    def take(self, lines: int = 1) -> Rect:
        rect = Rect(self._area.left, self._top, self._area.width, lines * self._line)
        self._top = rect.bottom
        return rect

    def gap(self) -> None:
        self._top += self._gap


def draw_counter(canvas: Canvas, rect: Rect, text: str, color: RGB) -> None:
    size = min(rect.height // canvas.line, rect.width // (canvas.column * len(text)))
    canvas.label(text, rect, color, "center", max(1, size))


def draw_lifespan(canvas: Canvas, rect: Rect, goals: Goals, lifespan: int) -> None:
    """In the color of the best medal that it earns."""
    medal = earned(goals, lifespan)
    draw_counter(canvas, rect, f"{lifespan:,}", medal_color(canvas, medal) if medal else canvas.theme.text)


@cache
def _sprite(medal: Medal | None) -> States:
    shapes = {Medal.DIAMOND: DIAMOND, Medal.PAR: CROWN, None: CUP}
    art = RIBBON + DISCS[medal] + RIM if medal in DISCS else shapes[medal]
    return shades_of(art, SHADES)


@cache
def _outline(medal: Medal | None) -> States:
    """The rim of the metal, and the ribbon."""
    shades, ribbon = _sprite(medal), SHADES.index("=")
    hanging = (shades == ribbon) & (medal in DISCS)
    metal = np.pad((shades != 0) & ~hanging, 1)
    inner = metal[:-2, 1:-1] & metal[2:, 1:-1] & metal[1:-1, :-2] & metal[1:-1, 2:]
    return np.where(hanging, ribbon, metal[1:-1, 1:-1] & ~inner).astype(np.uint8)


def medal_color(canvas: Canvas, medal: Medal | None) -> RGB:
    return canvas.palette.colors()[INKS[medal]]


def draw_medal(canvas: Canvas, medal: Medal | None, rect: Rect, ground: RGB, won: bool = True) -> None:
    """As large as it fits. None is the trophy for endless growth. One that is not won is an outline."""
    metal = medal_color(canvas, medal)
    ribbon = canvas.palette.colors()[RIBBON_INK] if won else mix(ground, canvas.theme.dim, 0.6)
    colors = ground, metal, mix(metal, WHITE, 0.7), mix(metal, BLACK, 0.4), ribbon
    size = max(1, min(rect.size) // SPRITE)
    corner = rect.centerx - SPRITE * size // 2, rect.centery - SPRITE * size // 2
    canvas.bitmap(_sprite(medal) if won else _outline(medal), colors, corner, size)


def draw_goals(canvas: Canvas, goals: Goals, lifespan: int, rect: Rect, ground: RGB) -> None:
    """The medals in a row, each over the lifespan that it takes. Those within `lifespan` are lit."""
    if not goals:
        canvas.paragraph(NO_MEDAL, rect, canvas.theme.bad, "center")
        return
    width = rect.width // len(goals)
    commas = width >= (len(f"{max(goals.values()):,}") + 1) * canvas.column
    for place, (medal, goal) in enumerate(goals.items()):
        slot = Rect(rect.left + place * width, rect.top, width, rect.height - canvas.line)
        draw_medal(canvas, medal, canvas.grown(slot, -2), ground, lifespan >= goal)
        color = medal_color(canvas, medal) if lifespan >= goal else canvas.theme.dim
        words = f"{goal:,}" if commas else str(goal)
        canvas.label(words, Rect(slot.left, slot.bottom, width, canvas.line), color, "center")


def draw_badges(
    canvas: Canvas, medals: Sequence[Medal | None], star: bool, ground: RGB, **anchor: Point
) -> None:
    """Small and side by side, on a ground of their own, since a marked row may have a medal's color."""
    if count := len(medals) + star:
        row = Rect(0, 0, count * canvas.line, canvas.line).move_to(**anchor)
        canvas.fill(row, ground)
        places = slots(row, count)
        for medal, place in zip(medals, places, strict=False):
            draw_medal(canvas, medal, place, ground)
        if star:
            draw_star(canvas, places[-1], canvas.theme.hot)
