"""The page that shows a pattern's name and all its comments."""

from collections.abc import Sequence

from pygame import Rect

from game.base.text import safe_line
from game.commands import table as cmd
from game.commands.command import Group
from game.scenes.notes.text_page import TextPage
from game.ui.canvas import Canvas, Pointer
from game.ui.context import Context
from game.ui.frames import draw_page
from game.ui.hints import Hint, Hints
from game.ui.scene import Scene
from game.ui.transitions import Bindings, Pop, Transition

# In columns. Longer lines are hard to read.
WIDEST = 100
ROWS_A_NOTCH = 3


class PageScene(Scene):
    """A text that the mouse can scroll."""

    # The lines above the text.
    headroom = 0

    def __init__(self, context: Context, text: str) -> None:
        super().__init__(context)
        self.page = TextPage(text)
        self._on_scroll_bar = False
        self._lay_out()

    @property
    def area(self) -> Rect:
        """Of the text, with its scroll bar."""
        metrics = self.context.metrics
        room = metrics.body.inflate(-2 * metrics.column, -metrics.line)
        lines = room.height // metrics.line - self.headroom
        size = min(room.width, WIDEST * metrics.column), lines * metrics.line
        return room.move_to(size=size, midtop=(room.centerx, room.top + self.headroom * metrics.line))

    def _lay_out(self) -> None:
        metrics, area = self.context.metrics, self.area
        self.page.width = max(2, area.width // metrics.column - 2)
        self.page.height = max(1, area.height // metrics.line)

    def resized(self) -> None:
        self._lay_out()

    def pointer(self, event: Pointer) -> Transition | None:
        area, (x, y) = self.area, event.position
        if event.kind in ("press", "release"):
            self._on_scroll_bar = event.kind == "press" and x >= area.right - self.context.metrics.column
        if event.kind == "wheel":
            self.page.scroll(-ROWS_A_NOTCH * event.delta[1])
        elif self._on_scroll_bar:
            self.page.scroll_to((y - area.top) / area.height)
        return None


class NotesScene(PageScene):
    name = "notes"
    groups: tuple[Group, ...] = ("menu", "notes")
    if_empty = "This pattern has no comments."

    def __init__(self, context: Context, title: str, comments: Sequence[str]) -> None:
        super().__init__(context, "")
        self.show(title, comments)

    def show(self, title: str, comments: Sequence[str]) -> None:
        self.title, self.page.text = safe_line(title), "\n".join(map(safe_line, comments))

    def bindings(self) -> Bindings:
        page = self.page
        return {
            **dict.fromkeys((cmd.BACK, cmd.CHOOSE, cmd.NOTES), Pop),
            **dict.fromkeys((cmd.PAGE_UP, cmd.LEFT), lambda: page.scroll(1 - page.height)),
            **dict.fromkeys((cmd.PAGE_DOWN, cmd.RIGHT), lambda: page.scroll(page.height - 1)),
            cmd.UP: lambda: page.scroll(-1),
            cmd.DOWN: lambda: page.scroll(1),
            cmd.FIRST: lambda: page.scroll_to(0),
            cmd.LAST: lambda: page.scroll_to(1),
        }

    def frame_key(self) -> object:
        return None

    def hints(self) -> Hints:
        scrolling = () if self.page.whole else (Hint(cmd.DOWN, "Scroll", "↑↓"), Hint(cmd.PAGE_DOWN, "More"))
        return (*scrolling, cmd.BACK)

    def draw(self, canvas: Canvas) -> None:
        draw_page(canvas, self.title or "No name")
        if self.page.text.strip():
            self.page.draw(canvas, self.area)
        else:
            canvas.label(self.if_empty, self.area, canvas.theme.dim, "center")
