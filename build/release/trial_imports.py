"""Fails if the code in a folder needs a module that the binaries leave out, directly or through others.

It really imports all that the code names, with those modules blocked. So run it as a program of its own.
"""

import ast
import dis
import importlib
import inspect
import sys
from collections.abc import Iterator
from pathlib import Path

from release.trimming import UNUSED_MODULES


def names_used(source: bytes) -> set[str]:
    """Dotted names of all that is imported anywhere in it, and of the attributes taken from those."""
    nodes, names, meanings = list(ast.walk(ast.parse(source))), set(), {}
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                name = alias.name if isinstance(node, ast.Import) else f"{node.module}.{alias.name}"
                names.add(name)
                meanings[alias.asname or alias.name] = name
    for node in nodes:
        if isinstance(node, ast.Attribute):
            first, _, rest = ast.unparse(node).partition(".")
            if first in meanings and "(" not in rest:
                names.add(f"{meanings[first]}.{rest}")
    return names


def _is_trimmed(name: str) -> bool:
    return f"{name}.".startswith(tuple(f"{module}." for module in UNUSED_MODULES))


def _load(name: str) -> None:
    """Imports a dotted name. If it is a function, also the modules that it imports when called."""
    if _is_trimmed(name):
        raise ImportError(name=name)
    first, *parts = name.split(".")
    found: object = importlib.import_module(first)
    for part in parts:
        if not inspect.ismodule(found):
            return
        module = f"{found.__name__}.{part}"
        found = getattr(found, part) if hasattr(found, part) else importlib.import_module(module)
    if inspect.isfunction(found):
        for step in dis.get_instructions(found):
            if step.opname == "IMPORT_NAME" and step.argval:
                importlib.import_module(step.argval)


def faults(folder: Path) -> Iterator[str]:
    for path in sorted(folder.rglob("*.py")):
        for name in sorted(names_used(path.read_bytes())):
            try:
                _load(name)
            except ImportError as error:
                # Anything else that is missing belongs to another system.
                if error.name is None or _is_trimmed(error.name):
                    yield f"{path.name} uses {name}, which needs {error.name or error}."


if __name__ == "__main__":
    sys.modules.update(dict.fromkeys(UNUSED_MODULES))  # type: ignore[arg-type]
    if found := list(faults(Path(sys.argv[1]))):
        sys.exit("\n".join([*found, "The binaries leave that out: see build/release/trimming.py."]))
