"""Chooses the cells that a picture shows."""

from game.base.numbers import brief
from game.engines.world import World
from game.export.subject import Subject
from game.life.geometry import Box

BLANK = Box.centered(32, 24)
# In a larger matrix a small pattern would be a speck, so the picture closes in on it.
LARGEST_WHOLE_MATRIX = 256
_LEAST_MARGIN = 3
_MOST_MARKS_SOUGHT = 100_000


def frame_of(subject: Subject) -> Box:
    """The selection, or else the matrix, or else the pattern with some room around it."""
    world = subject.moment.world
    return subject.selection or whole_matrix(world) or in_matrix(world, roomy(extent(world)))


def whole_matrix(world: World) -> Box | None:
    box = world.matrix.box
    return box if box and max(box.width, box.height) <= LARGEST_WHOLE_MATRIX else None


def in_matrix(world: World, box: Box) -> Box:
    return world.matrix.clip(box) or box


def extent(world: World) -> Box:
    """The box around all that shows, with LifeHistory's marks and the painted ground."""
    marked = world.rule.has_marks and world.population <= _MOST_MARKS_SOUGHT
    return world.environment.around(world.cells().bounds if marked else world.bounds) or BLANK


def roomy(box: Box) -> Box:
    return box.grown(max(_LEAST_MARGIN, max(box.width, box.height) // 40))


def zoom_to_fit(box: Box, most_squares: int) -> int:
    """The least zoom at which the box is at most about that many squares a side."""
    return ((max(box.width, box.height) - 1) // most_squares).bit_length()


def scale_note(zoom: int) -> str:
    return f"a dot is {brief(1 << zoom)}x{brief(1 << zoom)} cells" if zoom else ""
