"""The command table as the help screen tells it: one line for all the directions of a move."""

from collections.abc import Collection, Sequence

from game.commands import table as cmd
from game.commands.command import Command, Group, Section
from game.commands.gamepad import pad_labels
from game.commands.keymap import Keymap, key_label

# Keys, and what they do.
Line = tuple[str, str]

ARROWS = {"left": "←", "up": "↑", "down": "↓", "right": "→"}
WIDEST_KEYS = 14
# The one line for two commands that are opposites.
PAIRS = {
    (cmd.UP, cmd.DOWN): "The line above or below",
    (cmd.LEFT, cmd.RIGHT): "The choice before, or the next",
    (cmd.PAGE_UP, cmd.PAGE_DOWN): "A page up or down",
    (cmd.FIRST, cmd.LAST): "The first or the last line",
    (cmd.TURN_TOY, cmd.TURN_TOY_BACK): "Aim the slingshot, or turn the stamp",
    (cmd.NEXT_KIND, cmd.PREVIOUS_KIND): "Another ship, stamp or size",
    (cmd.NEXT_TOY, cmd.PREVIOUS_TOY): "The next toy, or the one before",
    (cmd.ZOOM_IN, cmd.ZOOM_OUT): "Zoom in or out",
    (cmd.SCRUB_BACK, cmd.SCRUB_ON): "Back or on along the timeline",
    (cmd.ROTATE_RIGHT, cmd.ROTATE_LEFT): "Rotate clockwise or counterclockwise",
    (cmd.FLIP_X, cmd.FLIP_Y): "Flip left to right, or top to bottom",
    (cmd.NEXT_STATE, cmd.PREVIOUS_STATE): "Draw in the next state, or the one before",
    (cmd.PICK_UP, cmd.PICK_DOWN): "The row above or below",
    (cmd.PICK_PAGE_UP, cmd.PICK_PAGE_DOWN): "A page up or down",
    (cmd.PICK_FIRST, cmd.PICK_LAST): "The first or the last one",
    (cmd.CARET_LEFT, cmd.CARET_RIGHT): "Move the caret",
    (cmd.CARET_HOME, cmd.CARET_END): "Move the caret to the start or the end",
}


def _label(key: str) -> str:
    held, plus, base = key.rpartition("+")
    return key_label(held + plus + ARROWS[base]) if base in ARROWS else key_label(key)


def _keys(command: Command, keymap: Keymap, groups: Sequence[Group]) -> str:
    """Leaves out keys that do something else here, the keypad's twins, and whatever has no room."""
    keys = [key for key in keymap.keys(command) if keymap.command(key, groups) == command]
    labels = [_label(key) for key in (*keys[:1], *(key for key in keys[1:] if "kp" not in key))]
    while len(labels) > 1 and len(" or ".join(labels)) > WIDEST_KEYS:
        labels.pop()
    return " or ".join(labels) or "in the menu"


def _lines(
    section: Section, commands: Sequence[Command], keymap: Keymap, groups: Sequence[Group]
) -> list[Line]:
    """A row of directions that are still on the arrows is one line, and so is a pair."""
    joined: dict[Command, Line] = {}
    for row in section.directions:
        present = [command for command in row.steps if command in commands]
        if len(present) >= len(ARROWS) and all(keymap.keys(command) == command.keys for command in present):
            joined |= dict.fromkeys(present, (key_label(row.held + "arrows"), row.summary))
    for pair, words in PAIRS.items():
        if all(command in commands and keymap.keys(command) for command in pair):
            keys = "  ".join(_label(keymap.keys(command)[0]) for command in pair)
            joined |= dict.fromkeys(pair, (keys, words))
    lines = (joined.get(command) or (_keys(command, keymap, groups), command.help) for command in commands)
    return list(dict.fromkeys(lines))


def help_sections(
    keymap: Keymap, groups: Sequence[Group], handled: Collection[Command]
) -> list[tuple[str, list[Line]]]:
    """A section that is nothing but directions joins the cursor's."""
    sections: dict[str, list[Line]] = {}
    cursor = cmd.CURSOR_SECTION.title
    for section, commands in keymap.offered(groups, handled).items():
        directions = {command for row in section.directions for command in row.steps}
        title = cursor if cursor in sections and directions.issuperset(commands) else section.title
        sections.setdefault(title, []).extend(_lines(section, commands, keymap, groups))
    return list(sections.items())


def pad_lines(groups: Sequence[Group]) -> list[Line]:
    given = reversed(pad_labels(groups).items())
    return [(button, command.help) for command, button in given if button.isalpha()]
