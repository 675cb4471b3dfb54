"""Panels, pages, buttons and bars: the furniture that gives every screen one look."""

from collections.abc import Iterable

from pygame import Rect

from game.life.geometry import Point
from game.render.color import RGB, mix
from game.ui.canvas import Canvas
from game.ui.font import columns, shortened
from game.ui.transitions import Action


def area_hidden(plate: Rect, others: Iterable[Rect]) -> int:
    """How many pixels of them it would cover."""
    return sum(part.width * part.height for part in map(plate.clip, others))


def draw_panel(canvas: Canvas, rect: Rect, title: str = "") -> Rect:
    """A double-framed panel with a shadow. Gives the room inside."""
    theme, scale = canvas.theme, canvas.scale
    drop = 5 * scale
    canvas.tint(Rect(rect.right, rect.top + drop, drop, rect.height), (0, 0, 0), 0.6)
    canvas.tint(Rect(rect.left + drop, rect.bottom, rect.width - drop, drop), (0, 0, 0), 0.6)
    canvas.fill(rect, theme.panel)
    frame = rect.inflate(-8 * scale, -12 * scale)
    canvas.outline(frame, theme.frame)
    canvas.outline(frame.inflate(-4 * scale, -4 * scale), theme.frame)
    if title:
        shown = f" {shortened(title, rect.width // canvas.column - 6)} "
        plate = Rect(0, rect.top, columns(shown) * canvas.column, canvas.line - scale)
        plate.centerx = rect.centerx
        canvas.fill(plate, theme.panel)
        canvas.label(shown, plate, theme.hot, "center")
    return rect.inflate(-4 * canvas.column, -2 * canvas.line)


def draw_backing(canvas: Canvas, rect: Rect) -> None:
    """A plain ground for something that lies over the board."""
    canvas.in_use.append(rect)
    canvas.plate(rect, canvas.theme.ground, canvas.theme.frame)


def draw_dialog(canvas: Canvas, title: str, width: int, height: int) -> Rect:
    """A panel in the middle with room for `width` columns and `height` lines, or what the window allows."""
    body = canvas.metrics.body
    rect = canvas.rect(width + 4, height + 2, center=body.center).clip(body)
    if canvas.busy:
        canvas.tint(canvas.busy, canvas.theme.ground, 0.6)
    canvas.busy = rect
    return draw_panel(canvas, rect, title)


def draw_page(canvas: Canvas, title: str, note: str = "") -> Rect:
    """Clears the window, and heads it with a title and a note at the right. Gives the room below."""
    metrics, theme = canvas.metrics, canvas.theme
    canvas.busy = metrics.body
    canvas.fill(metrics.window, theme.ground)
    canvas.fill(metrics.top_bar, theme.panel)
    bar = metrics.top_bar.inflate(-2 * canvas.column, 0)
    taken = canvas.label(title, bar, theme.hot).width + 2 * canvas.column
    canvas.label(note, Rect(bar.left + taken, bar.top, bar.width - taken, bar.height), theme.text, "right")
    return metrics.body.inflate(-2 * canvas.column, -canvas.line // 2)


def button_rect(canvas: Canvas, width: int, **anchor: int | Point) -> Rect:
    """A button of the usual height, placed as by `Rect.move_to`."""
    return Rect(0, 0, width, canvas.line + 6 * canvas.scale).move_to(**anchor)


def draw_button(
    canvas: Canvas,
    rect: Rect,
    text: str,
    click: Action,
    marked: bool = False,
    color: RGB | None = None,
    size: int = 1,
) -> None:
    """A button with words on it. The marked one is the one that Enter presses."""
    theme = canvas.theme
    face = color or (theme.chosen if marked else mix(theme.panel, theme.text, 0.15))
    canvas.plate(
        rect,
        mix(face, theme.text, 0.2) if canvas.zone(rect, click) else face,
        theme.hot if marked else theme.frame,
    )
    light_face = 3 * face[0] + 6 * face[1] + face[2] > 1300
    canvas.label(text, rect, (0, 0, 0) if light_face else (255, 255, 255), "center", size)


def draw_progress(canvas: Canvas, rect: Rect, share: float) -> None:
    canvas.fill(rect, canvas.theme.ground)
    done = round(rect.width * min(1.0, max(0.0, share)))
    canvas.fill(rect.move_to(width=done), canvas.theme.good)
    canvas.outline(rect, canvas.theme.frame)


def draw_scroll_bar(canvas: Canvas, rect: Rect, first: int, shown: int, total: int) -> None:
    """Along the right edge of the rectangle, if there is more than is shown."""
    if total <= shown:
        return
    track = Rect(rect.right - 3 * canvas.scale, rect.top, 3 * canvas.scale, rect.height)
    length = max(canvas.line // 2, track.height * shown // total)
    top = track.top + (track.height - length) * min(first, total - shown) // (total - shown)
    canvas.fill(track, mix(canvas.theme.panel, canvas.theme.dim, 0.35))
    canvas.fill(Rect(track.left, top, track.width, length), canvas.theme.accent)


def text_line(canvas: Canvas, area: Rect, row: int, count: int = 1) -> Rect:
    """Lines of text in the area, from `row`. A negative row counts from the bottom."""
    top = (area.bottom if row < 0 else area.top) + row * canvas.line
    return Rect(area.left, top, area.width, count * canvas.line)


def slots(area: Rect, across: int, down: int = 1) -> list[Rect]:
    """The area in equal parts, row by row."""
    width, height = area.width // across, area.height // down
    return [
        Rect(area.left + column * width, area.top + row * height, width, height)
        for row in range(down)
        for column in range(across)
    ]
