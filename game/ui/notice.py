"""A few words over the scene that answer a key or report an error, and then go."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from game.ui.canvas import Canvas
from game.ui.font import columns, wrapped
from game.ui.frames import area_hidden

MOST_LINES = 5
WIDEST = 76
LEAST_SECONDS = 1.5
SECONDS_A_LETTER = 0.06
CORNERS = ("bottomleft", "bottomright", "topleft", "topright")


class Notice(NamedTuple):
    text: str
    error: bool
    since: float

    def over(self, clock: float) -> bool:
        """Whether a slow reader has had time to read it."""
        reading = SECONDS_A_LETTER * min(len(self.text), MOST_LINES * WIDEST)
        return clock > self.since + LEAST_SECONDS * (2 if self.error else 1) + reading


def _place(canvas: Canvas, size: tuple[int, int], others: Sequence[Rect]) -> Rect:
    """Low in the middle, or else wherever at the edge it hides the least. `others` are notices too."""
    bar, plate = canvas.metrics.top_bar, Rect((0, 0), size)
    body = canvas.metrics.body.inflate(-canvas.column, -canvas.line // 2)
    places = [plate.move_to(midbottom=body.midbottom), plate.move_to(midtop=body.midtop)]
    if plate.height < 2 * canvas.line and not any(map(bar.contains, others)):
        low = plate.move_to(height=canvas.line)
        places += [low.move_to(midtop=bar.midtop), low.move_to(topright=bar.topright)]
    places += [plate.move_to(**{corner: getattr(body, corner)}) for corner in CORNERS]
    in_use = [*canvas.in_use, *(zone.rect for zone in canvas.zones)]
    place = min(places, key=lambda place: area_hidden(place, in_use))
    # Over a part of the bar's words, it would leave scraps of them on either side.
    return bar if bar.contains(place) and area_hidden(place, in_use) else place


def draw_notices(canvas: Canvas, notices: Sequence[Notice], line: Rect | None) -> None:
    """Each finds its own place, unless the scene has a line for them, from which they pile up."""
    plates: list[Rect] = []
    for notice in notices:
        plates.append(_draw(canvas, notice, line, plates))
        line = line and line.move_to(bottom=plates[-1].top)


def _draw(canvas: Canvas, notice: Notice, line: Rect | None, others: Sequence[Rect]) -> Rect:
    theme = canvas.theme
    lines = wrapped(notice.text[: 2 * MOST_LINES * WIDEST], WIDEST)
    room = Rect(0, 0, max(map(columns, lines)) * canvas.column, min(len(lines), MOST_LINES) * canvas.line)
    if line:
        plate = room.inflate(2 * canvas.column, 6 * canvas.scale * notice.error).move_to(
            midbottom=line.midbottom
        )
    else:
        plate = _place(canvas, room.inflate(2 * canvas.column, 6 * canvas.scale).size, others)
    canvas.plate(
        plate, theme.panel, theme.bad if notice.error else theme.frame, canvas.scale * (1 + notice.error)
    )
    canvas.in_use.append(plate)
    canvas.paragraph("\n".join(lines), room.move_to(center=plate.center), theme.text, "center")
    return plate
