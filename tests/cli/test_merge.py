import json
import os
import re
import shlex
import shutil
import subprocess
from functools import cache
from itertools import permutations
from pathlib import Path

import pytest

from tests.command import COMMAND, ROOT, vgalife
from tests.golly import missing

GOLDEN = ROOT / "tests" / "data" / "search" / "result-1.json"


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@cache
def printed(first, count, *options):
    return vgalife("search", "--seed", "pond_", "--first", first, "-n", count, "--json", *options).out


def run(name, first, count, *options):
    Path(name).write_text(printed(first, count, *options))
    return name


def timeless(text):
    """Also the order of the fields and of the objects counts."""
    return json.dumps({**json.loads(text), "seconds": 0})


def merge(*names, **named):
    return vgalife("search", "--merge", *names, **named)


def test_runs_add_up_to_one_long_run_in_any_order():
    names = run("a.json", 3, 7), run("b.json", 10, 1), run("c.json", 11, 12), run("none.json", 0, 0)
    for order in permutations(names):
        outcome = merge(*order)
        assert (timeless(outcome.out), outcome.err) == (timeless(printed(3, 20)), "")
    seconds = sum(json.loads(Path(name).read_text())["seconds"] for name in names)
    assert outcome.json["seconds"] == pytest.approx(seconds)


def test_a_gap_is_told_and_kept_and_can_be_filled_later():
    gapped = merge(run("c.json", 11, 12), run("a.json", 3, 1))
    assert "They lack soups 4 to 10." in gapped.refusal(0)
    fields = json.loads(gapped.out)
    assert (fields["soups"], fields["ranges"]) == (13, [{"first": 3, "soups": 1}, {"first": 11, "soups": 12}])
    Path("sum.json").write_text(gapped.out)
    assert "Missing   soups 4 to 10" in vgalife("search", "--merge", "sum.json", "--text").out
    assert timeless(merge("sum.json", run("b.json", 4, 7)).out) == timeless(printed(3, 20))
    assert "soup 11 would count twice" in merge("sum.json", run("d.json", 10, 2)).refusal()


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        ((8, 4), "they overlap, so soups 8 to 9 would count twice"),
        ((3, 7), "they overlap, so soups 3 to 9 would count twice"),
        ((5, 1), "they overlap, so soup 5 would count twice"),
        ((10, 1, "--seed", "Pond_"), 'their seeds differ, "pond_" and "Pond_"'),
        ((10, 1, "--rule", "B36/S23"), "their rules differ, B3/S23 and B36/S23"),
        ((10, 1, "--symmetry", "D8_1"), "their symmetries differ, C1 and D8_1"),
    ],
)
def test_runs_that_do_not_fit_together_are_refused(other, cause):
    outcome = merge(run("a.json", 3, 7), run("b.json", *other))
    assert f"Cannot merge a.json and b.json: {cause}." in outcome.refusal()
    assert not outcome.out


def test_soups_with_no_census_are_kept_and_listed():
    def with_soups(name, first, undecided, growing):
        fields = {**json.loads(printed(first, 7)), "undecided": undecided, "growing": growing}
        Path(name).write_text(json.dumps(fields))
        return name

    names = (
        with_soups("b", 10, ["pond_10", "pond_12"], ["pond_12"]),
        with_soups("a", 3, ["pond_9"], ["pond_9"]),
    )
    fields = merge(*names).json
    assert (fields["undecided"], fields["growing"]) == (
        ["pond_9", "pond_10", "pond_12"],
        ["pond_9", "pond_12"],
    )
    report = vgalife("search", "--text", "--merge", *names).out
    assert "grow forever\n  pond_9  pond_12\n\nUndecided soups\n  pond_10\n" in report


def test_a_file_may_hold_several_runs_and_an_error_gives_their_lines():
    both = printed(10, 13) + "vgalife: Interrupted.\n" + printed(3, 7)
    assert timeless(merge("-", stdin=both).out) == timeless(printed(3, 20))
    assert "input (line 3) and standard input (line 4)" in merge("-", stdin=both + printed(5, 1)).refusal()


def test_a_pattern_that_the_shell_left_alone_finds_its_files():
    run("a.json", 3, 7), run("b.json", 10, 13)
    assert timeless(merge("*.json").out) == timeless(printed(3, 20))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_result_opens_as_people_save_it(encoding):
    fields = json.loads(printed(0, 2, "--seed", "grüße_"))
    text = json.dumps(fields, indent=4, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n") + "\r\n"
    assert merge("-", stdin=text.encode(encoding)).json == fields


def test_a_result_survives_a_forum_and_a_program_that_has_no_whole_numbers():
    fields = json.loads(printed(3, 7))
    text = f"```json\n{json.dumps(json.loads(printed(3, 7), parse_int=float))}\n```\n"
    assert merge("-", stdin=text).out == f"{json.dumps(fields)}\n"


def test_the_first_version_of_the_file_opens_whole():
    fields = json.loads(GOLDEN.read_text())
    assert merge(GOLDEN).json.items() >= fields.items()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "a.json: it is empty"),
        ("Objects\n", "a.json, line 1: this is not the result of a search"),
        ("[1, 2]", "this is not the result of a search"),
        ('{"fate": "dies"}', '"seed" is missing'),
        ('\n{"seed": "a",\n "fir', "a.json, line 3: the result is damaged or cut short"),
        ('{"a": ' + "[" * 100_000, "the result is damaged"),
        ('{"first": ' + "9" * 5000 + "}", "a number is too long"),
        ({"version": 2}, "from a newer VGALIFE"),
        ({"soups": -1}, '"soups" holds -1 in place of a whole number'),
        ({"first": True}, '"first" holds true'),
        ({"soups": 8}, '"ranges" does not agree'),
        ({"seed": 5}, '"seed" holds 5 in place of text'),
        ({"rule": "B9"}, "a.json, line 1: "),
        ({"objects": {"xs4_33": 1.5}}, '"objects" holds 1.5'),
        ({"objects": {"\x1b[2J": 1}}, "which is not an apgcode"),
        ({"samples": {}}, '"samples" and "objects" disagree'),
        ({"undecided": ["pond_10"]}, '"undecided" holds "pond_10", which is not among'),
        ({"undecided": ["pond_04"]}, "which is not among"),
        ({"undecided": ["pond_4", "pond_4"]}, "names a soup twice"),
        ({"growing": ["pond_4"]}, '"undecided" lacks'),
        ({"longest": [[]]}, '"longest" holds a list in place of an object'),
        ({"seconds": float("nan")}, "which is not a time"),
    ],
)
def test_a_damaged_result_is_refused_with_its_cause(content, cause):
    text = content if isinstance(content, str) else json.dumps({**json.loads(printed(3, 7)), **content})
    Path("a.json").write_text(text)
    assert cause in merge("a.json").refusal()


@pytest.mark.skipif(os.name != "posix", reason="needs a shell")
def test_the_manuals_recipe_for_several_machines_works_on_this_one(tmp_path):
    if not shutil.which("parallel"):
        missing("GNU parallel")
    page = (ROOT / "docs" / "hunt.md").read_text(encoding="utf-8")
    (recipe,) = (block for block in re.findall(r"(?s)```sh\n(.*?)```", page) if "parallel" in block)
    Path("machines.txt").write_text(":\n")
    Path("vgalife").write_text(f'#!/bin/sh\nexec {shlex.join(COMMAND)} "$@"\n')
    Path("vgalife").chmod(0o755)
    places = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "PYTHONPATH": str(ROOT), "HOME": str(tmp_path)}
    # Tens of soups in place of millions.
    command = ["sh", "-ec", recipe.replace("e6", "e1")]
    report = subprocess.check_output(command, env=os.environ | places, stdin=subprocess.DEVNULL, text=True)
    assert timeless(Path("total.json").read_text()) == timeless(printed(0, 80))
    assert "80, numbered 0 to 79" in report
