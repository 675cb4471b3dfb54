"""`--show`: a generation as rows of `*` and `.`."""

from collections.abc import Iterator

from game.base.errors import InputError
from game.base.numbers import brief
from game.engines.cube import CubeWorld
from game.engines.world import World
from game.formats.plaintext import rows_of, strips_of
from game.life.geometry import Box
from game.life.matrix import LARGEST_SIDE


def shown_rows(world: World) -> Iterator[str]:
    """The whole matrix, or along an unbounded side the live cells' extent. Some lines at a time."""
    if isinstance(world, CubeWorld):
        return (f"z={z}\n{rows_of(plane).decode()}" for z, plane in enumerate(world.states))
    live, matrix = world.bounds or Box(0, 0, 1, 1), world.matrix
    left, width = (-(matrix.width // 2), matrix.width) if matrix.width else (live.left, live.width)
    top, height = (-(matrix.height // 2), matrix.height) if matrix.height else (live.top, live.height)
    if max(width, height) > LARGEST_SIDE:
        raise InputError(
            f"--show cannot print generation {brief(world.generation)}: "
            f"it is {brief(width)} x {brief(height)} cells, and the limit is {LARGEST_SIDE:,} a side."
        )
    strips = strips_of(Box(left, top, width, height))
    return (rows_of(world.rule.living(world.window(strip))).decode() for strip in strips)
