"""Matrices as text: the values of `--matrix`, and the suffixes that Golly puts after a rule."""

import re

from game.base.errors import InputError
from game.base.text import safe_line
from game.life.cube import cube_matrix
from game.life.matrix import INFINITE, LARGEST_SIDE, NAMED_MATRICES, Matrix, Topology

LONGEST_QUOTE = 60
SIDE = r"([0-9]{0,30})(\*?)([+-][0-9]{1,30})?(\*?)"


def quoted(text: str) -> str:
    """The user's text, shortened and made safe to show in a message."""
    return safe_line(text.strip(), LONGEST_QUOTE + 3)


def parse_matrix(text: str) -> Matrix:
    """`small`, `medium`, `large`, `infinite`, `WxH`, or a suffix such as `T30,20`. Raises InputError."""
    plain = "".join(text.lower().split())
    if plain in NAMED_MATRICES:
        return NAMED_MATRICES[plain]
    if re.match(r":?[ptkcs][0-9]", plain):
        return parse_suffix(text.strip().removeprefix(":"))
    if cube := _parse_cube(plain):
        return cube
    size = re.fullmatch(r"(-?[0-9]{1,30})[x×*,](-?[0-9]{1,30})", plain)
    if size is None:
        raise InputError(
            f"The matrix {quoted(text) or 'with no name'} is unknown. "
            f"Choose {', '.join(NAMED_MATRICES)} or a size such as 200x100."
        )
    width, height = int(size[1]), int(size[2])
    if not (1 <= width <= LARGEST_SIDE and 1 <= height <= LARGEST_SIDE):
        raise InputError(
            f"The matrix {quoted(text)} is not valid: each side must be from 1 to {LARGEST_SIDE:,} cells."
        )
    return Matrix(width, height)


def parse_suffix(text: str) -> Matrix:
    """What follows the colon in a rule such as `B3/S23:T30,20`. Raises InputError."""
    if text.startswith("T") and (cube := _parse_cube(text[1:])):
        return cube
    try:
        return _parse_suffix("".join(text.upper().split()))
    except InputError as cause:
        raise InputError(f"The matrix :{quoted(text)} is not valid: {cause}.") from None


def matrix_suffix(matrix: Matrix) -> str:
    """As Golly writes it after a rule, with the colon. Empty for the infinite matrix."""
    if matrix.infinite:
        return ""
    if matrix.depth:
        return f":T{matrix.name.replace('x', ',')}"
    if matrix.topology is Topology.SPHERE:
        return f":S{matrix.width}"
    klein = matrix.topology is Topology.KLEIN
    width = _side(matrix.width, klein and matrix.twisted_top, matrix.shift_x)
    height = _side(matrix.height, klein and not matrix.twisted_top, matrix.shift_y)
    return f":{matrix.topology.value}{width},{height}"


def _parse_cube(text: str) -> Matrix | None:
    sides = re.fullmatch("[x×*,]".join(["(-?[0-9]{1,30})"] * 3), text)
    if sides and len(set(map(int, sides.groups()))) > 1:
        raise InputError(f"The matrix {quoted(text)} is not valid: a cube's three sides are equal.")
    return cube_matrix(int(sides[1])) if sides else None


def _side(cells: int, twisted: bool, shift: int) -> str:
    return f"{cells}{'*' if twisted else ''}{f'{shift:+}' if shift else ''}"


def _parse_suffix(text: str) -> Matrix:
    parts = re.fullmatch(rf"([PTKCS]){SIDE}(?:[,X]{SIDE})?", text)
    if parts is None:
        raise InputError(
            "it is P (plane), T (torus), K (Klein bottle), C (cross-surface) or S (sphere) "
            "and a size, as in :T30,20"
        )
    topology = Topology(parts[1])
    width = int(parts[2] or 0)
    height = int(parts[6] or width)
    twists = bool(parts[3] or parts[5]), bool(parts[7] or parts[9])
    if max(width, height) > LARGEST_SIDE:
        raise InputError(f"a side can be at most {LARGEST_SIDE:,} cells")
    if not (width and height) and topology not in (Topology.PLANE, Topology.TORUS):
        raise InputError("only a plane or a torus can have an unbounded side")
    if topology is Topology.SPHERE and width != height:
        raise InputError("a sphere is as wide as it is high")
    if any(twists) and (topology is not Topology.KLEIN or all(twists)):
        raise InputError("the * belongs to one side of a Klein bottle")
    matrix = _shifted(Matrix(width, height, topology, twisted_top=twists[0]), parts[4], parts[8])
    return INFINITE if matrix.infinite else matrix


def _shifted(matrix: Matrix, across: str | None, down: str | None) -> Matrix:
    shift_x, shift_y = int(across or 0), int(down or 0)
    if not shift_x and not shift_y:
        return matrix
    if matrix.topology not in (Topology.TORUS, Topology.KLEIN):
        raise InputError("only a torus or a Klein bottle can have a shift")
    if matrix.box is None:
        raise InputError("a shift needs both sides to be bounded")
    if shift_x and shift_y:
        raise InputError("only one side can have a shift")
    shift_x, shift_y = _reduced(shift_x, matrix.width), _reduced(shift_y, matrix.height)
    if matrix.topology is Topology.KLEIN:
        if shift_y if matrix.twisted_top else shift_x:
            raise InputError("a Klein bottle's shift belongs to the side with the *")
        # Golly takes any shift of an even side as 1, and ignores that of an odd side.
        shift_x = int(shift_x != 0 and matrix.width % 2 == 0)
        shift_y = int(shift_y != 0 and matrix.height % 2 == 0)
    return matrix._replace(shift_x=shift_x, shift_y=shift_y)


def _reduced(shift: int, side: int) -> int:
    """Less than a whole side, with its sign kept."""
    return shift % side if shift > 0 else -(-shift % side)
