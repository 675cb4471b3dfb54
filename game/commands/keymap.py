"""Which key does what, and how a key is written for the player."""

from collections.abc import Collection, Mapping, Sequence

from game.base.errors import InputError
from game.commands import table as cmd
from game.commands.command import Command, Group, Section

KEY_LABELS = {
    "escape": "Esc",
    "return": "Enter",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "delete": "Del",
    "insert": "Ins",
}
# The keys of 1988 stay, and so do those of menus, questions and text fields.
FIXED = (
    cmd.BACK,
    cmd.SAVE,
    cmd.SLOWER,
    cmd.FASTER,
    cmd.AUTO_COLOR,
    cmd.NEXT_COLOR,
    cmd.NEXT_BACKGROUND,
    cmd.PACER,
)
# The groups of play, and those of the editor. Within each, a key may have only one meaning.
REBINDABLE_SCREENS = (
    ("play", "game", "files", "everywhere"),
    ("editor", "roaming", "cursor", "game", "files", "everywhere"),
)


def rebindable(command: Command) -> bool:
    return command not in FIXED and any(command.group in groups for groups in REBINDABLE_SCREENS)


def key_label(key: str) -> str:
    """`ctrl+pageup` as `Ctrl+PgUp`."""
    modifier, plus, rest = key.partition("+")
    if modifier in ("ctrl", "alt", "shift") and plus:
        return f"{modifier.title()}+{key_label(rest)}"
    if key.startswith("kp"):
        return f"Keypad {key[2:].title()}"
    return KEY_LABELS.get(key, key.title())


class Keymap:
    def __init__(self, bindings: Mapping[str, Sequence[str]] | None = None) -> None:
        """`bindings` has the keys of the commands that the player has rebound."""
        names = {command.name for command in cmd.COMMANDS if rebindable(command)} if bindings else set()
        self._bindings = {name: list(keys) for name, keys in (bindings or {}).items() if name in names}
        self._bound = {
            (command.group, key): command
            for command in sorted(cmd.COMMANDS, key=lambda command: command in FIXED)
            for key in self.keys(command)
        }

    def keys(self, command: Command) -> tuple[str, ...]:
        return tuple(self._bindings.get(command.name, command.keys))

    def rivals(self, command: Command, key: str) -> list[Command]:
        """The other commands that have the key wherever this one is in force."""
        near = {group for groups in REBINDABLE_SCREENS if command.group in groups for group in groups}
        return [
            other
            for (group, bound), other in self._bound.items()
            if bound == key and group in near and other != command
        ]

    def rebound(self, command: Command, key: str) -> dict[str, list[str]]:
        """The bindings with this key in place of the command's first, and taken from its rivals."""
        bindings = {
            **self._bindings,
            command.name: [key, *(other for other in self.keys(command)[1:] if other != key)],
        }
        for rival in self.rivals(command, key):
            if not rebindable(rival):
                raise InputError(f'{key_label(key)} always means "{rival.help}". Press another key.')
            bindings[rival.name] = [other for other in self.keys(rival) if other != key]
        return bindings

    def label(self, command: Command) -> str:
        """The key to name when telling the player how to give a command."""
        keys = self.keys(command)
        return key_label(keys[0]) if keys else ""

    def command(self, key: str, groups: Sequence[Group]) -> Command | None:
        """What the key does in the first of the groups that binds it."""
        return next(filter(None, (self._bound.get((group, key)) for group in groups)), None)

    def offered(self, groups: Sequence[Group], handled: Collection[Command]) -> dict[Section, list[Command]]:
        """The handled commands of these groups, less any whose keys an earlier group has all taken."""

        def is_offered(command: Command) -> bool:
            keys = self.keys(command)
            reachable = not keys or any(self.command(key, groups) == command for key in keys)
            return command.group in groups and command in handled and reachable

        found = {section: list(filter(is_offered, section.commands)) for section in cmd.SECTIONS}
        return {section: commands for section, commands in found.items() if commands}
