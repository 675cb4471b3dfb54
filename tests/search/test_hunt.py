from collections import Counter
from functools import cache, reduce
from pathlib import Path

import pytest

from game.base.errors import InputError
from game.base.jobs import Task
from game.engines import choose
from game.judge.judge import judge
from game.judge.verdict import Fate
from game.life.rules.notation import parse_rule
from game.search import hunt as hunting
from game.search import sieve
from game.search.findings import Findings, LongLife
from game.search.hunt import ExplodingRuleError, hunt
from game.search.sieve import SOUP_LIMITS, Sieve
from game.search.soups import Soups
from tests.kernels import need_core

CASES = dict(
    line.split("\t") for line in (Path(__file__).parents[1] / "data/soups.tsv").read_text().splitlines()[1:]
)
# Soup 134135 of this seed makes a switch engine. The core leaves 179995 to the judge, which sees it settle.
X = Soups("x")


@cache
def judged(soups, first, count):
    """The findings, by the judge alone."""
    verdicts = {
        number: judge(soups.pattern(number), limits=SOUP_LIMITS) for number in range(first, first + count)
    }
    objects, samples = Counter(), {}
    for number, verdict in verdicts.items():
        for kind, many in verdict.census:
            objects[kind.apgcode] += many
            samples[kind.apgcode] = (*samples.get(kind.apgcode, ()), number)[:3]
    lives = [
        LongLife(number, verdict.lifespan)
        for number, verdict in verdicts.items()
        if verdict.lifespan is not None
    ]
    longest = tuple(sorted(lives, key=lambda life: -life.lifespan)[:10])
    undecided = tuple(number for number, verdict in verdicts.items() if verdict.lifespan is None)
    growing = tuple(number for number in undecided if verdicts[number].fate is Fate.GROWS)
    return Findings(soups, first, count, objects, samples, longest, undecided, growing)


def test_every_named_soup_has_the_census_that_apgsearch_gave_it(kernel):
    sifting = Sieve(Soups("k_vgalife"), kernel=kernel)
    assert len(CASES) == 200
    for name, census in CASES.items():
        number = int(name.removeprefix("k_vgalife"))
        objects = sifting.batch(range(number, number + 1), Task()).findings.objects
        assert sorted(f"{code}:{count}" for code, count in objects.items()) == sorted(census.split()), name


@pytest.mark.parametrize(
    ("rule", "symmetry"),
    [
        *(("B3/S23", symmetry) for symmetry in ("C1", "C2_1", "C4_4", "D2_+1", "D4_x1", "D8_4", "1x256")),
        ("B38/S23", "C1"),
        ("B3678/S34678", "D2_+2"),
        ("B368/S245", "D4_+1"),
        ("B3/S2-i34q", "C1"),
        ("B2-a/S12", "8x32"),
        ("B2/S34H", "C2_4"),
        ("B2/S013V", "C1"),
    ],
)
def test_the_findings_are_those_of_the_judge(kernel, rule, symmetry):
    soups = Soups("agree", parse_rule(rule), symmetry)
    assert hunt(soups, 5, 40, Task(), kernel=kernel) == judged(soups, 5, 40)


def test_a_soup_that_grows_is_listed_and_adds_nothing_to_the_tally():
    found = hunt(X, 134130, 10, Task())
    assert found.undecided == found.growing == (134135,)
    assert found == judged(X, 134130, 10)


def test_a_soup_in_doubt_is_counted_by_the_judge():
    assert hunt(X, 179990, 12, Task()) == judged(X, 179990, 12)


def test_a_soup_that_cannot_be_decided_is_listed():
    need_core()
    found = hunt(Soups("x", parse_rule("B36/S23")), 95, 5, Task())
    assert (found.count, found.undecided, found.growing) == (5, (98,), ())


def test_the_findings_depend_on_neither_the_cores_nor_the_batches_nor_the_reports(monkeypatch):
    need_core()
    whole = hunt(X, 0, 3000, Task(), cores=1)
    monkeypatch.setattr(hunting, "LARGEST_BATCH", 137)
    monkeypatch.setattr(hunting, "REPORT_SECONDS", 0)
    assert hunt(X, 0, 3000, Task(), cores=5) == whole
    parts = [hunt(X, first, end - first, Task()) for first, end in ((0, 1), (1, 1700), (1700, 3000))]
    assert reduce(Findings.followed_by, parts) == whole


def test_without_the_c_core_the_findings_are_the_same(monkeypatch):
    with_core = hunt(X, 2, 4, Task())
    monkeypatch.setattr(sieve, "kernels", tuple)
    monkeypatch.setattr(choose, "kernels", tuple)
    monkeypatch.setattr(hunting, "TRIAL_SOUPS", 2)
    assert hunt(X, 2, 4, Task()) == with_core


def test_a_stop_keeps_all_that_was_reported(monkeypatch):
    monkeypatch.setattr(hunting, "REPORT_SECONDS", 0)
    task, reports = Task(), []

    def report(found):
        reports.append(found)
        if len(reports) == 3:
            task.stop()

    found = hunt(X, 100, None, task, cores=2, report=report)
    assert found is reports[-1]
    assert found == hunt(X, 100, found.count, Task())


def test_a_hunt_that_is_stopped_at_once_has_nothing():
    task = Task()
    task.stop()
    assert hunt(X, 7, None, task) == Findings(X, 7) == hunt(X, 7, 0, Task())


@pytest.mark.parametrize("rule", ["B2/S", "B34/S34", "B3/S12345", "B1/S012345678", "B1357/S1357"])
def test_an_exploding_rule_is_refused(rule):
    need_core()
    with pytest.raises(ExplodingRuleError, match=f"{rule} explodes"):
        hunt(Soups("x", parse_rule(rule)), 0, 1, Task())


def test_a_rule_with_b0_is_refused():
    with pytest.raises(InputError, match="B0"):
        hunt(Soups("x", parse_rule("B013/S23")), 0, 1, Task())
