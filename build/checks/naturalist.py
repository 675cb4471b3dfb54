"""Checks that a binary can search, identify and collect. Those need threads, data files and late imports."""

from checks.program import Program
from game.base.jobs import Task
from game.life.rules.notation import parse_rule
from game.search.hunt import hunt
from game.search.soups import Soups
from programs import expect

SOUPS = 300
# The core steps each of these in another way.
RULES = ("B3/S23", "B38/S23", "B3/S2-i34q")
GUN = b"24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"


def check_naturalist(program: Program) -> None:
    for rule in RULES:
        search = "search", "--seed", "smoke", "--rule", rule, "--json"
        halves = [program.output(*search, "--first", str(first), "-n", str(SOUPS)) for first in (SOUPS, 0)]
        found = program.report("search", "--merge", "-", stdin="".join(halves).encode())
        expected = hunt(Soups("smoke", parse_rule(rule)), 0, 2 * SOUPS, Task())
        expect(found["objects"] == expected.objects, f"The search under {rule} went wrong: {found}")
    verdict = program.report("judge", "-", stdin=GUN)
    expect(verdict["growth_period"] == 30, f"The gun's period was not found: {verdict}")
    piped = program.output("run", "-", "-g", "30", "-o", "-", stdin=GUN)
    expect(program.report("run", "-", stdin=piped.encode())["population"] == 41, f"No RLE was piped: {piped}")
    hunted, collected = program.replay("key u; frames 120; shot seen.png; state; key g; shot seen.png; state")
    expect(collected["kinds"] == hunted["kinds"] > 9, f"The finds were not entered: {hunted} {collected}")
    (program.folder / "gun.rle").write_bytes(GUN)
    build = "key e ctrl+c ctrl+v e ctrl+down; frames 30; shot seen.png; key escape n; state"
    named, built = program.replay(f"key f9; shot seen.png; state; key escape; {build}", "gun.rle")
    expect("gosper" in str(named).lower() and built["generation"] == 1, f"No tools: {named} {built}")
