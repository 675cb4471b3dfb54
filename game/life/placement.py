"""Putting a pattern in another matrix."""

from dataclasses import replace

from game.base.errors import InputError
from game.base.numbers import brief
from game.life.cube import centered_in, stacked, unstacked
from game.life.geometry import Box
from game.life.matrix import Matrix
from game.life.pattern import Pattern


def fits(bounds: Box | None, matrix: Matrix) -> bool:
    """Whether cells with these bounds have room in the matrix, once they are centered."""
    if bounds is None:
        return True
    return not (0 < matrix.width < bounds.width or 0 < matrix.height < bounds.height)


def misfit(bounds: Box, matrix: Matrix) -> str:
    """Why they have no room, as the end of a sentence."""
    size = f"{brief(bounds.width)} x {brief(bounds.height)}"
    return f"is {size} cells and does not fit in the {matrix.width}x{matrix.height} matrix"


def placed_in(pattern: Pattern, matrix: Matrix, subject: str = "The pattern") -> Pattern:
    """Centered as in Golly; in the infinite matrix it stays where it is. Raises InputError, never clips."""
    if pattern.matrix.depth or matrix.depth:
        return _placed_in_cube(pattern, matrix, subject)
    bounds = pattern.extent
    if bounds and not fits(bounds, matrix):
        subject += ", with its environment," if bounds != pattern.cells.bounds else ""
        raise InputError(f"{subject} {misfit(bounds, matrix)}.")
    if bounds and not matrix.infinite:
        target = Box.centered(bounds.width, bounds.height)
        pattern = pattern.moved(target.left - bounds.left, target.top - bounds.top)
    return replace(pattern, matrix=matrix)


def _placed_in_cube(pattern: Pattern, matrix: Matrix, subject: str) -> Pattern:
    if not pattern.matrix.depth:
        raise InputError(f"{subject} is flat, and the {matrix.name} matrix is a cube.")
    if not matrix.depth:
        raise InputError(
            f"{subject} is three-dimensional, and the {matrix.name} matrix is flat. A cube is like 32x32x32."
        )
    states = centered_in(unstacked(pattern.spelled(), pattern.matrix.depth), matrix.depth, subject)
    return replace(pattern, cells=stacked(states), matrix=matrix)
