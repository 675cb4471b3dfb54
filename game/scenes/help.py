"""The two lists of a screen's commands: the help pages on H, and the menu on Tab."""

from collections.abc import Collection, Sequence
from functools import partial

from pygame import Rect

from game.commands import table as cmd
from game.commands.command import Command, Group
from game.commands.summary import Line, help_sections, pad_lines
from game.ui.canvas import Canvas, Pointer
from game.ui.context import Context
from game.ui.font import columns
from game.ui.frames import draw_dialog, draw_page, text_line
from game.ui.hints import MOVE_IN_MENU, Hint, Hints
from game.ui.menu import Heading, Item, Menu, MenuScene, Row
from game.ui.scene import Scene
from game.ui.transitions import Bindings, Perform, Pop

RULES = "An empty cell with 3 neighbors is born. A live cell with 2 or 3 lives on."
KEY_COLUMNS = 23
LEAST_COLUMNS = 78
MOUSE = (
    ("Left drag", "Draw or erase cells"),
    ("Shift+left drag", "Select a block"),
    ("Right drag", "Move the view"),
    ("Wheel", "Zoom at the pointer"),
    ("Right click", "Identify that thing"),
)
TOY_MOUSE = (("Left drag", "Pull the slingshot back; spray, stamp or erase"), *MOUSE[2:])
STATE_MOUSE = (("Right click", "Draw in the state of that cell"),)
CUBE_MOUSE = (
    ("Drag", "Turn the cube; on the editor's plane, draw or erase"),
    ("Wheel", "Zoom; on the editor's plane, go to the next plane"),
)
MENU_WIDTH = 70
MENU_LINES = 28
# The last three have buttons. As rows they would move those that released replays count on.
UNLISTED = (cmd.COMMAND_MENU, cmd.BACK, cmd.LESSONS, cmd.PREVIEW_WORKSHEET, cmd.MORE)
# So would the commands of these groups, which therefore have a page of their own.
SECOND_PAGE: tuple[Group, ...] = (
    *("hexagons", "hexagon_stamp", "states", "icons", "building", "pasted_rule", "timing", "notes", "gif"),
    *("collecting", "identifying", "census_entry"),
)


class HelpScene(Scene):
    name = "help"
    groups = ("menu",)

    def __init__(
        self, context: Context, groups: Sequence[Group], handled: Collection[Command], rules: str
    ) -> None:
        super().__init__(context)
        self.sections = help_sections(context.keymap, groups, handled)
        if "cube" in groups or "game" in groups:
            mouse = CUBE_MOUSE if "cube" in groups else TOY_MOUSE if "holding" in groups else MOUSE
            self.sections.insert(
                1, ("Mouse", [*mouse[:-1], *STATE_MOUSE] if "states" in groups else [*mouse])
            )
        if context.using_pad:
            self.sections.insert(0, ("Gamepad", pad_lines(groups)))
        self.rules = rules or RULES
        self.page = 0

    def _across(self) -> int:
        """How many lists stand side by side."""
        metrics = self.context.metrics
        return max(1, metrics.width // (LEAST_COLUMNS * metrics.column))

    def _lists(self) -> list[list[tuple[str, Line]]]:
        """Lines with their headings, which stand beside the first of a section and the first of a list."""
        metrics = self.context.metrics
        down = metrics.body.height // metrics.line - 2
        lines = [
            (title, index == 0, line) for title, lines in self.sections for index, line in enumerate(lines)
        ]
        return [
            [(title if first or not row else "", line) for row, (title, first, line) in enumerate(part)]
            for part in (lines[top : top + down] for top in range(0, len(lines), down))
        ]

    @property
    def pages(self) -> int:
        return -(-len(self._lists()) // self._across())

    def bindings(self) -> Bindings:
        return {
            **dict.fromkeys((cmd.DOWN, cmd.RIGHT, cmd.PAGE_DOWN), lambda: self.turn_to(self.page + 1)),
            **dict.fromkeys((cmd.UP, cmd.LEFT, cmd.PAGE_UP), lambda: self.turn_to(self.page - 1)),
            **dict.fromkeys((cmd.BACK, cmd.CHOOSE, cmd.HELP), Pop),
            cmd.FIRST: lambda: self.turn_to(0),
            cmd.LAST: lambda: self.turn_to(-1),
        }

    def turn_to(self, page: int) -> None:
        self.page = page % self.pages

    def pointer(self, event: Pointer) -> None:
        if event.kind == "press":
            self.turn_to(self.page + 1)
        elif event.kind == "wheel":
            self.page = min(max(self.page - event.delta[1], 0), self.pages - 1)

    def resized(self) -> None:
        self.page = min(self.page, self.pages - 1)

    def frame_key(self) -> object:
        return None

    def hints(self) -> Hints:
        return (Hint(cmd.DOWN, "More keys", "↑↓"), cmd.BACK) if self.pages > 1 else (cmd.BACK,)

    def draw(self, canvas: Canvas) -> None:
        note = f"Page {self.page + 1} of {self.pages}" if self.pages > 1 else ""
        area, theme, column = draw_page(canvas, "Help", note), canvas.theme, canvas.column
        canvas.label(self.rules, Rect(0, area.top, canvas.metrics.width, canvas.line), theme.good, "center")
        across = self._across()
        width = min(area.width // across, (LEAST_COLUMNS + 6) * column)
        for place, lines in enumerate(self._lists()[self.page * across :][:across]):
            left = area.centerx + (2 * place - across) * width // 2
            for row, (title, (keys, words)) in enumerate(lines):
                top = area.top + (2 * row + 3) * canvas.line // 2
                if title:
                    canvas.fill(Rect(left, top, width - column, canvas.scale), theme.panel)
                heading = canvas.text(title, (left, top), theme.accent)
                # Keys stand right up against their words, and a long heading pushes both along.
                edge = max(left + KEY_COLUMNS * column, heading.right + (columns(keys) + 1) * column)
                canvas.text(keys, (edge - columns(keys) * column, top), theme.hot)
                room = left + width - edge - 2 * column
                canvas.label(words, Rect(edge + 2 * column, top, room, canvas.line))


class CommandMenu(MenuScene):
    """Every command with its key, to search and to give."""

    name = "commands"
    groups: tuple[Group, ...] = ("search", "menu")
    takes_text = True

    def __init__(self, context: Context, groups: Sequence[Group], handled: Collection[Command]) -> None:
        self.sections = context.keymap.offered(groups, handled)
        self.search, self.on_second_page = "", False
        super().__init__(context, "Commands", [])
        self._filter("")
        self.groups += ("more",) if self._elsewhere else ()

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            cmd.COMMAND_MENU: Pop,
            cmd.SHORTEN_SEARCH: lambda: self._filter(self.search[:-1]),
            cmd.MORE: self.turn_page,
        }

    def turn_page(self) -> None:
        self.context.sound("move")
        self.on_second_page = not self.on_second_page
        self._filter(self.search)

    def _filter(self, search: str) -> None:
        self.search = search
        self.menu = Menu(self._rows(self.on_second_page))
        self._elsewhere = sum(isinstance(row, Item) for row in self._rows(not self.on_second_page))

    def _rows(self, second_page: bool) -> list[Row]:
        keymap = self.context.keymap
        rows: list[Row] = []
        for section, commands in self.sections.items():
            items = [
                Item(command.help, partial(Pop, Perform(command)), note=keymap.label(command))
                for command in commands
                if command not in UNLISTED
                and (command.group in SECOND_PAGE) == second_page
                and all(
                    word in f"{section.title} {command.label} {command.help} {keymap.label(command)}".lower()
                    for word in self.search.lower().split()
                )
            ]
            rows += [Heading(section.title), *items] if items else []
        return rows

    def typed(self, text: str) -> None:
        self._filter((self.search + text).lstrip()[:40])

    def hints(self) -> Hints:
        other_page = [Hint(cmd.MORE, self._other_page.capitalize())] if "more" in self.groups else []
        return (MOVE_IN_MENU, Hint(cmd.PAGE_DOWN, "More"), Hint(cmd.CHOOSE, "Do it"), *other_page, cmd.BACK)

    @property
    def _other_page(self) -> str:
        return "on page 1" if self.on_second_page else "on page 2"

    def draw(self, canvas: Canvas) -> None:
        area, theme = draw_dialog(canvas, self.title, MENU_WIDTH, MENU_LINES), canvas.theme
        words = f"Find: {self.search}_" if self.search else "Type to find a command"
        drawn = canvas.label(words, text_line(canvas, area, 0), theme.hot if self.search else theme.dim)
        canvas.caret.topleft = drawn.topright
        offer = f"{self.context.keymap.label(cmd.MORE)}: {self._elsewhere} more {self._other_page}"
        if self._elsewhere:
            canvas.zone(
                canvas.label(offer, text_line(canvas, area, 0), theme.accent, "right"), self.turn_page
            )
        area = text_line(canvas, area, 1, area.height // canvas.line - 1)
        if self.menu.rows:
            self.menu.draw(canvas, area, self.click_row)
        else:
            words = "None on this page has those words." if self._elsewhere else "No command has those words."
            canvas.label(words, text_line(canvas, area, 1), theme.dim, "center")
