"""Runs a row of soups on every core."""

from collections.abc import Callable
from itertools import count as counting

from game.base.errors import InputError, StoppedError
from game.base.jobs import Task
from game.judge.judge import judge
from game.judge.verdict import Fate
from game.search.findings import Findings, LongLife
from game.search.soups import Soups, why_not_searchable


class ExplodingRuleError(InputError):
    """Too many of the rule's soups never settle."""


def hunt(
    soups: Soups,
    first: int,
    count: int | None,
    task: Task,
    cores: int | None = None,
    report: Callable[[Findings], None] = lambda _: None,
) -> Findings:
    """With no `count` it goes on until the task is stopped. A stop gives the findings of the soups so far."""
    if refusal := why_not_searchable(soups.rule):
        raise InputError(refusal)
    found = Findings(soups, first)
    for number in counting(first) if count is None else range(first, first + count):
        try:
            task.check()
            verdict = judge(soups.pattern(number), task)
        except StoppedError:
            break
        objects = {item.object_type.apgcode: item.number for item in verdict.census}
        lives = () if verdict.lifespan is None else (LongLife(number, verdict.lifespan),)
        undecided, growing = (number,) * (not lives), (number,) * (verdict.fate is Fate.GROWS)
        one = Findings(
            soups, number, 1, objects, dict.fromkeys(objects, (number,)), lives, undecided, growing
        )
        report(found := found.followed_by(one))
    return found
