"""Large patterns a piece at a time, so that they need little working memory and the work can be stopped.

Writers split cells into pieces. Readers assemble pieces: as blocks while those fit under the memory cap, and
else as a quadtree. A block costs 80 bytes even for one cell, while a quadtree stores equal parts once.
"""

from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from game.base.errors import InputError
from game.base.jobs import Task
from game.base.numbers import brief
from game.formats import limits
from game.life.cells import BLOCK, BLOCK_BYTES, BLOCK_SHIFT, NO_CELLS, Cells, Coordinates, States, unique_keys
from game.life.geometry import Box
from game.life.memory import MEGABYTE, check_memory
from game.life.pattern import Pattern
from game.life.quadtree import Quadtree

ROW_GROUP_BLOCKS = 1 << 12
MOST_BLOCKS_A_PIECE = 1 << 16
# Joining pieces, or handing them to an engine, takes up to this many times their size.
WORKING_COPIES = 3
# Likewise for merging quadtrees.
MERGING_COPIES = 6
# Pieces of a shuffled list share most of their blocks, so they are first joined at this many.
FIRST_JOIN = 1 << 19
# An engine's bits add at most a fifth to the blocks of a box that is this wide and high.
LARGE_SIDE = 256

Piece = Cells | Quadtree


def listable_cells(pattern: Pattern, format_name: str) -> Piece:
    """The cells. Raises InputError if a file that lists them one by one could not be read again."""
    population, bounds = pattern.cells.population, pattern.cells.bounds
    if population > limits.MOST_CELLS:
        raise InputError(
            f"{format_name} cannot hold {brief(population)} cells: the limit is 100 million. "
            "Save the pattern as .mc or .vga."
        )
    if bounds and not limits.REACH.covers(bounds):
        raise InputError(f"{format_name} cannot hold cells beyond 2^62. Save the pattern as .mc or .vga.")
    return pattern.cells


def split_cells(cells: Piece) -> Iterator[Cells]:
    """Splits the cells, in reading order. Each piece is some whole rows, or a part of one row."""
    if cells.bounds is None:
        return
    if isinstance(cells, Cells):
        yield cells
    elif cells.block_count <= MOST_BLOCKS_A_PIECE:
        yield cells.to_cells()
    else:
        for half in _halves(cells.bounds):
            yield from split_cells(Quadtree(cells.clipped(half).nodes.compacted(), cells.center))


def _halves(box: Box) -> tuple[Box, Box]:
    left, top, width, height = box
    if height > 1:
        return Box(left, top, width, height // 2), Box(left, top + height // 2, width, height - height // 2)
    return Box(left, top, width // 2, 1), Box(left + width // 2, top, width - width // 2, 1)


def in_reading_order(cells: Piece) -> Iterator[tuple[Coordinates, Coordinates, States]]:
    """xs, ys and states by row and then column, some at a time."""
    for piece in split_cells(cells):
        rows, start = np.ascontiguousarray(piece.keys[:, 0]), 0
        while start < len(rows):
            end = int(np.searchsorted(rows, rows[min(start + ROW_GROUP_BLOCKS, len(rows)) - 1], "right"))
            xs, ys, states = Cells(piece.keys[start:end], piece.blocks[start:end]).coordinates()
            order = np.argsort(ys, kind="stable")
            yield xs[order], ys[order], states[order]
            start = end


def most_blocks(memory_mb: int, bounds: Box | None = None) -> int:
    """How many blocks may be held at once. Cells within known bounds may be sure to fit."""
    capacity = memory_mb * MEGABYTE // BLOCK_BYTES
    broad = bounds and min(bounds.width, bounds.height) >= LARGE_SIDE
    if bounds and broad and bounds.grown(BLOCK).in_squares(BLOCK_SHIFT).area * 1.2 <= capacity:
        return capacity
    return capacity // WORKING_COPIES


def piece_blocks(memory_mb: int) -> int:
    """How many blocks to work on at a time. Far apart, each may take a kilobyte or more of quadtree."""
    return min(256 * memory_mb, 1 << 17)


def assemble(pieces: Iterable[Piece], task: Task, memory_mb: int, bounds: Box | None = None) -> Piece:
    """All their cells. Where pieces overlap they must agree. Raises WorkError past the cap."""
    room, rest = most_blocks(memory_mb, bounds), iter(pieces)
    held: list[Cells] = []
    count, next_join = 0, min(FIRST_JOIN, room // 4)
    for piece in rest:
        if isinstance(piece, Quadtree):
            return _assemble_quadtree(held, chain([piece], rest), task, memory_mb)
        held.append(piece)
        count += len(piece.keys)
        if count >= room:
            del piece
            return _assemble_quadtree(held, rest, task, memory_mb)
        if count > next_join and len(held) > 1:
            held = [_joined(held)]
            shrank, count = len(held[0].keys) < 0.97 * count, len(held[0].keys)
            # Pieces that hardly overlap gain nothing from being joined early.
            next_join = max(next_join, min(2 * count, (count + room) // 2)) if shrank else room
    return _joined(held)


def _pop_all(pieces: list[Cells]) -> Iterator[Cells]:
    """Empties the list as it yields, so that each piece can be freed after use."""
    while pieces:
        yield pieces.pop()


def _joined(pieces: list[Cells]) -> Cells:
    if len(pieces) < 2:
        return pieces[0] if pieces else NO_CELLS
    keys, index = unique_keys(np.concatenate([piece.keys for piece in pieces]))
    blocks = np.zeros((len(keys), BLOCK, BLOCK), np.uint8)
    end = len(index)
    for piece in _pop_all(pieces):
        blocks[index[end - len(piece.keys) : end]] |= piece.blocks
        end -= len(piece.keys)
    return Cells(keys, blocks)


def _assemble_quadtree(held: list[Cells], rest: Iterable[Piece], task: Task, memory_mb: int) -> Quadtree:
    """Trees of like size are merged, as in a merge sort, so that no node is copied often."""
    trees = [Quadtree.of(NO_CELLS)]
    for piece in chain(_pop_all(held), rest):
        listed = piece.nbytes + sum(waiting.nbytes for waiting in held)
        for part in [piece] if isinstance(piece, Quadtree) else _slices(piece, piece_blocks(memory_mb)):
            trees.append(Quadtree.of(part, task).recentered((0, 0)))
            check_memory(listed + MERGING_COPIES * sum(tree.nbytes for tree in trees), memory_mb)
            while len(trees) > 1 and trees[-2].nbytes <= 2 * trees[-1].nbytes:
                _merge_last(trees, task)
    while len(trees) > 1:
        _merge_last(trees, task)
    return trees[0]


def _slices(cells: Cells, size: int) -> Iterator[Cells]:
    for start in range(0, len(cells.keys), size):
        yield Cells(cells.keys[start : start + size], cells.blocks[start : start + size])


def _merge_last(trees: list[Quadtree], task: Task) -> None:
    task.check()
    trees[-2:] = [Quadtree(trees[-2].overwritten(trees[-1]).nodes.compacted())]
