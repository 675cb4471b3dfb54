"""Golly as a peer: its `bgolly` command and its pattern folders, used in place."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pytest

from game.life.cells import Cells

ALGORITHMS = ("QuickLife", "Generations", "Larger than Life", "RuleLoader")
SHARED_FOLDERS = ("/usr/share/golly", "/usr/local/share/golly")


def missing(what):
    if os.environ.get("VGALIFE_REQUIRE") == "1":
        pytest.fail(f"{what} is required but not installed")
    pytest.skip(f"{what} is not installed")


def bgolly():
    """The command's path. Skips the test without it."""
    return shutil.which("bgolly") or missing("Golly's bgolly")


def installed_folder(name):
    """Golly's `Patterns` or `Rules` folder, or None. For listing test cases, where nothing may skip."""
    return next((path for root in SHARED_FOLDERS if (path := Path(root, name)).is_dir()), None)


def patterns_folder():
    return installed_folder("Patterns") or missing("Golly's Patterns folder")


def rules_folder():
    return installed_folder("Rules") or missing("Golly's Rules folder")


def run_to_rle(path, generations=0, algorithm=None, rules=None):
    """The RLE that bgolly writes for a file at that generation. It tries each algorithm unless given one."""
    command = [bgolly(), "-q", "-q", "-s", f"{rules or rules_folder()}/", "-m", str(generations)]
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "out.rle")
        for name in [algorithm] if algorithm else ALGORITHMS:
            done = subprocess.run([*command, "-a", name, "-o", out, path], capture_output=True, timeout=300)
            if out.exists():
                return out.read_text("latin-1")
    raise AssertionError(f"bgolly refused {path}: {done.stdout + done.stderr}")


def run_to_macrocell(path, generations):
    """The macrocell file that bgolly's HashLife writes for a file at that generation."""
    with tempfile.TemporaryDirectory() as folder:
        out, count = Path(folder, "out.mc"), str(generations)
        command = [bgolly(), "-q", "-q", "-a", "HashLife", "-m", count, "-i", count, "-o", out, path]
        subprocess.run(command, capture_output=True, timeout=300, check=True)
        return out.read_bytes()


def run(path, generations=0, algorithm=None):
    """A file's cells at that generation. bgolly writes no position, so their bounds start at (0, 0)."""
    return cells_of(run_to_rle(path, generations, algorithm))


def run_text(text, generations=0, algorithm=None):
    """As `run`, for a file's contents."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "in.rle")
        path.write_text(text)
        return run(path, generations, algorithm)


def run_table(rule_file, text, generations):
    """As `run_text`, under the rule in the text of a `.rule` file."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, f"{rule_file.split()[1]}.rule").write_text(rule_file)
        Path(folder, "in.rle").write_text(text)
        return cells_of(run_to_rle(Path(folder, "in.rle"), generations, "RuleLoader", folder))


def rule_of(rle):
    """The rule in the header of bgolly's RLE."""
    return re.search(r"rule = (\S+)", rle)[1]


def cells_of(rle):
    """Reads bgolly's own RLE, without the game's readers."""
    body = "".join(line for line in rle.splitlines() if not line.startswith(("#", "x ")))
    runs, x, y = [], 0, 0
    for digits, letters in re.findall(r"(\d*)([p-y]?[A-X]|[bo.$])", body):
        count = int(digits or 1)
        if letters == "$":
            x, y = 0, y + count
            continue
        if letters not in "b.":
            runs.append((x, y, count, _state(letters)))
        x += count
    xs, ys, counts, states = np.array(runs, np.int64).reshape(-1, 4).T
    along = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
    cells = Cells.from_coordinates(xs.repeat(counts) + along, ys.repeat(counts), states.repeat(counts))
    return cells.placed(0, 0)


def _state(letters):
    if letters == "o":
        return 1
    return ord(letters[-1]) - ord("A") + 1 + 24 * (ord(letters[0]) - ord("o") if len(letters) == 2 else 0)
