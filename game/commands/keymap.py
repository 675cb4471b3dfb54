"""Which key does what, and how a key is written for the player."""

from collections.abc import Mapping, Sequence

from game.base.errors import InputError
from game.commands.command import Command, Section
from game.commands.cube import FLAT_ONLY
from game.commands.table import COMMANDS, SECTIONS

KEY_LABELS = {
    "escape": "Esc",
    "return": "Enter",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "delete": "Del",
    "insert": "Ins",
}
# The keys of 1988 stay, and so do those of menus, questions and text fields.
FIXED = ("back", "save", "slower", "faster", "auto_color", "next_color", "next_background", "pacer")
# The contexts of play, and those of the editor. Within each, a key may have only one meaning.
REBINDABLE_SCREENS = (
    ("play", "game", "files", "everywhere"),
    ("editor", "roaming", "cursor", "game", "files", "everywhere"),
)


def rebindable(command: Command) -> bool:
    return command.name not in FIXED and any(command.context in contexts for contexts in REBINDABLE_SCREENS)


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
        self._bindings = {
            name: list(keys)
            for name, keys in (bindings or {}).items()
            if name in COMMANDS and rebindable(COMMANDS[name])
        }
        self._bound = {
            (command.context, key): command
            for command in sorted(COMMANDS.values(), key=lambda command: command.name in FIXED)
            for key in self.keys(command)
        }

    def keys(self, command: Command) -> tuple[str, ...]:
        return tuple(self._bindings.get(command.name, command.keys))

    def rivals(self, command: Command, key: str) -> list[Command]:
        """The other commands that have the key wherever this one is in force."""
        near = {
            context for contexts in REBINDABLE_SCREENS if command.context in contexts for context in contexts
        }
        return [
            other
            for (context, bound), other in self._bound.items()
            if bound == key and context in near and other != command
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

    def label(self, name: str) -> str:
        """The key to name when telling the player how to give a command."""
        keys = self.keys(COMMANDS[name])
        return key_label(keys[0]) if keys else ""

    def command(self, key: str, contexts: Sequence[str]) -> Command | None:
        """What the key does in the first of the contexts that binds it."""
        return next(filter(None, (self._bound.get((context, key)) for context in contexts)), None)

    def sections(self, contexts: Sequence[str]) -> list[Section]:
        """The commands of these contexts, less any whose keys an earlier context has all taken."""

        def offered(command: Command) -> bool:
            keys = self.keys(command)
            reachable = not keys or any(self.command(key, contexts) == command for key in keys)
            meaningless = "cube" in contexts and command.name in FLAT_ONLY
            return command.context in contexts and reachable and not meaningless

        sections = (Section(title, tuple(filter(offered, commands))) for title, commands in SECTIONS)
        return [section for section in sections if section.commands]
