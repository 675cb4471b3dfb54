"""Menus: a list of things to do and things to set, for keys and mouse alike, and the scene around one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from pygame import Rect

from game.commands import table as cmd
from game.commands.command import Group
from game.ui.canvas import Canvas, Pointer
from game.ui.context import Context
from game.ui.font import columns, wrapped
from game.ui.frames import draw_dialog, draw_scroll_bar, text_line
from game.ui.hints import CHANGE, MOVE_IN_MENU, Hints
from game.ui.scene import Scene
from game.ui.transitions import Action, Bindings, Transition

Option = TypeVar("Option")
# The rows that Page Up and Page Down move by.
PAGE = 10


class Item(NamedTuple):
    label: str
    action: Action
    help: str = ""
    # A letter of the label that chooses the item.
    hot: str = ""
    # Shown at the right, such as the item's key.
    note: str = ""


class Choice(NamedTuple):
    """A setting. `turn` is given -1 or 1."""

    label: str
    value: Callable[[], str]
    turn: Callable[[int], None]
    help: str = ""


class Heading(NamedTuple):
    """A line that cannot be chosen. With no label it is a gap."""

    label: str = ""
    help: str = ""


Row = Item | Choice | Heading
# Is given a row, and the way to turn it.
RowClick = Callable[[int, int], Transition | None]


def cycled(options: Sequence[Option], current: Option, steps: int) -> Option:
    """The option that many steps on, going round."""
    return options[((options.index(current) if current in options else 0) + steps) % len(options)]


class Menu:
    """Shows a page of rows at a time: the page that holds the marked row."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows = rows
        self.index = 0
        self.move(0)

    @property
    def row(self) -> Row:
        return self.rows[self.index] if self.index < len(self.rows) else Heading()

    def move(self, steps: int, around: bool = False) -> None:
        usable = [index for index, row in enumerate(self.rows) if not isinstance(row, Heading)]
        if usable:
            place = sum(index < self.index for index in usable) + steps
            self.index = usable[place % len(usable) if around else min(max(place, 0), len(usable) - 1)]

    def mark(self, index: int) -> None:
        self.index = index

    def turn(self, steps: int) -> None:
        if isinstance(self.row, Choice):
            self.row.turn(steps)

    def activate(self) -> Transition | None:
        if isinstance(self.row, Item):
            return self.row.action()
        self.turn(1)
        return None

    def hot_row(self, key: str) -> int | None:
        letters = [row.hot.lower() if isinstance(row, Item) else None for row in self.rows]
        return letters.index(key) if key in letters else None

    def _page(self, shown: int) -> range:
        """The rows around the marked one. A heading goes over to the page that has its first row."""
        first = 0
        while (end := first + shown) < len(self.rows):
            end -= shown > 1 and isinstance(self.rows[end - 1], Heading)
            if self.index < end:
                return range(first, end)
            first = end
        return range(first, len(self.rows))

    def draw(self, canvas: Canvas, area: Rect, click: RowClick, pitch: int = 0) -> None:
        """`pitch` is a row's height, a line by default."""
        height = pitch or canvas.line
        shown = max(1, area.height // height)
        page = self._page(shown)
        width = area.width - (canvas.column if len(self.rows) > shown else 0)
        for place, index in enumerate(page):
            rect, row = Rect(area.left, area.top + place * height, width, height), self.rows[index]
            if isinstance(row, Heading):
                canvas.label(row.label, rect, canvas.theme.accent)
                continue
            canvas.zone(rect, partial(click, index, 1), partial(self.mark, index))
            if index == self.index:
                canvas.fill(rect, canvas.theme.chosen)
            self._draw_row(canvas, rect.inflate(-2 * canvas.column, 0), index, click)
        draw_scroll_bar(canvas, area, page.start, shown, len(self.rows))

    def _draw_row(self, canvas: Canvas, rect: Rect, index: int, click: RowClick) -> None:
        theme, row, marked = canvas.theme, self.rows[index], index == self.index
        text, lit = (theme.chosen_text, theme.chosen_text) if marked else (theme.text, theme.hot)
        if isinstance(row, Choice):
            widest = max(columns(other.label) for other in self.rows if isinstance(other, Choice))
            left = rect.left + (widest + 2) * canvas.column
            value = Rect(left, rect.top, rect.right - left, rect.height)
            canvas.label(row.label, rect, text)
            canvas.label("◄", value, lit)
            canvas.label(row.value(), value.inflate(-2 * canvas.column, 0), text, "center")
            canvas.label("►", value, lit, "right")
            earlier = Rect(left - canvas.column, rect.top, 4 * canvas.column, rect.height)
            canvas.zone(earlier, partial(click, index, -1), partial(self.mark, index))
        elif isinstance(row, Item):
            note = canvas.label(row.note, rect, lit, "right").width + (canvas.column if row.note else 0)
            drawn = canvas.label(row.label, rect.move_to(width=rect.width - note), text)
            if row.hot:
                canvas.text(row.hot, (drawn.left + row.label.index(row.hot) * canvas.column, drawn.top), lit)


class MenuScene(Scene):
    """As it is, a titled panel over the scene beneath. A subclass may draw the menu anywhere."""

    name = "menu"
    groups: tuple[Group, ...] = ("menu",)
    see_through = True
    stands_alone = True
    # For a menu whose settings all have defaults: Enter on any of them chooses the first row.
    enter_starts = False

    def __init__(self, context: Context, title: str, rows: Sequence[Row], width: int = 44) -> None:
        super().__init__(context)
        self.title = title
        self.menu = Menu(rows)
        self.width = width

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            cmd.CHOOSE: self.choose,
            cmd.UP: lambda: self.move(-1, around=True),
            cmd.DOWN: lambda: self.move(1, around=True),
            cmd.LEFT: lambda: self.turn(-1),
            cmd.RIGHT: lambda: self.turn(1),
            cmd.PAGE_UP: lambda: self.move(-PAGE),
            cmd.PAGE_DOWN: lambda: self.move(PAGE),
            cmd.FIRST: lambda: self.move(-len(self.menu.rows)),
            cmd.LAST: lambda: self.move(len(self.menu.rows)),
        }

    def choose(self) -> Transition | None:
        first = self.menu.rows[0] if self.enter_starts and isinstance(self.menu.row, Choice) else None
        if isinstance(first, Item):
            return first.action()
        self.context.sound("choose")
        return self.menu.activate()

    def move(self, steps: int, around: bool = False) -> None:
        self.context.sound("move")
        self.menu.move(steps, around)

    def turn(self, steps: int) -> None:
        self.context.sound("move")
        self.menu.turn(steps)

    def click_row(self, index: int, steps: int) -> Transition | None:
        self.menu.mark(index)
        if not isinstance(self.menu.row, Choice):
            return self.choose()
        self.turn(steps)
        return None

    def unbound_key(self, key: str) -> Transition | None:
        index = self.menu.hot_row(key)
        return super().unbound_key(key) if index is None else self.click_row(index, 1)

    def pointer(self, event: Pointer) -> Transition | None:
        if event.kind == "wheel":
            self.menu.move(-event.delta[1])
        return None

    def frame_key(self) -> object:
        return None

    def hints(self) -> Hints:
        change = [CHANGE] if isinstance(self.menu.row, Choice) else [cmd.CHOOSE]
        return (MOVE_IN_MENU, *change, cmd.BACK)

    def draw(self, canvas: Canvas) -> None:
        help_lines = max(
            (len(wrapped(row.help, self.width)) for row in self.menu.rows if row.help), default=0
        )
        below = help_lines + 1 if help_lines else 0
        area = draw_dialog(canvas, self.title, self.width, len(self.menu.rows) + below)
        if help_lines:
            help_area = text_line(canvas, area, -help_lines, help_lines)
            canvas.paragraph(self.menu.row.help, help_area, canvas.theme.dim, "center")
        area.height -= below * canvas.line
        self.menu.draw(canvas, area, self.click_row)
