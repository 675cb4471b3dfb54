"""What the editor shows of the work in hand: on the board, on the status line and in the hints."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from game.base.numbers import brief
from game.life.geometry import Box, Point
from game.life.placement import fits
from game.render import inks
from game.render.color import RGB, mix, opposite
from game.scenes.editor.ghost import Ghost
from game.scenes.editor.marks import draw_frame, draw_veil
from game.scenes.editor.tools import shape
from game.ui.canvas import Canvas
from game.ui.viewport import Viewport
from game.ui.widgets.hints import Hint

if TYPE_CHECKING:
    from game.scenes.editor.editor import EditorScene

# In squares. Of a longer line only the box is shown until it is drawn.
LONGEST_PREVIEW = 4096
VEIL = 0.65
FAINT = 0.12
# What is in hand stands out from cells of any color: it is pale, and those in its box are dimmed.
PALENESS = 0.75
PREVIEW = 0.9
DIMMED = 0.62


def mode(scene: EditorScene) -> str:
    word = "EDIT" if scene.tool == "pencil" else scene.tool.upper()
    box = Box.spanning(scene.anchor, scene.cursor) if scene.anchor else scene.stage.selection
    if scene.ghost:
        word, box = "PLACE" if scene.ghost_mode == "add" else scene.ghost_mode.upper(), scene.ghost.block.box
    if box:
        return f"{word} {brief(box.width, 7)}×{brief(box.height, 7)} at {scene.place_words}"
    if scene.sim.world.rule.states > 2:
        return f"{word} State {scene.pen} at {scene.place_words}"
    return f"{word} {scene.place_words}"


def hints(scene: EditorScene) -> Sequence[str | Hint]:
    move, drop, rotate = Hint("move_right", "Move", "←↑↓→"), Hint("back", "Cancel"), "rotate_right"
    if scene.ghost:
        return Hint("toggle", "Place"), rotate, "flip_x", "flip_y", drop, "paste_mode", move, "place_again"
    if scene.anchor:
        return move, Hint("toggle", "Finish"), Hint("back", "Cancel"), "go_to_cell"
    if scene.stage.selection:
        return "cut", "copy", "clear", "lift", rotate, "tools", drop, "flip_x", "flip_y", "random_fill"
    first = "toggle" if scene.tool == "pencil" else Hint("toggle", "Start")
    rest = "save", "undo", "tools", "help", "command_menu", "paste", "library", "go_to_cell"
    return move, first, Hint("back", "Play"), *rest


def draw_marks(scene: EditorScene, canvas: Canvas, view: Viewport) -> None:
    if scene.ghost:
        _draw_ghost(scene, canvas, view, scene.ghost)
    elif scene.stage.selection:
        draw_frame(canvas, view, scene.stage.selection, canvas.theme.accent, 0.22)
    if scene.anchor and scene.tool != "select":
        _draw_shape(scene, canvas, view, scene.anchor)


def _pale(scene: EditorScene, color: RGB) -> RGB:
    return mix(color, opposite(scene.stage.colors[inks.DEAD]), PALENESS)


def _draw_ghost(scene: EditorScene, canvas: Canvas, view: Viewport, ghost: Ghost) -> None:
    matrix = scene.sim.world.matrix
    if ghost.source:
        canvas.tint(view.rect_of(ghost.source), scene.stage.colors[inks.DEAD], VEIL)
    block = ghost.at(scene.cursor, matrix)
    theme, room = canvas.theme, fits(block.cells.bounds, matrix)
    color, ink = (theme.good, _pale(scene, theme.good)) if room else (theme.bad, theme.bad)
    canvas.tint(view.rect_of(block.box), scene.stage.colors[inks.DEAD], DIMMED)
    draw_frame(canvas, view, block.box, color, FAINT)
    # Zoomed out, a tree's picture can lie a square off its box.
    if seen := block.box.in_squares(view.zoom).grown(1).overlap(view.squares):
        draw_veil(canvas, view, seen, block.cells.window(seen, view.zoom), ink, PREVIEW)


def _draw_shape(scene: EditorScene, canvas: Canvas, view: Viewport, anchor: Point) -> None:
    start, end = ((x >> view.zoom, y >> view.zoom) for x, y in (anchor, scene.cursor))
    box, color = Box.spanning(start, end), canvas.theme.good
    canvas.tint(view.rect_of(box.in_cells(view.zoom)), scene.stage.colors[inks.DEAD], DIMMED)
    if scene.tool == "line" and max(box.width, box.height) > LONGEST_PREVIEW:
        draw_frame(canvas, view, box.in_cells(view.zoom), color, FAINT)
    elif seen := box.overlap(view.squares):
        draw_veil(
            canvas, view, seen, shape(scene.tool, start, end, 1).window(seen), _pale(scene, color), PREVIEW
        )
