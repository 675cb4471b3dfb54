import os
import re
import shlex
import subprocess

import pytest

import key_list
from game.app.script import MOUSE_VERBS, NUMBER_VERBS, TEXT_VERBS
from project import ROOT
from tests.command import COMMAND, vgalife

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [
    pytest.param(block, id=page.name)
    for page in PAGES
    for block in re.findall(r"(?s)```console\n(.*?)```", page.read_text(encoding="utf-8"))
]


def test_the_key_list_is_that_of_the_command_table():
    assert key_list.PAGE.read_text(encoding="utf-8") == key_list.markdown(), "run `python3 build/dev.py keys`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    targets = re.findall(r'(?:\]\(|src=")([\w./-]+)', page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_to_a_section_finds_its_heading(page):
    for target, anchor in re.findall(r"\]\(([\w./-]*)#([\w-]+)\)", page.read_text(encoding="utf-8")):
        text = (page.parent / (target or page.name)).read_text(encoding="utf-8")
        assert anchor in [heading.lower().replace(" ", "-") for heading in re.findall(r"(?m)^#+ (.+)", text)]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def unmentioned(words, page):
    code = " ".join(re.findall(r"`+([^`]+)`+", (ROOT / "docs" / page).read_text(encoding="utf-8")))
    return set(words) - set(re.findall(r"[\w-]+", code))


@pytest.mark.skipif(os.name != "posix", reason="needs a shell")
@pytest.mark.parametrize("example", EXAMPLES)
def test_a_console_example_runs_and_prints_what_it_shows(example, tmp_path):
    commands = [line[2:] for line in example.splitlines() if line.startswith("$ ")]
    # The engine's line depends on the machine.
    shown = [line for line in example.splitlines() if not line.startswith(("$ ", "Engine"))]
    script = "\n".join([f'vgalife() {{ {shlex.join(COMMAND)} "$@"; }}', *commands])
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    shell = ["bash", "-e", "-o", "pipefail", "-c", script]
    printed = subprocess.check_output(shell, cwd=tmp_path, env=environment, text=True)
    assert [line for line in shown if line not in printed.splitlines()] == []


@pytest.mark.parametrize("command", ["", "run", "judge", "search", "challenge", "puzzle", "replay"])
def test_the_command_line_page_has_every_option(command):
    options = re.findall(r"(?<![\w-])--?[a-z][\w-]*", vgalife(*command.split(), "--help").out)
    assert "--help" in options
    assert unmentioned(options, "command-line.md") == set()


@pytest.mark.parametrize("command", ["run - --show", "judge -", "search -n 1"])
def test_the_command_line_page_has_every_json_field(command):
    fields = vgalife(*command.split(), "--json", stdin="3o!").json
    assert unmentioned(fields, "command-line.md") == set()


def test_the_replay_page_has_every_verb():
    assert unmentioned([*TEXT_VERBS, *MOUSE_VERBS, *NUMBER_VERBS], "replays.md") == set()
