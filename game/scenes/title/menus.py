"""The title's menus. A scene is imported only when it is chosen, which keeps the first frame quick."""

from collections.abc import Callable
from typing import NamedTuple

from game.ui.context import Context
from game.ui.menu import Item, MenuScene, Row
from game.ui.scene import Push, Scene
from game.ui.transitions import Begin, Quit, Transition


class Destination(NamedTuple):
    label: str
    hot: str
    help: str
    target: Callable[[Context], Scene | Begin]

    def go(self, context: Context) -> Transition:
        target = self.target(context)
        return Push(target) if isinstance(target, Scene) else target

    def item(self, context: Context) -> Item:
        return Item(self.label, lambda: self.go(context), self.help, self.hot)


def _play(context: Context) -> Scene:
    from game.scenes.prompt import PromptScene

    return PromptScene(context)


def _library(context: Context) -> Scene:
    from game.scenes.library import LibraryScene

    return LibraryScene(context)


def _challenge(context: Context) -> Scene:
    from game.scenes.challenge.rules import RulesScene

    return RulesScene(context)


def _classroom(context: Context) -> Scene:
    from game.scenes.classroom.entry import EntryScene

    return EntryScene(context)


def _tutorial(context: Context) -> Scene:
    from game.scenes.tutorial import TutorialScene

    return TutorialScene(context)


def _rule_editor(context: Context) -> Scene:
    from game.scenes.rules.editor import RuleEditor

    return RuleEditor(context)


def _environments(context: Context) -> Scene:
    from game.scenes.rules.scenarios import ScenarioList

    return ScenarioList(context)


def _one_dimension(context: Context) -> Scene:
    from game.scenes.rules.one_dimension import OneDimension

    return OneDimension(context)


def _three_dimensions(context: Context) -> Scene:
    from game.scenes.rules.three_dimensions import CubeMenu

    return CubeMenu(context)


def _palettes(context: Context) -> Scene:
    from game.scenes.palettes.picker import PalettePicker

    return PalettePicker(context)


def _settings(context: Context) -> Scene:
    from game.scenes.settings import SettingsScene

    return SettingsScene(context)


def _puzzles(context: Context) -> Scene:
    from game.scenes.puzzles.map import MapScene

    return MapScene(context)


def _first_puzzle(context: Context) -> Scene:
    from game.scenes.puzzles.map import MapScene

    return MapScene(context, from_the_start=True)


def _duel(context: Context) -> Scene:
    from game.scenes.duel.ladder import LadderScene

    return LadderScene(context)


def _hunt(context: Context) -> Scene:
    from game.scenes.hunt.opening import open_hunt

    return open_hunt(context)


def _guide(context: Context) -> Scene:
    from game.scenes.guide.guide import GuideScene

    return GuideScene(context)


def _sandbox(context: Context) -> Begin:
    from game.scenes.sandbox import open_sandbox

    return open_sandbox(context)


SANDBOX = Destination("Sandbox", "S", "A living world, and toys to poke it with", _sandbox)
PUZZLES = Destination("Puzzles", "Z", "From keeping one cell alive to building an adder", _puzzles)
DUEL = Destination("Duel", "D", "Outlive a friend, or climb the ladder", _duel)
FIRST_PUZZLE = Destination("New here?", "N", "Learn how Life works by playing", _first_puzzle)
HUNT = Destination("Hunt", "U", "Search random soups for rare life", _hunt)
GUIDE = Destination("Guide", "G", "Your field guide to the kinds of life that you have found", _guide)
# These have a key on the title, and no row.
SHORTCUTS = (
    SANDBOX,
    PUZZLES,
    DUEL,
    HUNT,
    GUIDE,
    FIRST_PUZZLE,
    Destination("How Life works", "T", "", _tutorial),
)
MAIN = (
    Destination("Play", "P", "Start a game, or go on with one", _play),
    Destination("Library", "L", "Famous patterns to watch and play", _library),
    Destination("Challenge", "C", "Make the longest life from fewer than 15 cells", _challenge),
    Destination("Classroom", "r", "Ten lessons, and a grid that shows why cells live and die", _classroom),
)
MORE = (
    Destination("How Life works", "w", "A short tutorial in pictures", _tutorial),
    Destination("Rule editor", "R", "Famous rules to try, and boxes to make your own", _rule_editor),
    Destination("Environments", "E", "Walls, springs, zones, old age and chance", _environments),
    Destination("One dimension", "O", "Wolfram's rules for a single row of cells", _one_dimension),
    Destination("Three dimensions", "T", "Life in a cube that you can turn", _three_dimensions),
    Destination("Palettes", "a", "Pick the colors, or make your own", _palettes),
    Destination("Settings", "S", "Window, text size, sound and keys", _settings),
)


def main_rows(context: Context) -> list[Row]:
    def more() -> Transition:
        return Push(MenuScene(context, "More", [destination.item(context) for destination in MORE]))

    return [
        *(destination.item(context) for destination in MAIN),
        Item("More…", more, "Other rules, other dimensions and the settings", "o"),
        Item("Exit", Quit, "Leave VGALIFE", "x"),
    ]
