"""Prints a command's results, as JSON or as a table."""

import json
from collections.abc import Mapping

from game.base.numbers import to_digits
from game.base.text import safe_line
from game.life.matrix import Matrix, Topology

EDGES = {
    Topology.PLANE: "dead",
    Topology.TORUS: "torus",
    Topology.KLEIN: "Klein bottle",
    Topology.CROSS: "cross-surface",
    Topology.SPHERE: "sphere",
}


def print_json(fields: Mapping[str, object]) -> None:
    """One object on one line. Its whole numbers may be longer than `json` would write."""
    values = (to_digits(value) if type(value) is int else json.dumps(value) for value in fields.values())
    print(
        "{"
        + ", ".join(f"{json.dumps(key)}: {value}" for key, value in zip(fields, values, strict=True))
        + "}"
    )


def print_table(rows: Mapping[str, str]) -> None:
    """A label and a value on each line. Rows with no value are left out."""
    width = max(map(len, rows))
    print("\n".join(f"{label:<{width}}  {safe_line(value)}" for label, value in rows.items() if value))


def describe_matrix(matrix: Matrix) -> str:
    if matrix.infinite:
        return matrix.name
    if matrix.depth:
        return f"{matrix.name.replace('x', ' x ')}, a wrapping cube"
    size = f"{matrix.width or 'unbounded'} x {matrix.height or 'unbounded'}"
    named = f"{matrix.name} ({size})" if matrix.name.isalpha() else size
    return f"{named}, {EDGES[matrix.topology] if matrix.wraps else 'dead edges'}"
