"""What the buttons of a gamepad do. They are named as on an Xbox pad."""

from collections.abc import Sequence
from typing import NamedTuple

from game.commands import table as cmd
from game.commands.command import Command, Group


class PadButton(NamedTuple):
    """Gives the first of its commands that the scene takes, or else whatever the table has on its key."""

    commands: tuple[Command, ...] = ()
    key: str = ""


PAD_BUTTONS = {
    "A": PadButton((cmd.GO, cmd.PLACE_PIECE, cmd.TOGGLE), "return"),
    "B": PadButton(key="escape"),
    "X": PadButton(
        (
            cmd.STEP,
            cmd.TURN_PIECE,
            cmd.IMPROVE,
            cmd.TAKE_BACK,
            cmd.UNDO,
            cmd.RETRY,
            cmd.COUNT_NEIGHBORS,
            cmd.STAMP_CLASSIC,
            cmd.ERASE_INITIAL,
            cmd.REMATCH,
            cmd.TRY_OUT,
            cmd.PAUSE_HUNT,
            cmd.UNDO_MOVE,
        )
    ),
    "Y": PadButton(
        (
            cmd.EDIT,
            cmd.RUN_PUZZLE,
            cmd.LAUNCH,
            cmd.END_ENTRY,
            cmd.CHECK_ANSWER,
            cmd.PREDICT,
            cmd.AUTOPLAY,
            cmd.HIGH_SCORES,
            cmd.NEXT_TAB,
            cmd.NEXT_CHAPTER,
            cmd.DUEL_TIP,
            cmd.HELP,
        )
    ),
    "LB": PadButton((cmd.SLOWER, cmd.REPHASE_PIECE, cmd.SHOW_GHOST, cmd.NEXT_GHOST), "pageup"),
    "RB": PadButton(
        (cmd.FASTER, cmd.FLIP_PIECE, cmd.SHOW_NUMBERS, cmd.DRAG_CELL, cmd.PAUSE_RUN, cmd.LESSONS), "pagedown"
    ),
    "LT": PadButton((cmd.ZOOM_OUT, cmd.REWIND_PUZZLE, cmd.EARLIER_TRY, cmd.PREVIEW_WORKSHEET)),
    "RT": PadButton((cmd.ZOOM_IN, cmd.STEP_PUZZLE, cmd.LATER_TRY, cmd.MORE)),
    "Select": PadButton((cmd.SAVE, cmd.NEXT_PIECE, cmd.TAKE_HINT, cmd.HELP)),
    "Start": PadButton((cmd.COMMAND_MENU,)),
    "↑": PadButton(key="up"),
    "↓": PadButton(key="down"),
    "←": PadButton(key="left"),
    "→": PadButton(key="right"),
}
# With a toy in hand, these come first.
TOY_BUTTONS = {
    "A": cmd.USE_TOY,
    "X": cmd.TURN_TOY,
    "Y": cmd.NEXT_KIND,
    "LB": cmd.PREVIOUS_TOY,
    "RB": cmd.NEXT_TOY,
    "LT": cmd.RUN_BACK,
    "RT": cmd.UNDO,
}


def pad_command(button: str, groups: Sequence[Group]) -> Command | None:
    """Goes by the table's own keys, so that rebinding a key leaves the pad as it was."""
    if "holding" in groups and button in TOY_BUTTONS:
        return TOY_BUTTONS[button]
    commands, key = PAD_BUTTONS[button]
    named = (command for command in commands if command.group in groups)
    # Where a cursor moves, Page Up and Page Down are diagonals, which no shoulder button should be.
    keyed = (
        command
        for group in groups
        for command in cmd.COMMANDS
        if command.group == group and key in command.keys and not (group == "cursor" and "page" in key)
    )
    return next(named, None) or next(keyed, None)


def pad_labels(groups: Sequence[Group]) -> dict[Command, str]:
    """For each command that a button gives in these groups, that button."""
    given = ((pad_command(button, groups), button) for button in reversed(PAD_BUTTONS))
    return {command: button for command, button in given if command}
