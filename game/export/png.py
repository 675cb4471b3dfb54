"""One generation, in the palette's colors."""

import io

import numpy as np
from PIL.Image import Image
from PIL.PngImagePlugin import PngInfo

from game import VERSION
from game.base.jobs import Task
from game.export.framing import frame_of, scale_note, zoom_to_fit
from game.export.raster import enlarged, image_of, scale_to_fit
from game.export.subject import Picture, Subject

USUAL_SIDE = 1600
LARGEST_SIDE = 4096
# So few dots are drawn larger. As single pixels they would not be found.
FEW_DOTS = 10_000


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


def png_bytes(image: Image, subject: Subject) -> bytes:
    about = PngInfo()
    about.add_text("Title", subject.title)
    about.add_text("Description", subject.caption)
    about.add_text("Software", f"VGALIFE {VERSION}")
    file = io.BytesIO()
    image.save(file, "PNG", pnginfo=about)
    return file.getvalue()
