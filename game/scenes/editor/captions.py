"""The editor's words: its tag on the status line, its dock, and its hints."""

from game.base.numbers import brief
from game.board.cursor import Cursor
from game.board.editing_aids import Button, Rows
from game.board.swatch import state_name
from game.commands import table as cmd
from game.life.geometry import Box
from game.life.rules.rule import Rule
from game.scenes.editor.hand import Hand
from game.scenes.editor.tools import PENCIL, Tool
from game.ui.context import Context
from game.ui.font import shortened
from game.ui.hints import CANCEL, MOVE_CURSOR, Hint, Hints

# In columns, on the status line.
LONGEST_STATE_NAME = 14
# With more rows of states than this, the smallest window has room only for the needful buttons.
FEW_STATE_ROWS = 3


def editor_tag(rule: Rule, tool: Tool, hand: Hand, box: Box | None, state: int, place: str) -> str:
    word, age = "EDIT" if tool is PENCIL else tool.name.upper(), ""
    if ghost := hand.ghost:
        word = "PLACE" if hand.paste_mode == "add" else hand.paste_mode.upper()
        box, age = ghost.block.box, f" {ghost.age:+}" if ghost.age else ""
    if box:
        return f"{word} {brief(box.width, 7)}×{brief(box.height, 7)}{age} at {place}"
    if rule.states > 2:
        pen = (rule.parts and shortened(state_name(rule, state), LONGEST_STATE_NAME)) or f"State {state}"
        return f"{word} {pen} at {place}"
    return f"{word} {place}"


def editor_dock(context: Context, tools: Rows, states: Rows, steppers: Rows) -> Rows:
    if len(states) > FEW_STATE_ROWS:
        return [*tools, *states, *steppers]
    identify = Button.giving(context, cmd.IDENTIFY, "Identify")
    start = Button.giving(context, cmd.MAKE_START, "Set Gen 0")
    return [*tools, *states, [identify], [start], "Step", *steppers]


def editor_hints(rule: Rule, tool: Tool, hand: Hand, cursor: Cursor, selection: Box | None) -> Hints:
    rotate, *flips = (
        (cmd.TURN_SIXTH, cmd.MIRROR_X, cmd.MIRROR_Y)
        if rule.hexagonal
        else (cmd.ROTATE_RIGHT, cmd.FLIP_X, cmd.FLIP_Y)
    )
    if hand.ghost:
        place, rare = Hint(cmd.TOGGLE, "Place"), (MOVE_CURSOR, cmd.PLACE_AGAIN, cmd.FORECAST)
        return place, rotate, *flips, cmd.EVOLVE, CANCEL, cmd.PASTE_MODE, cmd.EVOLVE_BACK, *rare
    if cursor.anchor:
        return MOVE_CURSOR, Hint(cmd.TOGGLE, "Finish"), CANCEL, cmd.GO_TO_CELL
    if selection:
        usual = cmd.CUT, cmd.COPY, cmd.CLEAR, cmd.LIFT, rotate, cmd.TOOLS, cmd.EVOLVE
        return *usual, CANCEL, *flips, cmd.IDENTIFY, cmd.RANDOM_FILL, cmd.EVOLVE_BACK, cmd.EVOLVE_OUTSIDE
    first = cmd.TOGGLE if tool is PENCIL else Hint(cmd.TOGGLE, "Start")
    state = [cmd.NEXT_STATE] if rule.parts else [cmd.LIST_STATES] if rule.states > 2 else []
    common = cmd.SAVE, cmd.UNDO, cmd.TOOLS, cmd.HELP, cmd.COMMAND_MENU
    others = cmd.STEP_ALL, cmd.PASTE, cmd.LIBRARY, cmd.GO_TO_CELL, cmd.IDENTIFY, cmd.STEP_ALL_BACK, cmd.NOTES
    return MOVE_CURSOR, first, Hint(cmd.BACK, "Play"), *state, *common, *others
