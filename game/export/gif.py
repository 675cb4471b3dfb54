"""An animation that loops for ever."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from game.base.jobs import Task
from game.export.film import Film, plan_film
from game.export.framing import scale_note
from game.export.raster import PALETTE_SIZE, image_of
from game.export.subject import Picture, Subject
from game.render.color import RGB
from game.render.style import Inks

_TRAILER = b";"


def gif_picture(subject: Subject, task: Task, generations: int | None = None) -> Picture:
    """One period of the pattern, unless it has none or a number of generations is given."""
    film = plan_film(subject, task, generations)
    note = ", ".join(filter(None, (_length_note(film), scale_note(film.zoom))))
    comment = f"{subject.title}\n{subject.caption}\n{note}"
    pieces = encoded(film.frames(task), subject.style.colors, _milliseconds(film), comment)
    return Picture(b"".join(pieces), note)


def _length_note(film: Film) -> str:
    if film.length == 1:
        return "one frame, as the shape never changes" if film.loops else "one generation"
    return f"one period of {film.length:,} generations" if film.loops else f"{film.length:,} generations"


def _milliseconds(film: Film) -> int:
    """Short loops run slowly, so that they do not flicker, and long ones briskly."""
    brisk = min(300, max(60, 800 // film.length // 10 * 10))
    return 2 * brisk if film.start.palette.calm else brisk


def encoded(
    frames: Iterable[Inks], colors: Sequence[RGB], milliseconds: int, comment: str
) -> Iterator[bytes]:
    """Frame by frame, because Pillow's `save` holds them all in memory and merges those that are alike."""
    previous, own_tables = None, len(colors) > PALETTE_SIZE
    for pixels in frames:
        if previous is None:
            about = {"loop": 0, "comment": comment.encode(), "optimize": False}
            yield from GifImagePlugin.getheader(_indexed(pixels, colors), info=about)[0]
        changed = np.ones(pixels.shape, bool) if previous is None else pixels != previous
        rows, columns = _span(np.flatnonzero(changed.any(axis=1))), _span(np.flatnonzero(changed.any(axis=0)))
        patch = _indexed(pixels[rows, columns], colors)
        yield from GifImagePlugin.getdata(
            patch,
            (columns.start, rows.start),
            duration=milliseconds,
            disposal=1,
            include_color_table=own_tables,
        )
        previous = pixels
    yield _TRAILER


def _indexed(pixels: Inks, colors: Sequence[RGB]) -> Image.Image:
    """If a rule has more colors than a GIF, each frame gets a palette of those that it uses."""
    image = image_of(pixels, colors)
    return image if image.mode == "P" else image.quantize(PALETTE_SIZE)


def _span(places: NDArray[np.intp]) -> slice:
    return slice(int(places[0]), int(places[-1]) + 1) if len(places) else slice(0, 1)
