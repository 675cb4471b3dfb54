"""The editor's tools: the pencil with its state, the shapes, and their buttons."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.board.cells import DIMMED, FAINT, PREVIEW, draw_frame, draw_veil, pale
from game.board.editing_aids import Button, Rows
from game.board.view import Viewport
from game.commands import table as cmd
from game.commands.command import Command
from game.life import blocks
from game.life.cells import Cells
from game.life.geometry import Box, Point
from game.life.quadtree import Quadtree
from game.life.rules.rule import Rule
from game.render.color import RGB
from game.scenes.editor import pictures
from game.scenes.game.game import Game
from game.sim.editing import NEAR, Change
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.menu import Item, MenuScene, cycled
from game.ui.transitions import Perform, Pop

# In squares. Of a longer line only the box is shown until it is drawn.
LONGEST_PREVIEW = 4096


class Tool(NamedTuple):
    name: str
    command: Command
    picture: str
    # The cells from one end to the other, in a state.
    shape: Callable[[Point, Point, int], Quadtree] | None = None


TOOLS = (
    PENCIL := Tool("pencil", cmd.PENCIL_TOOL, pictures.PENCIL),
    SELECT := Tool("select", cmd.SELECT_TOOL, pictures.SELECT),
    LINE := Tool("line", cmd.LINE_TOOL, pictures.LINE, blocks.segment),
    Tool(
        "box",
        cmd.RECTANGLE_TOOL,
        pictures.BOX,
        lambda start, end, state: blocks.outline(Box.spanning(start, end), state),
    ),
    Tool(
        "filled",
        cmd.SOLID_TOOL,
        pictures.FILLED,
        lambda start, end, state: blocks.solid(Box.spanning(start, end), state),
    ),
)


class Pencil:
    """Draws in one state. A stroke that begins on a cell of that state erases."""

    def __init__(self, game: Game) -> None:
        self._game = game
        # Until a state is chosen it is the rule's own, or the part that this game was last drawn in.
        self._state: int | None = None
        self._erasing = False

    @property
    def _rule(self) -> Rule:
        return self._game.sim.world.rule

    @property
    def state(self) -> int:
        rule = self._rule
        chosen = self._state or (self._game.part if rule.parts else None)
        return chosen if chosen and chosen < rule.states else rule.drawing_state

    def _state_at(self, cell: Point) -> int:
        return int(self._game.sim.world.window(Box(*cell, 1, 1))[0, 0])

    def draw(self, cells: list[Point], joined: bool = False) -> None:
        if not joined:
            self._erasing = self._state_at(cells[0]) == self.state
        marks = (Cells.from_points if NEAR.holds(*cells[0]) else blocks.dotted)(cells, self.state)
        self._game.play(Change(erase=marks) if self._erasing else Change(write=marks), joined)

    def turn_state(self, steps: int) -> None:
        self.take_state(cycled(range(1, self._rule.states), self.state, steps))

    def pick_state(self, cell: Point) -> None:
        self.take_state(self._state_at(cell) or self.state)

    def take_state(self, state: int) -> None:
        self._state = state
        self._game.part = state if self._rule.parts else None
        self._game.context.notify(
            self._words(state) if self._rule.states > 2 else "This rule has one live state"
        )

    def _words(self, state: int) -> str:
        rule = self._rule
        return f"State {state}{f' of {rule.states - 1}' if rule.fades else ''}: {rule.legend[state].name}"

    def buttons(self) -> Rows:
        """One for each part. Other states may be hundreds, so they share one, with arrows below it."""
        rule, context, color_of = self._rule, self._game.context, self._game.style.state_color

        def part(state: int) -> Button:
            take, word = partial(self.take_state, state), _telling_word(rule, state)
            return Button(take, self._words(state), word, swatch=color_of(state), taken=state == self.state)

        if rule.parts or rule.states == 2:
            return [[part(state)] for state in rule.parts]
        turn = Button.giving(context, cmd.NEXT_STATE, f"State {self.state}")
        arrows = Button.giving(context, cmd.PREVIOUS_STATE, "◄"), turn._replace(words="►")
        return [[turn._replace(swatch=color_of(self.state))], arrows]


def _telling_word(rule: Rule, state: int) -> str:
    """A button has room for one word, and "electron head" differs from "electron tail" in its last."""
    words = [each.name.rpartition(" ")[2].capitalize() for each in rule.legend]
    return words[state] if words[state].isalpha() and words.count(words[state]) == 1 else f"State {state}"


def tool_buttons(context: Context, taken: Tool) -> Rows:
    tools = [
        Button.giving(context, tool.command, tool.name.capitalize(), tool.picture, tool is taken)
        for tool in TOOLS
    ]
    return [[button] for button in (*tools, Button.giving(context, cmd.TOOLS, "Tools…", pictures.MENU))]


def tools_menu(context: Context) -> MenuScene:
    for_ghosts = (cmd.PLACE_AGAIN, cmd.PASTE_MODE)
    commands = [command for command in cmd.BLOCK_SECTION.commands if command not in for_ghosts]
    commands += [cmd.GO_TO_CELL, cmd.ENVIRONMENT, *cmd.TOOL_SECTION.commands[1:]]
    rows = [
        Item(command.help, partial(Pop, Perform(command)), note=context.keymap.label(command))
        for command in commands
    ]
    return MenuScene(context, "Tools", rows, 66)


def draw_shape(
    canvas: Canvas, view: Viewport, tool: Tool, ends: tuple[Point, Point], background: RGB
) -> None:
    """The shape as it would be drawn."""
    start, end = ((x >> view.zoom, y >> view.zoom) for x, y in ends)
    box, color = Box.spanning(start, end), canvas.theme.good
    canvas.tint(view.rect_of(box.in_cells(view.zoom)), background, DIMMED)
    if tool is LINE and max(box.width, box.height) > LONGEST_PREVIEW:
        draw_frame(canvas, view, box.in_cells(view.zoom), color, FAINT)
    elif tool.shape and (seen := box.overlap(view.squares)):
        marks = tool.shape(start, end, 1).window(seen)
        draw_veil(canvas, view, seen, marks, pale(color, background), PREVIEW)
