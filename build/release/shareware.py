"""One zip for a binary, in the shareware manner: with a manual, notices and sample games."""

import stat
import zipfile
from pathlib import Path
from string import Template

from game import VERSION
from game.life.cells import Cells
from game.life.geometry import Box
from game.life.matrix import INFINITE, LARGE, MEDIUM, SMALL
from game.life.pattern import Pattern
from game.life.rules.notation import parse_rule
from game.life.saved_game import SavedGame
from game.sim.simulation import Simulation
from game.sim.soup import soup
from game.storage.games import game_to_bytes
from key_list import plain_text
from project import ROOT
from release.notices import contents_of, distributions, license_texts, notices
from release.toolchains import MAC_PROCESSOR, OLDEST_MACOS, PYGAME_SOURCE, Toolchain

TEXTS = Path(__file__).with_name("texts")
PAGE_WIDTH = 79
SYSTEM_NAMES = {"windows": "Windows", "linux": "Linux", "macos": "macOS"}
UNIX = 3


def zip_name(system: str) -> str:
    suited = f"macos{OLDEST_MACOS}-{MAC_PROCESSOR}" if system == "macos" else system
    return f"vgalife-{VERSION}-{suited}.zip"


def filled_in(name: str, system: str) -> str:
    words = {
        "version": VERSION,
        "system": SYSTEM_NAMES[system],
        "binary": "vgalife.exe" if system == "windows" else "./vgalife",
        "keys": plain_text(PAGE_WIDTH),
        "source": PYGAME_SOURCE,
        "processor": MAC_PROCESSOR,
        "oldest_macos": OLDEST_MACOS,
    }
    starting = _template(f"STARTING-{system}.TXT").substitute(words)
    return _template(name).substitute(words, starting=starting)


def _template(name: str) -> Template:
    return Template((TEXTS / name).read_text(encoding="ascii"))


def make_zip(binary: Path, tools: Toolchain, pygame_source: Path) -> Path:
    packages = tools.site_packages
    bundled = notices(
        contents_of(binary, packages), distributions(packages), license_texts(tools, pygame_source)
    )
    texts = {
        "VGALIFE.DOC": filled_in("VGALIFE.DOC", tools.system),
        "FILE_ID.DIZ": filled_in("FILE_ID.DIZ", tools.system),
        "LICENSE.TXT": (ROOT / "LICENSE").read_text(encoding="utf-8"),
        "NOTICES.TXT": filled_in("NOTICES.TXT", tools.system) + bundled,
    }
    line_end = "\r\n" if tools.system == "windows" else "\n"
    members = {
        binary.name: binary.read_bytes(),
        **{name: text.replace("\n", line_end).encode() for name, text in texts.items()},
        **{f"SAMPLES/{name}": data for name, data in sample_games().items()},
    }
    target = binary.with_name(zip_name(tools.system))
    made = zipfile.ZipInfo.from_file(binary).date_time
    with zipfile.ZipFile(target, "w") as archive:
        for name, data in members.items():
            member = zipfile.ZipInfo(name, made)
            member.create_system = UNIX
            member.external_attr = (stat.S_IFREG | (0o755 if name == binary.name else 0o644)) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return target


def sample_games() -> dict[str, bytes]:
    """Saves by file name, played and written by the game itself."""

    def shape(picture: str) -> Cells:
        return Cells.from_picture(picture).centered()

    starts = {
        "RPENTO": (Pattern(shape(".** **. .*."), matrix=MEDIUM, name="R-pentomino"), 100),
        "PI": (Pattern(shape("*** *.* *.*"), matrix=SMALL, name="Pi"), 40),
        "ACORN": (Pattern(shape(".*..... ...*... **..***"), matrix=INFINITE, name="Acorn"), 200),
        "SOUP": (Pattern(soup(Box.centered(211, 216), 1), matrix=LARGE.wrapped(True), name="Soup"), 120),
        "MAZE": (Pattern(soup(Box.centered(9, 9), 2), parse_rule("B3/S12345"), SMALL, name="Maze"), 60),
    }
    return {f"{name}.VGA": _played(pattern, generations) for name, (pattern, generations) in starts.items()}


def _played(pattern: Pattern, generations: int) -> bytes:
    sim = Simulation(SavedGame(pattern), blocking=True)
    for _ in range(generations):
        sim.step()
    return game_to_bytes(sim.saved())
