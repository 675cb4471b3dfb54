"""A pattern's identity in words, for the Identify screen and the command line."""

from typing import NamedTuple

from game.base.numbers import brief, counted, grouped
from game.judge.identity import Identity
from game.judge.machines import Machine
from game.judge.measures import Measures
from game.judge.verdict import Fate, Verdict, direction, speed

KINDS = {
    Fate.STILL: "Still life",
    Fate.OSCILLATES: "Oscillator",
    Fate.SPACESHIP: "Spaceship",
    Fate.SETTLES: "Several objects",
}


class Fact(NamedTuple):
    label: str
    value: str
    # What the value means, for someone who has never heard the label.
    meaning: str = ""


def kind_of(identity: Identity) -> str:
    """What to call a pattern that has no name."""
    if identity.machine:
        return "Gun" if identity.machine.stands else "Puffer or rake"
    if not identity.repeats_already or identity.verdict.fate not in KINDS:
        return "Changing pattern"
    return KINDS[Fate.SETTLES if _objects(identity.verdict) > 1 else identity.verdict.fate]


def story_of(identity: Identity) -> str:
    verdict, wait = identity.verdict, identity.wait
    start = f"After {counted(wait, 'generation')} it" if wait else "It"
    return f"{start} {verdict.outcome}. {identity.reason if verdict.lifespan is None else ''}"


def facts_of(identity: Identity) -> list[Fact]:
    """The figures of an ending that is yet to come stand indented under it, apart from the pattern's own."""
    verdict, pattern = identity.verdict, identity.pattern
    figures = figures_of(identity)
    if period := verdict.period:
        figures.insert(0, Fact("Period", brief(period), "generations a cycle" if period > 1 else ""))
    present = [Fact("Rule", pattern.rule.notation)]
    if box := pattern.cells.bounds:
        present.insert(0, Fact("Size", f"{brief(box.width, 9)} × {brief(box.height, 9)}", "now"))
    if identity.wait or identity.measures is None:
        present.insert(0, Fact("Cells now", grouped(pattern.cells.population)))
    if identity.wait and figures:
        indented = [fact._replace(label=f"  {fact.label}") for fact in figures]
        return [*present, Fact("Ends as", _contents(verdict)), *indented]
    if _objects(verdict) > 1 and not identity.title:
        figures.insert(0, Fact("Made of", _contents(verdict)))
    return figures + present


def figures_of(identity: Identity) -> list[Fact]:
    """Those that take a closer look than the verdict."""
    if identity.machine:
        return _machine_figures(identity.machine)
    return _cycle_figures(identity.measures, identity.verdict) if identity.measures else []


def _machine_figures(machine: Machine) -> list[Fact]:
    facts = [Fact("Growth period", grouped(machine.period), "generations a cycle")]
    if moving := [engine for engine in machine.engines if any(engine.shift)]:
        speeds = dict.fromkeys(speed(engine.shift, engine.period) for engine in moving)
        ways = dict.fromkeys(direction(engine.shift) for engine in moving)
        facts.append(Fact("Speed", ", ".join(speeds), ", ".join(ways)))
    return facts


def _cycle_figures(measures: Measures, verdict: Verdict) -> list[Fact]:
    turned = "then turned or flipped" if measures.mod != verdict.period else ""
    facts = [Fact("Mod", grouped(measures.mod), turned)]
    if verdict.speed:
        facts.append(Fact("Speed", verdict.speed, verdict.direction or ""))
    facts.append(Fact("Heat", f"{measures.heat:,.2f}".rstrip("0").rstrip("."), "cells change a step"))
    if measures.volatility is not None:
        facts.append(Fact("Volatility", f"{measures.volatility:.2f}", "of its cells change"))
    least, most = grouped(measures.min_population), grouped(measures.max_population)
    return [*facts, Fact("Cells", least if least == most else f"{least} to {most}")]


def _objects(verdict: Verdict) -> int:
    return sum(count.number for count in verdict.census)


def _contents(verdict: Verdict) -> str:
    total = _objects(verdict)
    if len(verdict.census) == 1 and (kind := verdict.census[0].object_type).title:
        return f"{total:,} × {kind.name}" if total > 1 else kind.name
    return counted(total, "object") if total > 1 else KINDS.get(verdict.fate, "nothing").lower()
