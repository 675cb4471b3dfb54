"""What an apgcode stands for: the object's common name, and the object itself."""

from game.base.jobs import Task
from game.engines.choose import make_world
from game.formats.apgcode import spelled_cells
from game.judge.apgcode import NAMES
from game.judge.census import identify
from game.judge.objects import PeriodicObject, list_frames
from game.judge.verdict import ObjectType
from game.life.pattern import Pattern
from game.life.rules.rule import Rule


def name_of(apgcode: str, rule: Rule) -> str | None:
    """The common name, in lower case."""
    return NAMES.get(apgcode)


def object_of(apgcode: str, rule: Rule) -> ObjectType | None:
    """The object with its phases. None if the code spells no cells, as `ov_p120`."""
    kind, _, spelling = apgcode.partition("_")
    if not kind.startswith("x"):
        return None
    period = 1 if kind[1] == "s" else int(kind[2:])
    *phases, again = list_frames(make_world(Pattern(spelled_cells(spelling), rule)), period, Task())
    dx, dy = (again.min(axis=0) - phases[0].min(axis=0)).tolist()
    return identify(PeriodicObject(tuple(phases), (dx, dy)), rule, 0)
