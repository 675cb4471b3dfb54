"""Unpacks each zip of dist/ away from the source, and tries it as a user would, in an empty environment."""

import hashlib
import os
import re
import select
import shutil
import signal
import sys
import tempfile
import zipfile
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from checks.lost_work import check_closed_pipe, check_rewound_save
from checks.naturalist import check_naturalist
from checks.other_rules import check_other_rules
from checks.playthrough import play_through
from checks.program import (
    R_PENTOMINO,
    SIGNATURES,
    TIME_LIMIT,
    Program,
    check_engines,
    check_picture,
    check_replay,
)
from checks.sound import check_missing_sound_device, check_sound
from game.scenes.title.menus import DUEL, MAIN, MORE, PUZZLES
from programs import exit_after, expect, require, run, say
from project import DIST, WORK
from release.shareware import zip_name
from release.toolchains import PYGAME_SOURCE
from release.wine import ADVICE, WINDOWS_PYTHON, windows_path, wine_running
from screen import plain_environment, virtual_screen

LARGEST = {"windows": 25_000_000, "linux": 32_000_000}
NEWEST_GLIBC = (2, 28)
TEXTS = ("VGALIFE.DOC", "FILE_ID.DIZ", "LICENSE.TXT", "NOTICES.TXT")
GAME_KEYS = ("e", "i", "h", "tab", "f4", "ctrl+e", "ctrl+o", "ctrl+shift+p", "ctrl+n", "ctrl+t")
OWN_LEVEL = "goal: Hold still.\ntray: 2 cells\nperiod: 1\nboard:\n*@.\n@*.\n"
# All that is kept of the environment: the screen, and what Wine or Windows needs to start any program.
NEEDED = ("DISPLAY", "XAUTHORITY", "SYSTEMROOT", "WINEPREFIX", "WINEDEBUG", "WINEDLLOVERRIDES")
# Wine gives every program PATH, TEMP and more. This starts one without them.
WITHOUT_WINDOWS_VARIABLES = (
    "import os, subprocess, sys; "
    "kept = {name: value for name, value in os.environ.items() if name.startswith(('SDL_', 'VGALIFE_'))}; "
    "sys.exit(subprocess.call(sys.argv[1:], env=kept))"
)


def check_sum(path: Path) -> None:
    expect(path.exists(), f"There is no dist/{path.name}. Run `python3 build/dev.py release` first.")
    checksum = f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}"
    expect(checksum in (DIST / "SHA256SUMS").read_text(), f"The checksum of {path.name} is wrong.")


def unpack(system: str, folder: Path) -> Path:
    """Into a read-only folder with spaces and accents in its name. Gives the binary."""
    archive, target = DIST / zip_name(system), folder / "Jeu de la vie é"
    check_sum(archive)
    with zipfile.ZipFile(archive) as members:
        for member in members.infolist():
            Path(members.extract(member, target)).chmod(member.external_attr >> 16 & 0o555)
    target.chmod(0o555)
    expect(all((target / name).exists() for name in TEXTS), f"{archive.name} lacks one of {TEXTS}.")
    check_sum(DIST / PYGAME_SOURCE)
    notices = (target / "NOTICES.TXT").read_text(encoding="utf-8")
    expect(PYGAME_SOURCE in notices, f"The notices of {archive.name} do not name {PYGAME_SOURCE}.")
    binary = target / ("vgalife.exe" if system == "windows" else "vgalife")
    size = binary.stat().st_size
    expect(size <= LARGEST.get(system, size), f"{binary.name} has {size:,} bytes, which is over its limit.")
    return binary


def check_command(program: Program, binary: Path) -> None:
    check_engines(program)
    check_other_rules(program)
    check_replay(program)
    verdict = program.report("judge", "-", stdin=R_PENTOMINO)
    expect(verdict["lifespan"] == 1103, f"The judge went wrong: {verdict}")
    refusal = program.call("run", "-", stdin=b"x = 1, y = 1, rule = B9/S\no!")
    expect(refusal.returncode == 2 and b"B9" in refusal.stderr, f"Bad input was not refused: {refusal}")
    sample = os.path.relpath(binary.parent / "SAMPLES" / "PI.VGA", program.folder)
    for ending in SIGNATURES:
        command = [*program.command, "run", sample, "-o", f"picture{ending}"]
        # Without even the user folder, to which this writes nothing.
        run(command, program.environment, program.folder)
        check_picture(program.folder / f"picture{ending}")


def check_encodings(program: Program) -> None:
    """chardet loads late, and needs its data files."""
    for encoding in ("utf-16", "utf-16-le", "cp1252", "utf-8"):
        result = program.report("run", "-", stdin="#N Fusée\r\n3o!\r\n".encode(encoding))
        expect((result["name"], result["population"]) == ("Fusée", 3), f"{encoding} was misread: {result}")


def check_progress_bar(program: Program) -> None:
    """tqdm loads only for long work on a terminal. This work never ends, so Ctrl+C must."""
    if sys.platform == "win32":
        return
    (program.folder / "glider.rle").write_text("bo$2bo$3o!")
    endless = ["run", "glider.rle", "--rule", "B2/S", "--matrix", "999x997", "--wrap", "-g", "2^60"]
    child, screen = os.forkpty()
    if not child:
        os.chdir(program.folder)
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        os.execve(program.command[0], [*program.command, *endless], program.environment_with())
    seen = b""
    # Reading fails once the program has ended.
    with suppress(OSError):
        while (
            b"0%" not in seen
            and select.select([screen], [], [], TIME_LIMIT)[0]
            and (more := os.read(screen, 1000))
        ):
            seen += more
        os.write(screen, b"\x03")
        while select.select([screen], [], [], TIME_LIMIT)[0] and (more := os.read(screen, 1000)):
            seen += more
    os.close(screen)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    erased = re.search(rb"0%.*\r[^%]*vgalife: Interrupted", seen)
    expect(erased and status == 130, f"The terminal saw {seen!r}, then {status}.")


def check_exports(program: Program) -> None:
    program.replay("key p return; frames 30; key f7 f8 ctrl+shift+p d")
    made = sorted(program.pictures.iterdir())
    expect({path.suffix for path in made} == set(SIGNATURES), f"The game exported {made}.")
    for path in made:
        check_picture(path)


def check_system_fonts(program: Program) -> None:
    """The game's own font lacks these two letters. Without another, both would be drawn as a box."""
    pictures = set()
    for letter in "ԱԲ":
        program.replay(f"key p return ctrl+o; type {letter}; shot seen.png")
        pictures.add((program.folder / "seen.png").read_bytes())
    expect(len(pictures) == 2, "No font of the system was found.")


def check_scenes(program: Program) -> None:
    """Opens the title's scenes and some of a game's. They load late, so one could be missing."""
    ways = [*(row.hot for row in (*MAIN, PUZZLES, DUEL)), *(f"o {row.hot}" for row in MORE)]
    for_title = [
        f"key {keys}; frames 2; shot seen.png; state; key {'escape ' * len(keys.split())}" for keys in ways
    ]
    for_game = [f"key {key}; frames 2; shot seen.png; state; key escape" for key in GAME_KEYS]
    script = "; ".join([*for_title, "key p return", *for_game, "key ctrl+o; type 生命; shot seen.png"])
    scenes = [state["scene"] for state in program.replay(script)]
    expect(len(set(scenes) - {"title", "play", "exit"}) == len(scenes), f"Not every scene opened: {scenes}")


def check_wireworld(program: Program) -> None:
    """From the list of rules to a picture, a save, a change of rule, and back."""
    start = "key o r n right return return; frames 30; key f7 s y; type wires; key return; state"
    change = "key r t; type life; key return u; state; key y; state"
    restore = "key ctrl+o; type wires; key return; state"
    played, asked, changed, restored = program.replay(f"{start}; {change}; {restore}")
    expect(played["rule"] == "WireWorld" and played["generation"] > 0, f"WireWorld did not play: {played}")
    expect((asked["scene"], changed["population"]) == ("confirm", 0), "Its cells went unasked, or stayed.")
    expect(restored == played, f"It was restored as {restored}")


def check_games(program: Program) -> None:
    """The levels are data files, and the opponents and the solver need parts of numpy that load late."""
    (program.folder / "own.puzzle").write_text(OWN_LEVEL)
    (proof,) = program.report("puzzle", "--check", "own.puzzle")["levels"]
    expect(proof["solution_wins"] and proof["par_is_best"], f"A level was not proven: {proof}")
    puzzle = "key n space down down space return; frames 200; shot seen.png; state; key escape escape"
    duel = "key d end return t space; frames 200; shot seen.png; state; key escape escape"
    won, dueled, own = program.replay(f"{puzzle}; {duel}; drop own.puzzle; state")
    expect(won.get("stars") == 3, f"The first level was not won: {won}")
    expect(dueled.get("moves", 0) >= 2, f"The last opponent did not move: {dueled}")
    expect(own.get("level") == "own", f"A dropped level did not open: {own}")
    taught, printed = program.replay("key r s 0; state; key pageup w pagedown; shot seen.png; state")
    expect((taught.get("lesson"), printed.get("answers")) == (10, True), f"No lesson: {taught} {printed}")


def check_sandbox(program: Program) -> None:
    (state,) = program.replay("key s space; frames 60; key delete 3 space; frames 60; shot seen.png; state")
    found = state.get("found", [])
    expect(found[:2] == ["Glider", "Gosper glider gun"], f"The toys' work was not named: {state}")


def check_no_display(program: Program) -> None:
    result = program._replace(environment={}).call()
    expect(result.returncode == 1 and b"vgalife run" in result.stderr, f"With no display: {result}")


def check_glibc(binary: Path) -> None:
    lister = (
        "import sys; from PyInstaller.archive.readers import CArchiveReader; "
        "archive = CArchiveReader(sys.argv[1]); files = (archive.extract(name) for name in archive.toc); "
        "import re; print(*{found.decode() for data in files if data.startswith(b'\\x7fELF') "
        "for found in re.findall(rb'GLIBC_2\\.\\d+', data)})"
    )
    inside = run(
        [WORK / "release" / "python-linux" / "bin" / "python", "-c", lister, binary], plain_environment()
    )
    newest = max(
        (2, int(minor)) for minor in re.findall(r"GLIBC_2\.(\d+)", inside + run(["objdump", "-T", binary]))
    )
    expect(newest <= NEWEST_GLIBC, f"The Linux binary needs glibc 2.{newest[1]}.")
    say(f"The Linux binary needs glibc 2.{newest[1]}")


def check_exchange(saved: Path, saver: Program, opener: Program) -> None:
    """A game saved by one binary goes on in the other exactly as it does in the first."""
    states = []
    for program in (saver, opener):
        shutil.copy(saved, program.folder / "exchanged.VGA")
        states.append(program.replay("frames 200; state", "exchanged.VGA"))
    expect(states[0] == states[1], f"The two binaries disagree about a saved game: {states}")


def bare_program(binary: Path, environment: Mapping[str, str], folder: Path) -> Program:
    kept = {name: environment[name] for name in NEEDED if name in environment}
    if binary.suffix == ".exe" and sys.platform == "linux":
        # Wine takes the encoding of file names from the locale.
        return Program((require("wine", ADVICE), str(binary)), {**kept, "LC_ALL": "C.UTF-8"}, folder)
    return Program((str(binary),), kept, folder)


def check_without_windows_variables(program: Program, binary: Path) -> None:
    starter = (str(WINDOWS_PYTHON / "python.exe"), "-c", WITHOUT_WINDOWS_VARIABLES, windows_path(binary))
    check_exports(program._replace(command=(program.command[0], *starter)))


def main() -> None:
    native = {"win32": ["windows"], "darwin": ["macos"]}.get(sys.platform)
    saves: list[tuple[Path, Program]] = []
    with ExitStack() as cleanup:
        for system in native or sys.argv[1:] or ["linux", "windows"]:
            folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
            binary, wine = unpack(system, folder), system == "windows" and not native
            screen = wine_running() if wine else virtual_screen()
            program = bare_program(binary, os.environ if native else cleanup.enter_context(screen), folder)
            check_command(program, binary)
            check_encodings(program)
            check_progress_bar(program)
            check_scenes(program)
            check_wireworld(program)
            check_games(program)
            check_sandbox(program)
            check_naturalist(program)
            check_rewound_save(program)
            check_closed_pipe(program)
            if wine:
                check_without_windows_variables(program, binary)
            else:
                check_exports(program)
            if system == "linux":
                check_no_display(program)
                check_glibc(binary)
            if not native:
                check_system_fonts(program)
                saves.append((play_through(program), program))
                check_sound(program)
                check_missing_sound_device(program, wine)
            say(f"{zip_name(system)} works")
        for (saved, saver), (_, opener) in zip(saves, saves[::-1], strict=True):
            check_exchange(saved, saver, opener)


if __name__ == "__main__":
    exit_after(main)
