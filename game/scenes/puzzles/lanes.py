"""Draws where each glider will fly, where each eater and reflector expects one, and where lanes cross."""

import numpy as np
import pygame
from pygame import Rect, Vector2

from game.modes.puzzles.lanes import Crossing, beams, crossings
from game.modes.puzzles.pieces import Lane, Layout
from game.render.color import RGB
from game.scenes.puzzles.labels import Labels
from game.scenes.puzzles.picture import Picture

# How far a mouth's own lane reaches out of its piece while no glider is on it, in steps.
MOUTH_LENGTH = 4


def draw_lanes(labels: Labels, layout: Layout) -> None:
    picture = labels.picture
    canvas, level, theme, view = picture.canvas, picture.level, picture.theme, picture.view
    found = beams(level, layout)
    caught = {beam.catcher for beam in found}
    with canvas.clipped(view.area):
        for placed in (*level.fixed, *layout):
            reach = MOUTH_LENGTH + placed.box.width // 2
            if placed.takes and placed not in caught:
                _draw_lane(picture, placed.takes, -reach, 0, theme.bad, arrow_at=2 - reach)
                if placed.sends:
                    _draw_lane(picture, placed.sends, 0, reach, theme.dim, arrow_at=reach)
        for lane, length, _, catcher, _ in found:
            shown, color = min(length, max(level.box[2:])), theme.good if catcher else theme.accent
            labels.taken.append(
                Rect(0, 0, view.size, view.size).move_to(
                    center=_pixel(picture, lane.x + 4 * lane.dx, lane.y + 4 * lane.dy)
                )
            )
            _draw_lane(picture, lane, min(2, shown), shown, color, arrow_at=min(4, shown))
    _draw_crossings(labels, list(crossings(level, found)))


def _draw_crossings(labels: Labels, found: list[Crossing]) -> None:
    canvas, theme, side = labels.canvas, labels.canvas.theme, 7 * labels.canvas.scale
    spots = [
        Rect(0, 0, side, side).move_to(center=_pixel(labels.picture, *crossing[:2])) for crossing in found
    ]
    labels.taken += spots
    for crossing, spot in zip(found, spots, strict=True):
        late, color = crossing.late, theme.hot if crossing.cancels or crossing.builds else theme.text
        (pygame.draw.ellipse if crossing.round else pygame.draw.rect)(
            canvas.surface, color, spot, canvas.scale
        )
        words = f"{abs(late)} {'late' if late > 0 else 'early'}" if late else "in step"
        result = ": poof!" if crossing.cancels else ": block!" if crossing.builds else ""
        sign = "○" if crossing.round else "□"
        labels.tag(
            f"{sign} {words}{result}",
            spot,
            color,
            reach=max(side, 2 * labels.view.size),
        )


def _pixel(picture: Picture, x: float, y: float) -> Vector2:
    return picture.view.corner_of((0, 0)) + Vector2(x + 0.5, y + 0.5) * picture.view.size


def _draw_lane(picture: Picture, lane: Lane, start: float, end: float, color: RGB, arrow_at: float) -> None:
    """Dots from `start` to `end`, in steps from the lane's own point, and an arrowhead."""
    canvas, size = picture.canvas, picture.view.size
    origin, step, side = _pixel(picture, lane.x, lane.y), Vector2(lane.dx, lane.dy) * size, max(2, size // 4)
    for along in np.arange(start, end + 0.01, 0.5).tolist():
        canvas.fill(Rect(0, 0, side, side).move_to(center=origin + step * along), color)
    tip, barb = origin + step * arrow_at, step.normalize() * max(7 * canvas.scale, size * 0.8)
    pygame.draw.polygon(canvas.surface, color, [tip, tip - barb.rotate(28), tip - barb.rotate(-28)])
