"""The tools, their strip at the side of the board, and the menu of what can be done with a block."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from game.commands.editing import BLOCKS, TOOLS
from game.commands.table import COMMANDS
from game.life import blocks
from game.life.cells import Cells
from game.life.geometry import Box, Point
from game.life.quadtree import Quadtree
from game.life.rules.rule import Rule
from game.render.color import RGB
from game.scenes.editor.strip import Button
from game.sim.picture import ink_of_state
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.menu_scene import MenuScene
from game.ui.transitions import Perform, Pop
from game.ui.widgets.menu import Item

if TYPE_CHECKING:
    from game.scenes.editor.editor import EditorScene

ICON = Box(0, 0, 7, 7)
ICONS = {
    "pencil_tool": "....**. ...**** ..****. .****.. *.**... *..*... ***....",
    "select_tool": "**.*.** *.....* ....... *.....* ....... *.....* **.*.**",
    "line_tool": "......* .....*. ....*.. ...*... ..*.... .*..... *......",
    "rectangle_tool": "******* *.....* *.....* *.....* *.....* *.....* *******",
    "solid_tool": "******* " * 7,
    "tools": "....... ******* ....... ******* ....... ******* .......",
}
HISTORY_STATES = ("alive", "once alive", "marked alive", "marked dead", "start", "wall")


def shape(tool: str, start: Point, end: Point, state: int) -> Quadtree:
    if tool == "line":
        return blocks.segment(start, end, state)
    return (blocks.solid if tool == "filled" else blocks.outline)(Box.spanning(start, end), state)


def state_words(rule: Rule, state: int) -> str:
    if rule.has_marks:
        return f"State {state}: {HISTORY_STATES[state - 1]}"
    return f"State {state} of {rule.states - 1}: {'alive' if state == 1 else 'fading'}"


def tools_menu(context: Context) -> MenuScene:
    for_ghosts = ("place_again", "paste_mode")
    commands = [command for command in BLOCKS.commands if command.name not in for_ghosts]
    commands += [COMMANDS["go_to_cell"], COMMANDS["environment"], *TOOLS.commands[1:]]
    rows = [
        Item(command.help, partial(Pop, Perform(command.name)), note=context.keymap.label(command.name))
        for command in commands
    ]
    return MenuScene(context, "Tools", rows, 66)


def draw_strip(scene: EditorScene, canvas: Canvas) -> None:
    theme, rule = canvas.theme, scene.sim.world.rule

    def button(name: str) -> Button:
        command = COMMANDS[name]
        taken = command.arguments == (scene.tool,)
        if name in ICONS:
            mark = partial(_draw_icon, canvas, ICONS[name], theme.chosen_text if taken else theme.text)
        else:
            state = scene.stage.colors[ink_of_state(rule, scene.pen, scene.sim.look.color)]
            mark = partial(_draw_swatch, canvas, state)
        tip = f"{command.help} ({scene.context.keymap.label(name)})"
        return Button(name, tip, theme.chosen if taken else theme.panel, mark, taken)

    scene.draw_strip(canvas, [button(name) for name in [*ICONS, *["next_state"] * (rule.states > 2)]])


def _draw_icon(canvas: Canvas, picture: str, color: RGB, button: Rect) -> None:
    pixel = 2 * canvas.scale
    left, top = button.centerx - ICON.width * pixel // 2, button.centery - ICON.height * pixel // 2
    for x, y in Cells.from_picture(picture).points():
        canvas.fill(Rect(left + x * pixel, top + y * pixel, pixel, pixel), color)


def _draw_swatch(canvas: Canvas, color: RGB, button: Rect) -> None:
    canvas.fill(button.inflate(-6 * canvas.scale, -6 * canvas.scale), color)
