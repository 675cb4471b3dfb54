"""Tab: every command of the game with its key, to search and to give."""

from collections.abc import Collection, Sequence
from functools import partial

from game.commands import table as cmd
from game.commands.command import Command, Group
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.menu_scene import MenuScene
from game.ui.transitions import Bindings, Perform, Pop, Transition
from game.ui.widgets.frames import draw_dialog, text_line
from game.ui.widgets.hints import MOVE_IN_MENU, Hint, Hints
from game.ui.widgets.menu import Heading, Item, Menu, Row

WIDTH = 70
LINES = 28
UNLISTED = (cmd.COMMAND_MENU, cmd.BACK)


class CommandMenu(MenuScene):
    name = "commands"
    groups = ("search", "menu")
    takes_text = True

    def __init__(self, context: Context, groups: Sequence[Group], handled: Collection[Command]) -> None:
        self.sections = context.keymap.offered(groups, handled)
        self.search = ""
        super().__init__(context, "Commands", [])
        self._filter("")

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            cmd.COMMAND_MENU: Pop,
            cmd.SHORTEN_SEARCH: lambda: self._filter(self.search[:-1]),
        }

    def _filter(self, search: str) -> None:
        self.search, keymap = search, self.context.keymap
        rows: list[Row] = []
        for section, commands in self.sections.items():
            items = [
                Item(command.help, partial(Pop, Perform(command)), note=keymap.label(command))
                for command in commands
                if command not in UNLISTED
                and all(
                    word in f"{section.title} {command.label} {command.help} {keymap.label(command)}".lower()
                    for word in search.lower().split()
                )
            ]
            rows += [Heading(section.title), *items] if items else []
        self.menu = Menu(rows)

    def typed(self, text: str) -> Transition | None:
        self._filter((self.search + text).lstrip()[:40])
        return None

    def hints(self) -> Hints:
        return (MOVE_IN_MENU, Hint(cmd.PAGE_DOWN, "More"), Hint(cmd.CHOOSE, "Do it"), cmd.BACK)

    def draw(self, canvas: Canvas) -> None:
        area, theme = draw_dialog(canvas, self.title, WIDTH, LINES), canvas.theme
        words = f"Find: {self.search}_" if self.search else "Type to find a command"
        drawn = canvas.label(words, text_line(canvas, area, 0), theme.hot if self.search else theme.dim)
        canvas.caret.topleft = drawn.topright
        area = text_line(canvas, area, 1, area.height // canvas.line - 1)
        if self.menu.rows:
            self.menu.draw(canvas, area, self.click_row)
        else:
            canvas.label("No command has those words.", text_line(canvas, area, 1), theme.dim, "center")
