"""A PNG of one generation or a GIF that loops, of a flat matrix or of a cube."""

import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice, repeat

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image
from PIL.PngImagePlugin import PngInfo

from game import VERSION
from game.base.errors import InputError
from game.base.jobs import Task
from game.base.numbers import counted
from game.export.animation import USUAL_LENGTH, Animation, generations_of, later, plan_animation
from game.export.subject import Picture, Subject, frame_of, scale_note, zoom_to_fit
from game.life.cells import States
from game.life.cube import stack_box
from game.render import inks
from game.render.color import RGB
from game.render.cube import Pixels, Projection, View, render, shades_of
from game.render.lattice import span_of
from game.render.style import Inks

PALETTE_SIZE = 256
# A PNG's longer side, in pixels.
USUAL_SIDE = 1600
LARGEST_SIDE = 4096
# So few dots are drawn larger. As single pixels they would not be found.
FEW_DOTS = 10_000
_GIF_TRAILER = b";"
CUBE_PNG_SIDE = 1200
CUBE_GIF_SIDE = 480
# A glider goes round a 64-cube in this many generations.
LONGEST_CUBE_LOOP = 256
CUBE_MILLISECONDS = 120


def _image_of(pixels: Inks, colors: Sequence[RGB]) -> Image.Image:
    """With a palette, if the colors fit in one."""
    table = np.array(colors, np.uint8)
    if len(table) > PALETTE_SIZE:
        return Image.fromarray(table.take(pixels, axis=0))
    image = Image.fromarray(pixels)
    image.putpalette(table.tobytes().ljust(3 * PALETTE_SIZE, b"\0"))
    return image


def png_picture(subject: Subject, task: Task) -> Picture:
    box = frame_of(subject, fills_corners=True)
    zoom = zoom_to_fit(span_of(box, subject.hexagonal), LARGEST_SIDE)
    if zoom and np.count_nonzero(subject.inks(box.in_squares(zoom), zoom)) < FEW_DOTS:
        zoom = zoom_to_fit(box, USUAL_SIDE // 4)
    squares = box.in_squares(zoom)
    enlarger = subject.enlarger(squares, USUAL_SIDE)
    pixels = subject.pixels(enlarger, enlarger.lattice.pixels_of(squares), zoom)
    task.check()
    data = _png_bytes(_image_of(pixels, enlarger.colors), subject)
    task.check()
    return Picture(data, scale_note(zoom))


def _png_bytes(image: Image.Image, subject: Subject) -> bytes:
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
    # Short loops run slowly, so that they do not flicker, and long ones briskly.
    durations = _durations(subject, min(300, max(60, 800 // animation.length // 10 * 10)))
    pieces = _encoded(animation.frames(task), animation.enlarger().colors, durations, comment)
    return Picture(b"".join(pieces), note)


def _length_note(animation: Animation) -> str:
    if animation.length == 1:
        return "one frame, as the shape never changes" if animation.loops else "one generation"
    return f"{'one period of ' if animation.loops else ''}{animation.length:,} generations"


def _durations(subject: Subject, usual: int) -> Iterator[int]:
    """In milliseconds. A GIF counts in tens of them, so the frames of a chosen speed may differ by ten."""
    if speed := subject.speed:
        return (10 * (100 * (frame + 1) // speed - 100 * frame // speed) for frame in count())
    return repeat(2 * usual if subject.palette.calm else usual)


def _encoded(
    frames: Iterable[Inks], colors: Sequence[RGB], durations: Iterator[int], comment: str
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
            duration=next(durations),
            disposal=1,
            include_color_table=own_tables,
        )
        previous = pixels
    yield _GIF_TRAILER


def _indexed(pixels: Inks, colors: Sequence[RGB]) -> Image.Image:
    """If a rule has more colors than a GIF, each frame gets a palette of those that it uses."""
    image = _image_of(pixels, colors)
    return image if image.mode == "P" else image.quantize(PALETTE_SIZE)


def _span(places: NDArray[np.intp]) -> slice:
    return slice(int(places[0]), int(places[-1]) + 1) if len(places) else slice(0, 1)


def cube_picture(subject: Subject, ending: str, task: Task, length: int | None) -> Picture:
    if ending == ".png":
        return Picture(_png_bytes(_cube_image(subject, CUBE_PNG_SIDE), subject), "")
    if ending == ".gif":
        return _cube_gif(subject, task, length)
    raise InputError("A cube cannot be printed as a page of cells. Save a picture of it as .png or .gif.")


def _cube_image(subject: Subject, pixels: int) -> Image.Image:
    side = subject.moment.world.matrix.depth
    cube = subject.inks(stack_box(side), 0).reshape(side, side, side)
    colors = subject.palette.colors(subject.look.background)
    return _rgb(render(cube, colors, (pixels, pixels), View(subject.angle)))


def _rgb(pixels: Pixels) -> Image.Image:
    return Image.frombytes("RGB", (pixels.shape[1], pixels.shape[0]), pixels.tobytes(), "raw", "RGBX")


def _cube_period(subject: Subject, task: Task) -> int | None:
    first = world = subject.moment.world
    for age in range(1, LONGEST_CUBE_LOOP + 1):
        world = later(world, task)
        if world.population == first.population and world.cells() == first.cells():
            return age
    return None


def _cube_gif(subject: Subject, task: Task, length: int | None) -> Picture:
    if subject.cell_size:
        raise InputError("A cube is drawn in perspective, so its GIF takes no cell size.")
    period = None if length else _cube_period(subject, task)
    length = length or period or USUAL_LENGTH
    note = f"{'one period of ' if period else ''}{counted(length, 'generation')}"
    # A loop starts a period on, when every cell that changes has the color that it will be born in again.
    subjects = generations_of(subject, task, subject.look.auto and not period)
    palette = _cube_palette(subject)

    def frames() -> Iterator[States]:
        for age, shown in enumerate(islice(subjects, period or 0, (period or 0) + length)):
            task.progress = age / length
            image = _cube_image(shown, CUBE_GIF_SIDE)
            yield np.asarray(image.quantize(palette=palette, dither=Image.Dither.NONE))

    levels = palette.getpalette() or []
    colors = list(zip(levels[::3], levels[1::3], levels[2::3], strict=True))
    durations = _durations(subject, CUBE_MILLISECONDS)
    comment = f"{subject.title}\n{subject.caption}\n{note}"
    return Picture(b"".join(_encoded(frames(), colors, durations, comment)), note)


def _cube_palette(subject: Subject) -> Image.Image:
    """256 colors for the first picture and for the shades of the inks that later ones may have."""
    colors = subject.palette.colors(subject.look.background)
    shades = shades_of(colors, Projection(1, subject.angle, (1, 1), 1))
    used = shades[:16] if subject.coloring == "birth" else shades[: inks.TRAIL.stop]
    first = np.unique(np.asarray(_cube_image(subject, CUBE_GIF_SIDE).convert("RGBX")).view(np.uint32))
    return _rgb(np.concatenate([used.ravel(), np.repeat(first, 8)])[None, :]).quantize(256)
