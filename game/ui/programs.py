"""Starts other programs: the terminal, the file manager and the printing system."""

import ctypes
import os
import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from game.base.errors import WorkError
from game.base.text import safe_line

LIBRARY_PATHS = ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")
OWN_VARIABLES = ("_PYI_", "_MEIPASS", "PYGAME_HIDE_SUPPORT_PROMPT", "OPENBLAS_NUM_THREADS")
OWN_SDL_HINTS = ("SDL_FRAMEBUFFER_ACCELERATION", "SDL_VIDEO_X11_WMCLASS", "SDL_WINDOWS_DPI_AWARENESS")
TERMINALS = (
    *("x-terminal-emulator", "xdg-terminal-exec", "gnome-terminal", "ptyxis", "kgx", "konsole"),
    *("xfce4-terminal", "mate-terminal", "lxterminal", "qterminal", "alacritty", "kitty", "foot", "xterm"),
)
PRINTER_TIMEOUT_SECONDS = 20


def outside_environment() -> dict[str, str]:
    """The environment as it was before the game started.

    A frozen binary points the loader at its own libraries, which would break any program that it starts.
    """
    own = (*OWN_VARIABLES, *OWN_SDL_HINTS)
    environment = {name: value for name, value in os.environ.items() if not name.startswith(own)}
    bundle: str | None = getattr(sys, "_MEIPASS", None)
    if bundle is None:
        return environment
    for name in LIBRARY_PATHS:
        if original := environment.pop(f"{name}_ORIG", None):
            environment[name] = original
    for name, value in list(environment.items()):
        if bundle in value:
            environment[name] = os.pathsep.join(
                part for part in value.split(os.pathsep) if bundle not in part
            )
            if not environment[name]:
                del environment[name]
    return environment


@contextmanager
def system_dlls() -> Iterator[None]:
    """Start any program on Windows in here, or it inherits the folder in which the exe finds its DLLs."""
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetDllDirectoryW(None)
    try:
        yield
    finally:
        if sys.platform == "win32":
            ctypes.windll.kernel32.SetDllDirectoryW(getattr(sys, "_MEIPASS", None))


def terminal_command(folder: Path) -> list[str]:
    """A command that opens a terminal in the folder, if it is started there."""
    if sys.platform == "win32":
        return [os.environ.get("COMSPEC", "cmd.exe")]
    if sys.platform == "darwin":
        return ["open", "-a", "Terminal", str(folder)]
    try:
        preferred = shlex.split(os.environ.get("TERMINAL", ""))
    except ValueError:
        preferred = []
    for command in (preferred, *([name] for name in TERMINALS)):
        if command and shutil.which(command[0]):
            return command
    raise WorkError(f"No terminal was found. Name one in TERMINAL. Your saves are in {folder}")


def start_program(command: list[str], folder: Path | None) -> None:
    """Does not wait for it, and lets it outlive the game."""
    import subprocess

    environment, none = outside_environment(), subprocess.DEVNULL
    if sys.platform == "win32":
        with system_dlls():
            subprocess.Popen(
                command, cwd=folder, env=environment, creationflags=subprocess.CREATE_NEW_CONSOLE
            )
    else:
        subprocess.Popen(
            command, cwd=folder, env=environment, stdin=none, stdout=none, stderr=none, start_new_session=True
        )


def send_to_printer(path: Path) -> str:
    """Says what became of it, or raises WorkError. It waits for the printing system, so use a worker."""
    import subprocess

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
            timeout=PRINTER_TIMEOUT_SECONDS,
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
