"""Hands a PDF to the system's printer."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from game.base.errors import WorkError
from game.base.text import safe_line
from game.ui.programs import outside_environment, system_dlls

TIMEOUT_SECONDS = 20


def send_to_printer(path: Path) -> str:
    """Says what became of it, or raises WorkError. It waits for the printing system, so use a worker."""
    if sys.platform == "win32":
        return _through_the_shell(path)
    program = shutil.which("lp") or shutil.which("lpr")
    if program is None:
        raise WorkError("There is no printer on this computer.")
    try:
        done = subprocess.run(
            [program, path.absolute()],
            env=outside_environment(),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise WorkError("The printing system did not answer.") from error
    if done.returncode:
        cause = safe_line(done.stderr.decode(errors="replace").strip(), 100).rstrip(".")
        raise WorkError(f"No printer took the page ({cause})." if cause else "No printer took the page.")
    return "Sent to the printer."


if sys.platform == "win32":

    def _through_the_shell(path: Path) -> str:
        """Windows prints through the program that owns PDFs, and a browser only offers to open them."""
        for verb, outcome in (("print", "Sent to the printer."), ("open", "Print it from the PDF viewer.")):
            try:
                with system_dlls():
                    os.startfile(path, verb)
            except OSError:
                continue
            return outcome
        raise WorkError("No program on this computer prints PDF files.")
