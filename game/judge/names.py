"""What an apgcode stands for: the object's common name, and the object itself."""

from game.base.jobs import Task
from game.engines.choose import make_world
from game.formats.apgcode import layered_cells
from game.judge.apgcode import period_in
from game.judge.census import identify
from game.judge.known import title_of
from game.judge.objects import PeriodicObject, list_frames
from game.judge.verdict import ObjectType
from game.life.cells import Cells
from game.life.pattern import Pattern
from game.life.rules.rule import Rule

LONGEST_NAME = 60


def name_of(apgcode: str, rule: Rule) -> str | None:
    """The common name, in lower case."""
    title = title_of(apgcode, rule)
    return title and title.lower()


def object_of(apgcode: str, rule: Rule) -> ObjectType | None:
    """The object with its phases. None if the code spells no cells, as `ov_p120`."""
    if not apgcode.startswith("x"):
        return None
    cells = layered_cells(apgcode.partition("_")[2], rule)
    return identify(run_alone(cells, rule, period_in(apgcode)), rule, 0)


def run_alone(cells: Cells, rule: Rule, period: int) -> PeriodicObject:
    """The cells must be known to repeat after that period."""
    *phases, again = list_frames(make_world(Pattern(cells, rule)), period, Task())
    dx, dy = (again.min(axis=0) - phases[0].min(axis=0))[:2].tolist()
    return PeriodicObject(tuple(phases), (dx, dy))


def pattern_of(object_type: ObjectType, rule: Rule) -> Pattern:
    """One of them at generation 0, with its name."""
    # Under a flashing background the first picture may be that of an odd generation.
    even = object_of(object_type.apgcode, rule) if rule.phases > 1 else None
    cells = (even or object_type).phases[0].centered()
    return Pattern(cells, rule, name=object_type.title or object_type.apgcode[:LONGEST_NAME])
