"""A PNG of one generation, or a GIF that loops."""

import io
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image
from PIL.PngImagePlugin import PngInfo

from game import VERSION
from game.base.jobs import Task
from game.export.animation import Animation, plan_animation
from game.export.subject import Picture, Subject, enlarged, frame_of, scale_note, scale_to_fit, zoom_to_fit
from game.render.color import RGB
from game.render.style import Inks

PALETTE_SIZE = 256
USUAL_SIDE = 1600
LARGEST_SIDE = 4096
# So few dots are drawn larger. As single pixels they would not be found.
FEW_DOTS = 10_000
_TRAILER = b";"


def image_of(pixels: Inks, colors: Sequence[RGB]) -> Image.Image:
    """With a palette, if the colors fit in one."""
    table = np.array(colors, np.uint8)
    if len(table) > PALETTE_SIZE:
        return Image.fromarray(table.take(pixels, axis=0))
    image = Image.fromarray(pixels)
    image.putpalette(table.tobytes().ljust(3 * PALETTE_SIZE, b"\0"))
    return image


def png_picture(subject: Subject, task: Task) -> Picture:
    box = frame_of(subject)
    zoom = zoom_to_fit(box, LARGEST_SIDE)
    if zoom and np.count_nonzero(subject.inks(box.in_squares(zoom), zoom)) < FEW_DOTS:
        zoom = zoom_to_fit(box, USUAL_SIDE // 4)
    squares = box.in_squares(zoom)
    pixels = enlarged(subject.inks(squares, zoom), scale_to_fit(squares, USUAL_SIDE))
    task.check()
    data = png_bytes(image_of(pixels, subject.style.colors), subject)
    task.check()
    return Picture(data, scale_note(zoom))


def png_bytes(image: Image.Image, subject: Subject) -> bytes:
    about = PngInfo()
    about.add_text("Title", subject.title)
    about.add_text("Description", subject.caption)
    about.add_text("Software", f"VGALIFE {VERSION}")
    file = io.BytesIO()
    image.save(file, "PNG", pnginfo=about)
    return file.getvalue()


def gif_picture(subject: Subject, task: Task, generations: int | None = None) -> Picture:
    """One period of the pattern, unless it has none or a number of generations is given."""
    animation = plan_animation(subject, task, generations)
    note = ", ".join(filter(None, (_length_note(animation), scale_note(animation.zoom))))
    comment = f"{subject.title}\n{subject.caption}\n{note}"
    pieces = encoded(animation.frames(task), subject.style.colors, _milliseconds(animation), comment)
    return Picture(b"".join(pieces), note)


def _length_note(animation: Animation) -> str:
    if animation.length == 1:
        return "one frame, as the shape never changes" if animation.loops else "one generation"
    return (
        f"one period of {animation.length:,} generations"
        if animation.loops
        else f"{animation.length:,} generations"
    )


def _milliseconds(animation: Animation) -> int:
    """Short loops run slowly, so that they do not flicker, and long ones briskly."""
    brisk = min(300, max(60, 800 // animation.length // 10 * 10))
    return 2 * brisk if animation.start.palette.calm else brisk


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
