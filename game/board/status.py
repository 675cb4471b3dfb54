"""The status line: generation, population, delay, rule, matrix and fate."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.base.numbers import brief
from game.board.board import Board
from game.commands import table as cmd
from game.life.matrix import Matrix, Topology
from game.life.rules.rule import Tint
from game.ui.canvas import Canvas
from game.ui.font import columns, shortened
from game.ui.transitions import Action, Perform

EDGE_WORDS = {
    Topology.PLANE: "",
    Topology.TORUS: " wrap",
    Topology.KLEIN: " Klein",
    Topology.CROSS: " cross",
    Topology.SPHERE: " sphere",
}
# Counters are padded, so that the fields after them hold still.
COUNTER_WIDTH = 5
LONGEST_COUNTER = 11
# A longer rule is cut, and cut further before it would be left out.
LONGEST_RULE, SHORTEST_RULE = 22, 10


class Field(NamedTuple):
    label: str
    value: str
    # When the line is too short, the field with the highest rank goes first.
    rank: int
    # The name of its color in the theme.
    color: str = "text"
    # What a click on it does.
    action: Action | None = None
    # The columns that its value may be cut to, if it may be cut.
    shortest: int | None = None

    @property
    def width(self) -> int:
        return columns(self.label + self.value) + 2


def matrix_words(matrix: Matrix) -> str:
    if matrix.depth:
        return matrix.name.replace("x", "×")
    size = f"{matrix.width or '∞'}×{matrix.height or '∞'}"
    return (matrix.name.capitalize() if matrix.name.isalpha() else size) + EDGE_WORDS[matrix.topology]


def status_fields(board: Board) -> list[Field]:
    sim, pace, set_step = board.sim, board.sim.pace, partial(Perform, cmd.STEP_SIZE)
    fields = [
        Field("Gen ", brief(sim.generation, LONGEST_COUNTER).ljust(COUNTER_WIDTH), 0),
        Field("Pop ", brief(sim.population, LONGEST_COUNTER).ljust(COUNTER_WIDTH), 0),
        Field("Step ", brief(pace.step, 7) if pace.step > 1 else "", 1, action=set_step),
        Field("Delay ", str(pace.delay) if pace.delay or pace.step == 1 else "", 1, action=set_step),
        Field("", shortened(sim.world.rule.notation, LONGEST_RULE), 3, "accent", shortest=SHORTEST_RULE),
        Field("", matrix_words(sim.world.matrix), 4),
        *(Field("", overlay.status(), 2, "good", overlay.status_action) for overlay in board.overlays),
        Field("Zoom ", f"1:{brief(1 << board.view.zoom, 7)}" if board.view.zoom else "", 5),
        Field("", shortened(sim.name, 40), 6, "dim", partial(Perform, cmd.NOTES)),
    ]
    return [field for field in fields if field.value]


def _fitted(wanted: Sequence[Field], room: int) -> list[Field]:
    fields = list(wanted)
    while (excess := sum(field.width for field in fields) - room) > 0 and len(fields) > 1:
        last = max(reversed(fields), key=lambda field: field.rank)
        left = columns(last.value) - excess
        if last.shortest and left >= last.shortest:
            fields[fields.index(last)] = last._replace(value=shortened(last.value, left))
        else:
            fields.remove(last)
    return fields


def draw_status(canvas: Canvas, board: Board, wanted: Sequence[Field], tag: str) -> None:
    """`tag` is lit at the right end, beside a swatch of the birth color."""
    bar, theme, column = canvas.metrics.top_bar, canvas.theme, canvas.column
    canvas.fill(bar, theme.ground)
    swatch = Rect(0, 0, column + 2 * canvas.scale, column + 2 * canvas.scale)
    swatch.midright = bar.right - column // 2, bar.centery
    # A rule that brings its own colors has no use for the birth color.
    if isinstance(board.sim.world.rule.legend[1].color, Tint):
        canvas.fill(swatch, board.style.colors[board.sim.look.color])
    right_half = Rect(bar.centerx, bar.top, bar.width // 2 - 5 * column // 2, bar.height)
    lit = canvas.label(tag, right_half, theme.hot, "right")
    x = column
    for field in _fitted(wanted, lit.left // column):
        if field.action:
            canvas.zone(canvas.rect(field.width - 2, 1, topleft=(x, bar.top)), field.action)
        x = canvas.text(field.label, (x, bar.top), theme.dim).right
        x = canvas.text(field.value, (x, bar.top), getattr(theme, field.color)).right + 2 * column
    if (progress := board.sim.progress) is not None:
        done = bar.move_to(size=(round(bar.width * progress), 2 * canvas.scale), bottom=bar.bottom)
        canvas.fill(done, theme.good)
