"""A search's result as JSON: writing it, and reading it back."""

import json
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, TypeVar

from game.base.errors import InputError
from game.base.text import safe_line
from game.formats.errors import FormatError, errors_in
from game.formats.text.cleaning import decoded
from game.life.rules.rule import Rule
from game.search.findings import Findings, LongLife
from game.search.results import LARGEST_NUMBER, Result, commonest_first, joined
from game.search.seeds import checked_seed
from game.search.soups import Soups, parse_symmetry

T = TypeVar("T")
Fields = dict[str, Any]

VERSION = 1
# What may stand around a result: space, byte order marks, a forum's code fences, and our own messages.
_BETWEEN = re.compile(r"(?:[\s\ufeff\x1a]|```\w*|vgalife: .*)*+")
_KINDS: Mapping[type, str] = {str: "text", dict: "an object", list: "a list"}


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
    soups = Soups(checked_seed(seed), parse_rule(rule), parse_symmetry(symmetry))
    ranges = _ranges(fields, first, count)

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
    return joined(ranges)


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
