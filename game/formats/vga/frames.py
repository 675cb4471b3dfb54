"""One generation in a saved game: a FRAM chunk, and the chunks after it that hold its cells."""

from collections.abc import Mapping

from game.base.errors import InputError
from game.formats.errors import FormatError
from game.formats.vga.blocks import pack_cells, unpack_cells, unpacked_bytes
from game.formats.vga.envelope import damaged
from game.formats.vga.environment import pack_environment, unpack_environment
from game.formats.vga.fields import Fields, chunk, numbers, sized, texts
from game.life.cells import NO_CELLS, Cells
from game.life.environment import NO_ENVIRONMENT
from game.life.matrix import INFINITE
from game.life.matrix_notation import matrix_suffix, parse_suffix
from game.life.pattern import Pattern
from game.life.quadtree import Quadtree
from game.life.rules.notation import parse_rule
from game.life.saved_game import COLORS, Keyframe

FRAME = b"FRAM"
# The chunks that belong to the FRAM before them.
FRAME_PARTS = (b"CELL", b"TREE", b"ENVI", b"tint", b"wear")


def pack_frame(frame: Keyframe) -> bytes:
    pattern, cells = frame.pattern, frame.pattern.cells
    matrix = matrix_suffix(pattern.matrix).removeprefix(":")
    parts = [chunk(FRAME, numbers(pattern.generation), texts(pattern.rule.notation, matrix))]
    if isinstance(cells, Quadtree):
        parts.append(chunk(b"TREE", sized(cells.to_bytes())))
    else:
        parts.append(chunk(b"CELL", pack_cells(cells)))
    if pattern.environment != NO_ENVIRONMENT:
        parts.append(chunk(b"ENVI", pack_environment(pattern.environment)))
    layers = (b"tint", frame.colors), (b"wear", frame.wear)
    parts += [chunk(tag, pack_cells(layer)) for tag, layer in layers if len(layer.keys)]
    return b"".join(parts)


def frame_bytes(chunks: Mapping[bytes, Fields]) -> int:
    """The memory that its cells and colors will take. A quadtree takes no more than in the file."""
    return sum(unpacked_bytes(chunks[tag]) for tag in (b"CELL", b"tint", b"wear") if tag in chunks)


def unpack_frame(chunks: Mapping[bytes, Fields]) -> Keyframe:
    try:
        pattern = _unpack_pattern(chunks)
    except FormatError:
        raise
    except InputError as error:
        raise damaged(str(error)[0].lower() + str(error)[1:]) from None
    layers = (b"tint", COLORS[-1]), (b"wear", 255)
    return Keyframe(
        pattern, *(unpack_cells(chunks[tag], most) if tag in chunks else NO_CELLS for tag, most in layers)
    )


def _unpack_pattern(chunks: Mapping[bytes, Fields]) -> Pattern:
    head = chunks[FRAME]
    generation, rule, suffix = head.number("generation"), parse_rule(head.text()), head.text()
    matrix = parse_suffix(suffix) if suffix else INFINITE
    rule.check_matrix(matrix)
    cells = _unpack_states(chunks, rule.states - 1)
    if cells.bounds and matrix.clip(cells.bounds) != cells.bounds:
        raise damaged("it has cells outside its matrix")
    environment = unpack_environment(chunks[b"ENVI"]) if b"ENVI" in chunks else NO_ENVIRONMENT
    environment.check(rule, matrix)
    return Pattern(cells, rule, matrix, generation, environment=environment)


def _unpack_states(chunks: Mapping[bytes, Fields], highest_state: int) -> Cells | Quadtree:
    if b"CELL" in chunks:
        return unpack_cells(chunks[b"CELL"], highest_state)
    if b"TREE" not in chunks:
        raise damaged("its cells are missing")
    tree = Quadtree.from_bytes(bytes(chunks[b"TREE"].sized()))
    if tree.highest_state > highest_state:
        raise damaged("a cell has a state that its rule does not")
    return tree
