"""A search's result as JSON: writing it, reading it back, and adding up separate runs."""

import json
import math
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from game.base.errors import InputError
from game.base.text import safe_line
from game.formats.errors import FormatError, errors_in
from game.formats.text.cleaning import decoded
from game.life.rules.rule import Rule
from game.search.findings import MOST_SAMPLES, Findings, LongLife, longest_of
from game.search.seeds import checked_seed
from game.search.soups import Soups, parse_symmetry

T = TypeVar("T")
Fields = dict[str, Any]

VERSION = 1
# No soup's number, count or lifespan is larger.
LARGEST_NUMBER = 2**62
# What may stand around a result: space, byte order marks, a forum's code fences, and our own messages.
_BETWEEN = re.compile(r"(?:[\s\ufeff\x1a]|```\w*|vgalife: .*)*+")
_KINDS: Mapping[type, str] = {str: "text", dict: "an object", list: "a list"}


class Result(NamedTuple):
    findings: Findings
    # The numbers of the soups that were run, in order. There is a gap between any two ranges.
    ranges: tuple[range, ...]
    seconds: float
    # Where it was read, for messages.
    source: str = ""

    @classmethod
    def of(cls, findings: Findings, seconds: float) -> "Result":
        return cls(findings, _joined([range(findings.first, findings.first + findings.count)]), seconds)

    @property
    def next_number(self) -> int:
        return self.ranges[-1].stop if self.ranges else self.findings.first

    def followed_by(self, later: Findings, seconds: float) -> "Result":
        """`later` starts at the next number, and `seconds` is the time of both."""
        ranges = _joined([*self.ranges, range(later.first, later.first + later.count)])
        return Result(self.findings.followed_by(later), ranges, seconds)

    @property
    def gaps(self) -> list[range]:
        return [range(before.stop, after.start) for before, after in pairwise(self.ranges)]


def span_words(numbers: range) -> str:
    """`soups 100 to 199`."""
    last = numbers.stop - 1
    return f"soup {last:,}" if numbers.start == last else f"soups {numbers.start:,} to {last:,}"


def fields_of(result: Result) -> Fields:
    found, name = result.findings, result.findings.soups.name
    codes = commonest_first(found)
    return {
        "version": VERSION,
        "seed": found.soups.seed,
        "first": found.first,
        "soups": found.count,
        "ranges": [{"first": numbers.start, "soups": len(numbers)} for numbers in result.ranges],
        "rule": found.soups.rule.notation,
        "symmetry": found.soups.symmetry,
        "objects": {code: found.objects[code] for code in codes},
        "samples": {code: [*map(name, found.samples[code])] for code in codes},
        "longest": [{"soup": name(life.number), "lifespan": life.lifespan} for life in found.longest],
        "undecided": [*map(name, found.undecided)],
        "growing": [*map(name, found.growing)],
        "seconds": round(result.seconds, 3),
    }


def commonest_first(findings: Findings) -> list[str]:
    return sorted(findings.objects, key=lambda code: (-findings.objects[code], code))


def merged(results: Sequence[Result]) -> Result:
    """What one run of all their soups gives. Unlike `followed_by`, it lets one lie in a gap of another."""
    _check_alike(results)
    _check_apart(results)
    parts = [result.findings for result in results]
    ranges = _joined([numbers for result in results for numbers in result.ranges])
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


def _joined(ranges: Sequence[range]) -> tuple[range, ...]:
    """In order, without the empty ones, and with those that touch made one."""
    joined: list[range] = []
    for numbers in sorted(filter(None, ranges), key=lambda numbers: numbers.start):
        start = joined.pop().start if joined and joined[-1].stop == numbers.start else numbers.start
        joined.append(range(start, numbers.stop))
    return tuple(joined)


def read_results(data: bytes, source: str, parse_rule: Callable[[str], Rule]) -> list[Result]:
    """A file holds one result, or several after each other, as GNU parallel prints them."""
    with errors_in(source):
        objects = list(_json_objects(decoded(data)))
        if not objects:
            raise FormatError("it is empty. Its search may have failed, or may still be running")
        results = []
        for line, fields in objects:
            try:
                result = result_of(fields, parse_rule)
            except InputError as error:
                raise FormatError(str(error), line) from None
            results.append(result._replace(source=f"{source} (line {line})" if objects[1:] else source))
        return results


def _json_objects(text: str) -> Iterator[tuple[int, Fields]]:
    """Each with the line that it starts on."""
    line, start, end = 1, 0, 0
    while (between := _BETWEEN.match(text, end)) and between.end() < len(text):
        line, start = line + text.count("\n", start, between.end()), between.end()
        if text[start] != "{":
            raise FormatError(
                "this is not the result of a search. Make one with `vgalife search --json`", line
            )
        try:
            fields, end = json.JSONDecoder().raw_decode(text, start)
        except json.JSONDecodeError as error:
            cause = f"the result is damaged or cut short: it stops being JSON at column {error.colno:,}"
            raise FormatError(cause, error.lineno) from None
        except (ValueError, RecursionError):
            raise FormatError(
                "the result is damaged: a number is too long or a list too deep", line
            ) from None
        yield line, fields


def result_of(fields: Fields, parse_rule: Callable[[str], Rule]) -> Result:
    """The inverse of `fields_of`. Raises InputError."""
    if _whole(fields.get("version", VERSION), "version") > VERSION:
        raise InputError("this result is from a newer VGALIFE")
    seed, rule, symmetry = (_field(fields, key, str) for key in ("seed", "rule", "symmetry"))
    first, count = (_whole(_field(fields, key, object), key) for key in ("first", "soups"))
    soups, ranges = (
        Soups(checked_seed(seed), parse_rule(rule), parse_symmetry(symmetry)),
        _ranges(fields, first, count),
    )

    def numbers(names: object, key: str) -> tuple[int, ...]:
        found = tuple(_number_of(name, seed, ranges, key) for name in _of_kind(names, key, list))
        if len(set(found)) < len(found):
            raise _damaged(key, "names a soup twice")
        return found

    objects = {code: _whole(count, "objects", 1) for code, count in _field(fields, "objects", dict).items()}
    samples = {code: numbers(names, "samples") for code, names in _field(fields, "samples", dict).items()}
    if not all(samples.values()):
        raise _damaged("samples", "has an object with no soup")
    if odd := [code for code in objects if not re.fullmatch(r"\w\w+", code, re.ASCII)]:
        raise _damaged("objects", f"holds {_quoted(odd[0])}, which is not an apgcode")
    if lone := objects.keys() ^ samples.keys():
        raise _damaged("samples", f'and "objects" disagree about {_quoted(min(lone))}')
    lives = _records(fields.get("longest", []), "longest")
    lifespans = [_whole(life.get("lifespan"), "longest") for life in lives]
    longest = tuple(map(LongLife, numbers([life.get("soup") for life in lives], "longest"), lifespans))
    undecided = numbers(_field(fields, "undecided", list), "undecided")
    growing = numbers(fields.get("growing", []), "growing")
    if not set(growing) <= set(undecided):
        raise _damaged("growing", 'names a soup that "undecided" lacks')
    seconds = _field(fields, "seconds", object)
    if not isinstance(seconds, int | float) or not 0 <= seconds <= LARGEST_NUMBER:
        raise _damaged("seconds", f"holds {_quoted(seconds)}, which is not a time")
    found = Findings(soups, first, count, objects, samples, longest, undecided, growing)
    return Result(found, ranges, seconds)


def _ranges(fields: Fields, first: int, count: int) -> tuple[range, ...]:
    ranges = []
    for record in _records(fields.get("ranges", [fields]), "ranges"):
        start = _whole(record.get("first"), "ranges")
        ranges.append(range(start, start + _whole(record.get("soups"), "ranges")))
    in_order = all(before.stop <= after.start for before, after in pairwise(ranges))
    if not in_order or sum(map(len, ranges)) != count or (ranges and ranges[0].start != first):
        raise _damaged("ranges", 'does not agree with "first" and "soups"')
    if ranges and ranges[-1].stop > LARGEST_NUMBER:
        raise _damaged("soups", "goes past the last soup, whose number is 2^62 - 1")
    return _joined(ranges)


def _number_of(name: object, seed: str, ranges: Sequence[range], key: str) -> int:
    digits = name[len(seed) :] if isinstance(name, str) and name.startswith(seed) else ""
    if re.fullmatch("0|[1-9][0-9]{0,18}", digits):
        place = bisect_right(ranges, int(digits), key=lambda numbers: numbers.start)
        if place and int(digits) in ranges[place - 1]:
            return int(digits)
    raise _damaged(key, f"holds {_quoted(name)}, which is not among this run's soups of seed {_quoted(seed)}")


def _field(fields: Fields, key: str, kind: type[T]) -> T:
    if key not in fields:
        raise InputError(f'this is not the whole result of a search: "{key}" is missing')
    return _of_kind(fields[key], key, kind)


def _records(value: object, key: str) -> list[Fields]:
    return [_of_kind(record, key, dict) for record in _of_kind(value, key, list)]


def _of_kind(value: object, key: str, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise _damaged(key, f"holds {_quoted(value)} in place of {_KINDS[kind]}")
    return value


def _whole(value: object, key: str, least: int = 0) -> int:
    # Some programs write every number with a point. Past 2^53 they have lost its last digits.
    value = int(value) if isinstance(value, float) and value.is_integer() and value < 2**53 else value
    if type(value) is not int or not least <= value <= LARGEST_NUMBER:
        raise _damaged(key, f"holds {_quoted(value)} in place of a whole number from {least} to 2^62")
    return value


def _quoted(value: object) -> str:
    if isinstance(value, dict | list):
        return _KINDS[type(value)]
    return safe_line(json.dumps(value, ensure_ascii=False), 60)


def _damaged(key: str, fault: str) -> InputError:
    return InputError(f'the result is damaged: "{key}" {fault}')
