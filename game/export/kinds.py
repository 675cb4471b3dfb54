"""Makes a picture of the kind that the end of a file's name asks for."""

from game.base.jobs import Task
from game.export.pdf.document import pdf_of
from game.export.pdf.paper import Paper
from game.export.pdf.sheets import chart_pdf
from game.export.pdf.worksheet import Worksheet
from game.export.subject import Picture, Subject

WORKSHEET = " worksheet.pdf"


def make_picture(
    subject: Subject, ending: str, task: Task, paper: Paper, length: int | None = None
) -> Picture:
    """`length` is a GIF's, in generations. Pillow is loaded only for the kinds that need it."""
    if subject.moment.world.matrix.depth:
        from game.export.images import cube_picture

        return cube_picture(subject, ending, task, length)
    if ending == ".png":
        from game.export.images import png_picture

        return png_picture(subject, task)
    if ending == ".gif":
        from game.export.images import gif_picture

        return gif_picture(subject, task, length)
    if ending == WORKSHEET:
        return Picture(pdf_of(Worksheet.of(subject).page(paper)), paper.value)
    return chart_pdf(subject, paper, task)
