import os
import re
import sys

import pytest

from game import VERSION
from programs import capture
from project import ROOT, pyproject
from release.shareware import SYSTEM_NAMES, filled_in, sample_games, zip_name

SOURCES = sorted((ROOT / "game").rglob("*.py"))


def test_every_package_is_listed_for_the_wheel():
    packages = {".".join(path.parent.relative_to(ROOT).parts) for path in SOURCES}
    assert sorted(pyproject()["tool"]["setuptools"]["packages"]) == sorted({*packages, "game.assets"})


def test_every_c_file_is_listed_for_the_core():
    (extension,) = pyproject()["tool"]["setuptools"]["ext-modules"]
    sources = [path.relative_to(ROOT).as_posix() for path in (ROOT / "game").rglob("*.c")]
    assert sorted(extension["sources"]) == sorted(sources)


def trial_imports(folder):
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    return capture([sys.executable, "-m", "release.trial_imports", folder], environment, ROOT / "build")


def test_the_game_needs_nothing_that_the_binaries_leave_out():
    result = trial_imports(ROOT / "game")
    assert (result.returncode, result.stderr.decode()) == (0, "")


def test_a_need_is_found_however_indirect_it_is(tmp_path):
    needy = {
        "direct": "import sqlite3",
        "in_our_function": "def paper():\n    import plistlib",
        "through_two": "from wsgiref import simple_server",
        "in_their_function": "from shutil import _unpack_tarfile",
        "lazy_attribute": "import numpy as np\ndef roll():\n    return np.random.rand()",
        "optional_in_pygame": "import pygame\ndef beep():\n    pygame.mixer.init()",
    }
    harmless = {"fine": "import csv, json, os, hashlib, winreg, termios\nos.startfile"}
    for name, source in (needy | harmless).items():
        (tmp_path / f"{name}.py").write_text(source)
    result = trial_imports(tmp_path)
    assert result.returncode == 1
    assert set(re.findall(r"(\w+)\.py uses", result.stderr.decode())) == set(needy)


@pytest.mark.parametrize(("name", "columns"), [("VGALIFE.DOC", 80), ("NOTICES.TXT", 80), ("FILE_ID.DIZ", 45)])
@pytest.mark.parametrize("system", SYSTEM_NAMES)
def test_the_texts_of_a_zip_suit_a_dos_screen(name, columns, system):
    lines = filled_in(name, system).splitlines()
    assert [line for line in lines if len(line) > columns or not line.isascii()] == []


def test_the_zips_are_named_for_their_systems():
    names = [zip_name(system).removeprefix(f"vgalife-{VERSION}-") for system in ("linux", "windows", "macos")]
    assert names == ["linux.zip", "windows.zip", "macos14-arm64.zip"]


def test_the_macos_manual_says_what_it_runs_on_and_how_to_pass_gatekeeper():
    manual = filled_in("VGALIFE.DOC", "macos")
    assert [
        words for words in ("arm64", "macOS 14", "Gatekeeper", "Open Anyway") if words not in manual
    ] == []


def test_the_sample_games_go_on_when_opened(player, tmp_path):
    for name, data in sample_games().items():
        (tmp_path / name).write_bytes(data)
        before = player.drop(tmp_path / name).points
        assert set() != before != player.frames(30).points


@pytest.mark.skipif(sys.platform != "linux", reason="the tools are those of a Linux build")
def test_a_release_says_what_to_install_when_a_tool_is_missing(tmp_path):
    environment = {"PATH": str(tmp_path), "PYTHONPATH": str(ROOT)}
    result = capture([sys.executable, "-m", "release"], environment, ROOT / "build")
    assert result.returncode == 1
    assert b"apt-get install" in result.stderr
    assert b"Traceback" not in result.stderr
