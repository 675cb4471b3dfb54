"""The kinds of row in the command table."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Literal, TypeVar

from game.life.geometry import Point

Result = TypeVar("Result")

# A group of commands that are in force together. A scene lists the groups that it takes.
Group = Literal[
    "everywhere", "files", "menu", "question", "text", "search", "numbers",
    "toys", "holding", "sandbox",
    "game", "play", "editor", "cursor", "roaming", "painter", "framing", "cube", "planes", "census",
    "identifying", "identity", "census_entry", "locating",
    "hexagons", "hexagon_stamp", "states", "icons",
    "building", "pasted_rule", "timing", "notes", "reading", "writing", "gif",
    "picker", "library", "browser", "more", "tutorial",
    "moves", "classroom", "entry", "compare", "exercise", "predict", "lesson", "worksheet", "printing",
    "rules", "contest", "placing", "watching", "trying", "result", "organism", "initials",
    "puzzle", "tray", "posing", "solved", "duel", "rematch",
    "collecting", "guide",
    "hunt",
]  # fmt: skip

# By direction: its keys, and its step.
Ways = Mapping[str, tuple[str, Point]]
EIGHT_WAYS: Ways = {
    "up": ("up kp8", (0, -1)),
    "down": ("down kp2", (0, 1)),
    "left": ("left kp4", (-1, 0)),
    "right": ("right kp6", (1, 0)),
    "up_left": ("home kp7", (-1, -1)),
    "up_right": ("pageup kp9", (1, -1)),
    "down_left": ("end kp1", (-1, 1)),
    "down_right": ("pagedown kp3", (1, 1)),
}
FOUR_WAYS: Ways = {way: EIGHT_WAYS[way] for way in ("left", "right", "up", "down")}
ARROWS: Ways = {way: (way, step) for way, (_, step) in FOUR_WAYS.items()}


class Command:
    """Something that the player can do. A scene binds it to a handler."""

    # Whether holding the key does it again and again.
    repeats = False

    def __init__(self, name: str, group: Group, keys: str, label: str, help: str) -> None:
        # The settings file stores rebound keys under this name, so it must not change.
        self.name = name
        self.group = group
        # As a replay script spells them. The first is the one that hints show.
        self.keys = tuple(keys.split())
        # A word or two for the hint line. A capital that matches the key is lit, as in "sloW".
        self.label = label
        self.help = help

    def __repr__(self) -> str:
        return f"<command {self.name}>"


class Repeating(Command):
    repeats = True


class Directions:
    """A command for each direction, whose words replace {} in `help`. `summary` stands for them all."""

    def __init__(
        self,
        name: str,
        group: Group,
        label: str,
        help: str,
        summary: str,
        held: str = "",
        ways: Ways = EIGHT_WAYS,
    ) -> None:
        self.summary = summary
        self.held = held
        self.steps: dict[Command, Point] = {}
        for way, (keys, step) in ways.items():
            words = help.format(way.replace("_", " and "))
            chords = " ".join(held + key for key in keys.split())
            self.steps[Repeating(f"{name}_{way}", group, chords, label, words)] = step
        # The one that a hint stands for.
        self.right = next(command for command, step in self.steps.items() if step == (1, 0))

    def to(self, handler: Callable[[int, int], Result]) -> dict[Command, Callable[[], Result]]:
        """Binds each direction to the handler, which is given its step as dx and dy."""
        return {command: partial(handler, *step) for command, step in self.steps.items()}


class Section:
    """Commands under one heading of the help screen, the command menu and the manual."""

    def __init__(self, title: str, *rows: Command | Directions) -> None:
        self.title = title
        self.directions = [row for row in rows if isinstance(row, Directions)]
        self.commands = [
            command for row in rows for command in (row.steps if isinstance(row, Directions) else [row])
        ]
