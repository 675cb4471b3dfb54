"""A cube as a PNG or a GIF."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from PIL import Image

from game.base.errors import InputError
from game.base.jobs import Task
from game.export.animation import USUAL_LENGTH, generations_of, later
from game.export.images import encoded, png_bytes
from game.export.subject import Picture, Subject
from game.life.cells import States
from game.life.cube import stack_box
from game.render import inks
from game.render.cube import Pixels, Projection, View, render, shades_of

PNG_SIDE = 1200
GIF_SIDE = 480
# A glider goes round a 64-cube in this many generations.
LONGEST_LOOP = 256
MILLISECONDS = 120


def cube_picture(subject: Subject, ending: str, task: Task, length: int | None) -> Picture:
    if ending == ".png":
        return Picture(png_bytes(_image(subject, PNG_SIDE), subject), "")
    if ending == ".gif":
        return _gif(subject, task, length)
    raise InputError("A cube cannot be printed as a page of cells. Save a picture of it as .png or .gif.")


def _image(subject: Subject, pixels: int) -> Image.Image:
    side = subject.moment.world.matrix.depth
    cube = subject.inks(stack_box(side), 0).reshape(side, side, side)
    colors = subject.palette.colors(subject.look.background)
    return _rgb(render(cube, colors, (pixels, pixels), View(subject.angle)))


def _rgb(pixels: Pixels) -> Image.Image:
    return Image.frombytes("RGB", (pixels.shape[1], pixels.shape[0]), pixels.tobytes(), "raw", "RGBX")


def _period(subject: Subject, task: Task) -> int | None:
    first = world = subject.moment.world
    for age in range(1, LONGEST_LOOP + 1):
        world = later(world, task)
        if world.population == first.population and world.cells() == first.cells():
            return age
    return None


def _gif(subject: Subject, task: Task, length: int | None) -> Picture:
    period = None if length else _period(subject, task)
    count = length or period or USUAL_LENGTH
    note = f"{'one period of ' if period else ''}{count:,} generation{'s' * (count != 1)}"
    # A loop starts a period on, when every cell that changes has the color that it will be born in again.
    subjects = generations_of(subject, task, subject.look.auto and not period)
    palette = _palette(subject)

    def frames() -> Iterator[States]:
        for age, shown in enumerate(islice(subjects, period or 0, (period or 0) + count)):
            task.progress = age / count
            yield np.asarray(_image(shown, GIF_SIDE).quantize(palette=palette, dither=Image.Dither.NONE))

    levels = palette.getpalette() or []
    colors = list(zip(levels[::3], levels[1::3], levels[2::3], strict=True))
    milliseconds = MILLISECONDS * (1 + subject.palette.calm)
    comment = f"{subject.title}\n{subject.caption}\n{note}"
    return Picture(b"".join(encoded(frames(), colors, milliseconds, comment)), note)


def _palette(subject: Subject) -> Image.Image:
    """256 colors for the first picture and for the shades of the inks that later ones may have."""
    colors = subject.palette.colors(subject.look.background)
    shades = shades_of(colors, Projection(1, subject.angle, (1, 1), 1))
    used = shades[:16] if subject.coloring == "birth" else shades[: inks.TRAIL.stop]
    first = np.unique(np.asarray(_image(subject, GIF_SIDE).convert("RGBX")).view(np.uint32))
    return _rgb(np.concatenate([used.ravel(), np.repeat(first, 8)])[None, :]).quantize(256)
