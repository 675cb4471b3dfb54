"""The developer's one command. It sets up what a task needs, then runs it.

python3 build/dev.py play [ARGS]       start the game, or any vgalife command
python3 build/dev.py test [ARGS]       run the tests; ARGS go to pytest
python3 build/dev.py lint              ruff, mypy and import-linter
python3 build/dev.py bench [SUITE]     the benchmark, beside Golly; all suites if none is named
python3 build/dev.py release [SYSTEM]  the binaries and their zips, in dist/
python3 build/dev.py smoke [SYSTEM]    try the zips as a user would
python3 build/dev.py playthrough       play in a real window
python3 build/dev.py installs          install the last commit with pip, in each way
python3 build/dev.py sanitize          the C with warnings as errors, and under the sanitizers
python3 build/dev.py keys              rewrite docs/keys.md
python3 build/dev.py census            measure assets/census.tsv again
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036  (this is the one file that an older Python may meet)
    sys.exit("VGALIFE needs Python 3.11 or later.")

import os
import subprocess
import venv
from pathlib import Path

from compile_core import IN_PLACE, compile_core, find_compiler
from programs import BuildError, download
from project import ROOT, VENV, VENV_PYTHON, pyproject

# The tasks that are one module under build/.
MODULES = {
    "bench": "bench",
    "release": "release",
    "smoke": "checks.smoke",
    "playthrough": "checks.playthrough",
    "installs": "checks.installs",
    "sanitize": "checks.sanitize",
    "keys": "key_list",
    "census": "take_census",
}
NEEDING_TOOLS = ("test", "lint", "sanitize")
NO_VENV = "Python could not make a virtual environment. On Debian or Ubuntu: apt-get install python3-venv"


def install(with_tools: bool) -> None:
    project = pyproject()["project"]
    wanted = project["dependencies"] + (project["optional-dependencies"]["dev"] if with_tools else [])
    record = VENV / "installed.txt"
    installed = set(record.read_text().splitlines()) if record.exists() and VENV_PYTHON.exists() else set()
    if installed.issuperset(wanted):
        return
    print("Setting up a virtual environment in .work/venv ...", file=sys.stderr)
    if not installed:
        try:
            venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
        except (OSError, SystemExit, subprocess.CalledProcessError) as error:
            raise BuildError(f"{NO_VENV}\n{error}") from error
    download([VENV_PYTHON, "-m", "pip", "install", "--quiet", *wanted])
    record.write_text("\n".join(sorted(installed.union(wanted))))


def build_core() -> None:
    """Without a compiler that works, numpy does the work, unless VGALIFE_REQUIRE asks for everything."""
    compiler = find_compiler()
    try:
        if compiler is None:
            raise OSError("neither gcc nor clang was found")
        compile_core(IN_PLACE, compiler)
    except (OSError, subprocess.CalledProcessError) as error:
        IN_PLACE.unlink(missing_ok=True)
        if os.environ.get("VGALIFE_REQUIRE"):
            raise BuildError(f"The C core was not built: {error}") from error
        print(f"The game runs on numpy alone, since the C core was not built: {error}", file=sys.stderr)


def python(*arguments: str, folder: Path | None = ROOT) -> int:
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    process = subprocess.Popen([str(VENV_PYTHON), *arguments], cwd=folder, env=environment)
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:
            continue  # The child has had the Ctrl+C too, and says what it has to say.


def lint() -> int:
    layers = "import sys, importlinter.cli as cli; sys.exit(cli.lint_imports(no_cache=True, no_logo=True))"
    checks = (["-m", "ruff", "check"], ["-m", "ruff", "format", "--check"], ["-m", "mypy"], ["-c", layers])
    statuses = [python(*check) for check in checks]
    return int(any(statuses))


def main(task: str = "", *arguments: str) -> int:
    if task not in ("play", "test", "lint", *MODULES):
        print(__doc__)
        return 0 if task in ("-h", "--help") else 2
    install(with_tools=task in NEEDING_TOOLS)
    if task == "lint":
        return lint()
    build_core()
    if task == "play":
        return python("-P", "-m", "game", *arguments, folder=None)
    if task == "test":
        return python("-m", "pytest", "-q", *(arguments or ["-n", "auto", "--maxprocesses", "4"]))
    return python("-m", MODULES[task], *arguments, folder=ROOT / "build")


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except BuildError as failure:
        sys.exit(str(failure))
