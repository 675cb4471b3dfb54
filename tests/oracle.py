"""The oracle for B/S rules: Life on sets of points, written to be obviously right."""

from collections import Counter

AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def step(cells, birth=(3,), survival=(2, 3), box=None, wrap=False):
    neighbors = [(x + dx, y + dy) for x, y in cells for dx, dy in AROUND]
    if wrap:
        left, top, width, height = box
        neighbors = [((x - left) % width + left, (y - top) % height + top) for x, y in neighbors]
    counts = Counter(neighbors)
    born = {cell for cell, count in counts.items() if count in birth and cell not in cells}
    kept = {cell for cell in cells if counts[cell] in survival}
    return {cell for cell in born | kept if box is None or box.holds(*cell)}


def run(cells, generations, **rule_and_matrix):
    for _ in range(generations):
        cells = step(cells, **rule_and_matrix)
    return cells
