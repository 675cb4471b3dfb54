"""A scene that is mostly a menu."""

from collections.abc import Sequence

from game.commands import table as cmd
from game.commands.command import Group
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.font import wrapped
from game.ui.pointer import Pointer
from game.ui.scene import Scene
from game.ui.transitions import Bindings, Transition
from game.ui.widgets.frames import draw_dialog, text_line
from game.ui.widgets.hints import MOVE_IN_MENU, Hint, Hints
from game.ui.widgets.menu import Choice, Item, Menu, Row

PAGE = 10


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
        change = [Hint(cmd.RIGHT, "Change", "←→")] if isinstance(self.menu.row, Choice) else [cmd.CHOOSE]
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
