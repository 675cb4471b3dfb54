"""A search's result, and adding up those of separate runs."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from game.base.errors import InputError
from game.base.text import safe_line
from game.search.findings import MOST_SAMPLES, Findings, longest_of

# No soup's number, count or lifespan is larger.
LARGEST_NUMBER = 2**62


class Result(NamedTuple):
    findings: Findings
    # The numbers of the soups that were run, in order. There is a gap between any two ranges.
    ranges: tuple[range, ...]
    seconds: float
    # Where it was read, for messages.
    source: str = ""

    @classmethod
    def of(cls, findings: Findings, seconds: float) -> "Result":
        return cls(findings, joined([range(findings.first, findings.first + findings.count)]), seconds)

    @property
    def next_number(self) -> int:
        return self.ranges[-1].stop if self.ranges else self.findings.first

    def followed_by(self, later: Findings, seconds: float) -> "Result":
        """`later` starts at the next number, and `seconds` is the time of both."""
        ranges = joined([*self.ranges, range(later.first, later.first + later.count)])
        return Result(self.findings.followed_by(later), ranges, seconds)

    @property
    def gaps(self) -> list[range]:
        return [range(before.stop, after.start) for before, after in pairwise(self.ranges)]


def span_words(numbers: range) -> str:
    """`soups 100 to 199`."""
    last = numbers.stop - 1
    return f"soup {last:,}" if numbers.start == last else f"soups {numbers.start:,} to {last:,}"


def commonest_first(findings: Findings) -> list[str]:
    return sorted(findings.objects, key=lambda code: (-findings.objects[code], code))


def merged(results: Sequence[Result]) -> Result:
    """What one run of all their soups gives. Unlike `followed_by`, it lets one lie in a gap of another."""
    _check_alike(results)
    _check_apart(results)
    parts = [result.findings for result in results]
    ranges = joined([numbers for result in results for numbers in result.ranges])
    objects: Counter[str] = Counter()
    samples = defaultdict[str, list[int]](list)
    for part in parts:
        objects.update(part.objects)
        for code, numbers in part.samples.items():
            samples[code] += numbers
    whole = Findings(
        parts[0].soups,
        ranges[0].start if ranges else min(part.first for part in parts),
        sum(part.count for part in parts),
        objects,
        {code: tuple(sorted(numbers)[:MOST_SAMPLES]) for code, numbers in samples.items()},
        longest_of(life for part in parts for life in part.longest),
        tuple(sorted(number for part in parts for number in part.undecided)),
        tuple(sorted(number for part in parts for number in part.growing)),
    )
    return Result(whole, ranges, math.fsum(result.seconds for result in results))


def _check_alike(results: Sequence[Result]) -> None:
    def traits(result: Result) -> dict[str, str]:
        seed, rule, symmetry = result.findings.soups
        return {"seeds": f'"{seed}"', "rules": rule.notation, "symmetries": symmetry}

    for one, other in pairwise(results):
        for (trait, ours), theirs in zip(traits(one).items(), traits(other).values(), strict=True):
            if ours != theirs:
                raise InputError(
                    f"Cannot merge {one.source} and {other.source}: their {trait} differ, "
                    f"{safe_line(ours, 80)} and {safe_line(theirs, 80)}."
                )


def _check_apart(results: Sequence[Result]) -> None:
    spans = [(numbers, result.source) for result in results for numbers in result.ranges]
    for (earlier, one), (later, other) in pairwise(sorted(spans, key=lambda span: span[0].start)):
        if shared := range(later.start, min(earlier.stop, later.stop)):
            raise InputError(
                f"Cannot merge {one} and {other}: they overlap, so {span_words(shared)} would count twice."
            )


def joined(ranges: Sequence[range]) -> tuple[range, ...]:
    """In order, without the empty ones, and with those that touch made one."""
    whole: list[range] = []
    for numbers in sorted(filter(None, ranges), key=lambda numbers: numbers.start):
        start = whole.pop().start if whole and whole[-1].stop == numbers.start else numbers.start
        whole.append(range(start, numbers.stop))
    return tuple(whole)
