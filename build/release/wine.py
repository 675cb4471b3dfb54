"""Wine, in a prefix of the build's own."""

import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from programs import TIME_LIMIT, require, say
from project import WORK
from screen import virtual_screen

# The prefix links to the root of the disk, so nothing may walk through it.
PREFIX = WORK / "release" / "wine"
WINDOWS_PYTHON = WORK / "release" / "python-windows"
ADVICE = "On Debian or Ubuntu: apt-get install wine wine64 wine64-preloader"


def windows_path(path: Path) -> str:
    return "Z:" + str(path.absolute()).replace("/", "\\")


@contextmanager
def wine_running() -> Iterator[dict[str, str]]:
    """Gives the environment for `wine` commands, and afterwards ends all that they started."""
    wine, server = require("wine", ADVICE), require("wineserver", ADVICE)
    with virtual_screen() as screen:
        environment = {
            **screen,
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(PREFIX),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
        }

        def quietly(*command: str, check: bool = True) -> None:
            # Wine's services inherit these streams and outlive the command, so they must not be pipes.
            none = subprocess.DEVNULL
            subprocess.run(
                command,
                env=environment,
                stdin=none,
                stdout=none,
                stderr=none,
                timeout=TIME_LIMIT,
                check=check,
            )

        try:
            if not (PREFIX / "ready").exists():
                say("Setting up Wine")
                PREFIX.mkdir(parents=True, exist_ok=True)
                quietly(wine, "wineboot", "-i")
                quietly(wine, "winecfg", "-v", "win10")
                quietly(server, "-w")
                # numpy 2 aborts on Wine 8's own C runtime. Windows has the real one.
                shutil.copy(WINDOWS_PYTHON / "ucrtbase.dll", PREFIX / "drive_c" / "windows" / "system32")
                (PREFIX / "ready").touch()
            environment["WINEDLLOVERRIDES"] += ";ucrtbase=n,b"
            quietly(server, "-p", check=False)
            quietly(wine, "wineboot")
            yield environment
        finally:
            quietly(server, "-k", check=False)
            quietly(server, "-w", check=False)
