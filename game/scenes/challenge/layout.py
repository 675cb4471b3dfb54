"""The layout that the Challenge's screens share: a board, and a panel of lines beside it."""

from pygame import Rect

from game.render.color import RGB
from game.ui.canvas import Canvas
from game.ui.metrics import Metrics

SIDE_COLUMNS = 33


def halves(metrics: Metrics) -> tuple[Rect, Rect]:
    """The board, and the panel at its right."""
    body, side = metrics.body, SIDE_COLUMNS * metrics.column
    return Rect(body.topleft, (body.width - side, body.height)), Rect(
        body.right - side, body.top, side, body.height
    )


class Column:
    """Hands out the lines of a panel from the top. Spare lines are spread between its parts."""

    def __init__(self, canvas: Canvas, panel: Rect, lines: int, gaps: int) -> None:
        canvas.fill(panel, canvas.theme.panel)
        self._line = canvas.line
        self._area = panel.inflate(-2 * canvas.column, 0)
        self._gap = min(max(0, panel.height - lines * canvas.line) // (gaps + 2), 3 * canvas.line // 2)
        self._top = panel.centery - (lines * canvas.line + gaps * self._gap) // 2

    def take(self, lines: int = 1) -> Rect:
        rect = Rect(self._area.left, self._top, self._area.width, lines * self._line)
        self._top = rect.bottom
        return rect

    def gap(self) -> None:
        self._top += self._gap


def draw_counter(canvas: Canvas, rect: Rect, text: str, color: RGB) -> None:
    size = min(rect.height // canvas.line, rect.width // (canvas.column * len(text)))
    canvas.label(text, rect, color, "center", max(1, size))
