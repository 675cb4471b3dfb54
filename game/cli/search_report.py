"""A search's result in words. The rarest objects and the summary come last, where a terminal leaves them."""

import shlex
import shutil
from collections.abc import Iterator, Sequence

from game.base.numbers import counted
from game.base.text import safe_line
from game.judge.names import name_of
from game.life.rules.lifelike import LIFE
from game.search.findings import Findings
from game.search.results import Result, commonest_first, span_words

# The sample soups leave this much of a line for the apgcode. A longer one runs on, and so it comes last.
APGCODE_COLUMNS = 24
WIDTH_IN_A_FILE = 120
MOST_GAPS = 5


def report_lines(result: Result, wanted: int) -> Iterator[str]:
    """`wanted` is how many soups were asked for."""
    found, name = result.findings, result.findings.soups.name
    width = shutil.get_terminal_size((WIDTH_IN_A_FILE, 0)).columns - 1
    unexplained = sorted(set(found.undecided) - set(found.growing))
    sections = {
        "Objects": _tally(found, width),
        "Longest lives": [f"{life.lifespan:>9,} generations  {name(life.number)}" for life in found.longest],
        "Soups that grow forever": _rows([*map(name, found.growing)], width),
        "Undecided soups": _rows([*map(name, unexplained)], width),
    }
    for heading, lines in sections.items():
        if lines:
            yield from (heading, *map(safe_line, lines), "")
    yield from (
        safe_line(f"{label:<9} {words}") for label, words in _summary(result, wanted).items() if words
    )


def gap_words(result: Result) -> str:
    gaps = result.gaps
    more = [f"and those in {counted(len(gaps) - MOST_GAPS, 'more gap')}"] if gaps[MOST_GAPS:] else []
    return ", ".join([*map(span_words, gaps[:MOST_GAPS]), *more])


def _tally(found: Findings, width: int) -> list[str]:
    names = {code: name_of(code, found.soups.rule) or "" for code in commonest_first(found)}
    if not names:
        return []
    digits, name_width = max(len(f"{max(found.objects.values()):,}"), 9), max(4, *map(len, names.values()))
    samples = {code: [*map(found.soups.name, found.samples[code])] for code in names}
    soup_width = max(len(soup) for soups in samples.values() for soup in soups)
    across = max(1, (width - digits - name_width - APGCODE_COLUMNS - 4) // (soup_width + 2))
    rows = [("count", "name", "sample soups", "apgcode")]
    for code, name in names.items():
        soups = "  ".join(soup.ljust(soup_width) for soup in samples[code][:across])
        rows.append((f"{found.objects[code]:,}", name, soups, code))
    soups_width = max(len(soups) for _, _, soups, _ in rows)
    return [
        f"{count:>{digits}}  {name:<{name_width}}  {soups:<{soups_width}}  {code}"
        for count, name, soups, code in rows
    ]


def _rows(names: Sequence[str], width: int) -> list[str]:
    """As many on a line as fit, and at least one."""
    across = max(1, width // (max(map(len, names), default=0) + 2))
    return ["  " + "  ".join(names[start : start + across]) for start in range(0, len(names), across)]


def _summary(result: Result, wanted: int) -> dict[str, str]:
    found, (seed, rule, symmetry) = result.findings, result.findings.soups
    numbered = f", numbered {found.first:,} to {result.ranges[-1][-1]:,}" if result.ranges else ""
    speed = f", {found.count / result.seconds:,.0f} soups a second" if result.seconds else ""
    setting = f" {_option('--rule', rule.notation)}" if rule != LIFE else ""
    setting += f" --symmetry {symmetry}" if symmetry != "C1" else ""
    rest = f"{_option('--seed', seed)} --first {result.next_number}"
    best = found.soups.name(found.longest[0].number if found.longest else found.first)
    return {
        "Seed": seed,
        "Rule": rule.notation,
        "Symmetry": symmetry,
        "Soups": f"{found.count:,}{numbered}{', with gaps' * bool(result.gaps)}",
        "Missing": gap_words(result),
        "Objects": f"{sum(found.objects.values()):,} of {counted(len(found.objects), 'kind')}",
        "No census": f"{counted(len(found.undecided), 'soup')}, listed above" * bool(found.undecided),
        "Time": f"{result.seconds:,.1f} s{speed}",
        "To go on": f"vgalife search {rest} -n {wanted - found.count}{setting}" * (found.count < wanted),
        "To watch": f"vgalife search {_option('--soup', best)}{setting} | vgalife -",
    }


def _option(option: str, value: str) -> str:
    """For a command to copy into a shell. A value that starts with a dash would pass for an option."""
    return f"{option}{'=' if value.startswith('-') else ' '}{shlex.quote(value)}"
