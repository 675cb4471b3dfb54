import io
import json
import os
import signal
import sys
import threading
from collections import Counter
from hashlib import sha256

import pytest

from game.base.jobs import Task
from game.cli import progress, search
from game.search.hunt import hunt
from tests.command import started, vgalife

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and a terminal")


def searched(*options):
    return vgalife("search", "--json", *options).json


def judged(name, *options):
    return vgalife("judge", "-", "--json", stdin=vgalife("search", "--soup", name, *options).out).json


def test_the_result_is_what_the_judge_says_of_each_soup():
    found = searched("--seed", "k_vgalife", "--first", "1", "-n", "3")
    assert [found[key] for key in ("seed", "first", "soups", "rule", "symmetry")] == [
        *("k_vgalife", 1, 3, "B3/S23", "C1")
    ]
    verdicts = {f"k_vgalife{number}": judged(f"k_vgalife{number}") for number in (1, 2, 3)}
    census = sum((Counter(verdict["census"]) for verdict in verdicts.values()), Counter())
    assert list(found["objects"].values()) == sorted(census.values(), reverse=True)
    assert found["objects"]["xs4_33"] == census["block"] == 12
    assert found["samples"]["xq4_153"] == ["k_vgalife1", "k_vgalife3"]
    assert {life["soup"]: life["lifespan"] for life in found["longest"]} == {
        name: verdict["lifespan"] for name, verdict in verdicts.items()
    }
    assert found["undecided"] == found["growing"] == []


@pytest.mark.parametrize("name", ["pond_42", "007", "grüße 10"])
def test_a_soup_is_the_hash_of_its_name(name):
    bits = "".join(f"{byte:08b}" for byte in sha256(name.encode()).digest())
    rle = vgalife("search", "--soup", name).out
    assert "".join(vgalife("run", "-", "--show", "--json", stdin=rle).json["shown"][0]) == bits.translate(
        str.maketrans("01", ".*")
    )


def test_a_soup_takes_the_rule_and_the_symmetry_of_its_search():
    options = "--rule", "2x2", "--symmetry", "c2_4"
    found = searched("--seed", "a", "--first", "12", "-n", "1", *options)
    assert (found["rule"], found["symmetry"]) == ("B36/S125", "C2_4")
    assert found["longest"] == [{"soup": "a12", "lifespan": judged("a12", *options)["lifespan"]}]


def test_with_no_seed_a_fresh_one_is_told_and_gives_the_same_soups_again():
    one, other = searched("-n", "2"), searched("-n", "2")
    assert one["seed"] != other["seed"]
    assert searched("-n", "2", "--seed", one["seed"])["objects"] == one["objects"]


def test_numbers_are_typed_as_for_generations():
    found = searched("--first", "1e12", "-n", "2^1", "--seed", "s", "--cores", "1")
    assert (found["first"], found["soups"]) == (10**12, 2)
    assert {life["soup"] for life in found["longest"]} == {"s1000000000000", "s1000000000001"}


def test_the_report_gives_names_counts_and_soups():
    lines = [line.split() for line in vgalife("search", "--seed", "k_vgalife", "-n", "3").out.splitlines()]
    assert ["7", "block", "k_vgalife1", "k_vgalife2", "xs4_33"] in lines
    assert ["164", "generations", "k_vgalife1"] in lines
    assert ["Seed", "k_vgalife"] in lines
    assert ["Soups", "3,", "numbered", "0", "to", "2"] in lines


def test_no_long_name_or_apgcode_pushes_the_reports_columns_out():
    report = vgalife("search", "--seed", "s_", "-n", "2000", "--symmetry", "D8_1").out
    heading, *rows = report.partition("\n\n")[0].splitlines()[1:]
    assert max(len(row.split()[-1]) for row in rows) > 30
    assert {row.index("s_") for row in rows} == {heading.index("sample soups")}
    assert {row.rindex(" ") + 1 for row in rows} == {heading.index("apgcode")}


def test_no_soups_are_a_result_too():
    assert searched("-n", "0")["objects"] == {}
    assert vgalife("search", "-n", "0").status == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("-n many", "The number of soups must be a whole number"),
        ("--first=-1", "The number of the first soup must be"),
        ("--first 2^62 -n 1", "at most 2^62"),
        ("--cores 0", "from 1 to 1,024, not 0"),
        ("--symmetry C3", '"C3" is not a symmetry'),
        ("--rule B03/S23", "with B0 cannot be searched"),
        ("--rule Seeds", "B2/S explodes"),
        ("--rule WireWorld", "two-state"),
        ("--rule B3/S23:T30,20", "without its suffix"),
        ("--rules nowhere", '"nowhere" is not one'),
        ("--seed a\x1bb", "control code"),
        ("--seed a\udcff", "not text"),
        ("--soup pond", "a seed followed by a number"),
        ("--soup a1 -n 5", "-n cannot be used with --soup"),
        ("--merge a.json --seed b", "--seed cannot be used with --merge"),
        ("--merge missing.json", "missing.json: there is no such file"),
    ],
)
def test_bad_input_is_refused_with_its_cause(options, cause):
    outcome = vgalife("search", *options.split())
    assert cause in outcome.refusal()
    assert not outcome.out


def test_a_stopped_report_says_how_to_go_on(monkeypatch):
    def stopped_after_two(soups, first, count, task, *more):
        found = hunt(soups, first, 2, task, *more)
        signal.raise_signal(signal.SIGTERM)
        return found

    monkeypatch.setattr(search, "hunt", stopped_after_two)
    outcome = vgalife("search", "--seed=-a b", "--first", "5", "-n", "9", "--rule", "B36/S23")
    assert outcome.status == 130
    assert "vgalife search --seed='-a b' --first 7 -n 7 --rule B36/S23\n" in outcome.out


def test_the_bar_counts_soups_and_kinds(monkeypatch):
    class Screen(io.StringIO):
        def isatty(self):
            return True

        def write(self, text):
            if "2 soups, 7 kinds of object [##########..........]  50%" in text:
                seen.set()
            return super().write(text)

    def halfway(soups, first, count, task, cores, report):
        report(hunt(soups, first, 2, Task()))
        task.progress = 0.5
        assert seen.wait(30)
        return hunt(soups, first, count, task)

    seen = threading.Event()
    monkeypatch.setattr(search, "hunt", halfway)
    monkeypatch.setattr(progress, "SECONDS_BEFORE_BAR", 0)
    monkeypatch.setattr(sys, "stderr", Screen())
    search.main(["--seed", "k_vgalife", "-n", "4"])


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_ends_the_search_with_the_result_of_the_soups_so_far(name):
    screen, terminal = os.openpty()
    # A job in the background inherits a Ctrl+C that is ignored.
    hear = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with started("search", "--seed", "s", "-n", "1e15", "--json", stderr=terminal, **hear) as process:
        seen = b""
        while not seen.replace(b"\r0 soups", b"").count(b" soups"):
            seen += os.read(screen, 1000)
        process.send_signal(getattr(signal, name))
        out = process.stdout.read()
        assert process.wait() == 130
    os.close(screen)
    os.close(terminal)
    kept, whole = json.loads(out), searched("--seed", "s", "-n", json.loads(out)["soups"])
    assert kept["soups"] > 0
    assert {**kept, "seconds": 0} == {**whole, "seconds": 0}
    assert vgalife("search", "--merge", "-", "--json", stdin=out).json == kept
