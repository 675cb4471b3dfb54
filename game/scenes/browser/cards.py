"""How the browser draws a file: as a row of the list, and larger beside it."""

import re
from functools import partial

from pygame import Rect

from game.base.numbers import brief, counted
from game.base.text import safe_line
from game.board.cells import draw_thumbnail
from game.commands import table as cmd
from game.library.details import Details, Summary
from game.library.listing import SAVED_GAME, Entry
from game.life.cells import Cells
from game.render import inks
from game.ui.canvas import Canvas
from game.ui.font import wrapped
from game.ui.frames import text_line
from game.ui.transitions import Perform

FOLDER = "****...... ********** .......... ********** ********** ********** ********** **********"
ARCHIVE = "****.***** *****.**** ****.***** *****.**** ****.***** ***....*** ***.**.*** ***....***"
TABLE = "********** ********** *..*..*..* *..*..*..* ********** *..*..*..* *..*..*..* **********"
BROKEN = "**....** ***..*** .******. ..****.. ..****.. .******. ***..*** **....**"
UNREAD = "*****... *...**.. *...***. *.....*. *.***.*. *.....*. *.***.*. *.....*. *******."


def draw_row(canvas: Canvas, entry: Entry, details: Details | None, rect: Rect, marked: bool) -> None:
    theme, inside = canvas.theme, canvas.grown(rect, -1)
    picture = inside.move_to(width=inside.height * 4 // 3)
    _draw_picture(canvas, entry, details, picture)
    words = inside.move_to(size=(inside.width - picture.width - 2 * canvas.column, 2 * canvas.line))
    words.midleft = picture.right + canvas.column, rect.centery
    text, dim = (theme.chosen_text, theme.chosen_text) if marked else (theme.text, theme.dim)
    upper, lower = text_line(canvas, words, 0), text_line(canvas, words, 1)
    if details and details.size is not None:
        upper.width -= canvas.label(file_size(details.size), upper, dim, "right").width + canvas.column
    if details and details.modified:
        day = details.modified.date().isoformat()
        lower.width -= canvas.label(day, lower, dim, "right").width + canvas.column
    canvas.label(safe_line(entry.name), upper, text)
    broken = details and details.problem and not marked
    canvas.label(_in_brief(entry, details), lower, theme.bad if broken else dim)


def draw_closer_look(canvas: Canvas, entry: Entry, details: Details | None, area: Rect, key: str) -> None:
    """`key` is the one that shows all the comments."""
    theme = canvas.theme
    picture = Rect(area.topleft, (area.width, min(area.width, area.height * 9 // 20)))
    _draw_picture(canvas, entry, details, picture)
    canvas.outline(picture, theme.frame)
    summary = details and details.summary
    parts = [(summary.name if summary else safe_line(entry.name), theme.hot)]
    if summary:
        parts.append((_facts(summary), theme.text))
    elif details and details.problem:
        parts.append((details.problem, theme.bad))
    else:
        parts.append((_in_brief(entry, details), theme.text))
    if details and details.table_states:
        parts.append(("Opening it puts it in your rules folder.", theme.dim))
    if comment := summary.comment.strip() if summary else "":
        area = area.move_to(height=area.height - canvas.line)
        link = canvas.label(
            f"{key}: all comments", area.move_to(top=area.bottom, height=canvas.line), theme.accent
        )
        canvas.zone(link, partial(Perform, cmd.NOTES))
    top = picture.bottom + 4 * canvas.scale
    for words, color in parts:
        if words and top + canvas.line <= area.bottom:
            top = canvas.paragraph(words, Rect(area.left, top, area.width, area.bottom - top), color).bottom
    room = Rect(area.left, top, area.width, area.bottom - top)
    if comment and room.height >= canvas.line:
        canvas.paragraph(
            _opening(comment, room.width // canvas.column, room.height // canvas.line), room, theme.dim
        )


def _opening(comment: str, width: int, lines: int) -> str:
    """As many whole sentences as fit. With none, it is all left to be cut with an ellipsis."""
    ends = [found.end() for found in re.finditer(r"[.!?](?<!\.\.)(?= |$)", comment)]
    return next(
        (comment[:end] for end in reversed(ends) if len(wrapped(comment[:end], width)) <= lines), comment
    )


def _draw_picture(canvas: Canvas, entry: Entry, details: Details | None, rect: Rect) -> None:
    if details and details.summary:
        cells = details.summary.picture
        ink = inks.CYAN if entry.name.lower().endswith(SAVED_GAME) else inks.GREEN
    elif details and details.table_states:
        cells, ink = Cells.from_picture(TABLE), inks.CYAN
    elif entry.holds_files:
        icon, ink = (ARCHIVE, inks.MAGENTA) if entry.is_archive else (FOLDER, inks.YELLOW)
        cells = Cells.from_picture(icon)
    else:
        icon, ink = (BROKEN, inks.RED) if details and details.problem else (UNREAD, inks.GRAY)
        cells = Cells.from_picture(icon)
    summary = details and details.summary
    draw_thumbnail(canvas, cells, rect, ink, hexagonal=bool(summary and summary.hexagonal))


def _in_brief(entry: Entry, details: Details | None) -> str:
    if entry.holds_files:
        return "Zip archive" if entry.is_archive else "Folder"
    if details is None:
        return "Reading…"
    if details.table_states:
        return f"Rule table, {details.table_states} states"
    if details.summary is None:
        return "Cannot be opened" if details.problem else "Too large to preview"
    return f"{_extent(details.summary)}  {details.summary.rule}"


def _extent(summary: Summary) -> str:
    sides = (summary.bounds.width, summary.bounds.height, summary.depth) if summary.bounds else ()
    return "×".join(brief(side, 7) for side in sides if side) or "Empty"


def _facts(summary: Summary) -> str:
    cells = counted(summary.population, "cell", 11)
    lines = [f"{cells}, {_extent(summary)}" if summary.bounds else "No cells", f"Rule {summary.rule}"]
    if summary.generation:
        lines.append(f"Generation {brief(summary.generation)}")
    if not summary.matrix.infinite:
        edges = ", wrapping" if summary.matrix.wraps else ""
        lines.append(f"{summary.matrix.name.capitalize()} matrix{edges}")
    return "\n".join(lines)


def file_size(size: int) -> str:
    """As `512 B`, `3.4 KB` or `120 MB`."""
    amount = float(size)
    for unit in ("B", "KB", "MB"):
        if amount < 1000:
            return f"{amount:.{1 if amount < 10 and unit != 'B' else 0}f} {unit}"
        amount /= 1024
    return f"{amount:.1f} GB"
