"""For each system, a Python with the pinned packages and a compiler for the core."""

import os
import platform
import re
import shutil
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from compile_core import find_compiler
from programs import BuildError, download, expect, require, run, say
from project import WORK
from release.wine import WINDOWS_PYTHON

CONSTRAINTS = Path(__file__).with_name("constraints.txt")
PYTHON = "python=3.13.15"
# Linking against this old C library lets the core load on older systems than the one that builds it.
SYSROOT = "sysroot_linux-64=2.28"
FORTRAN = "gfortran_impl_linux-64=16.2.0"
# numpy's wheels for older systems bundle LGPL code where these use the system's own.
OLDEST_MACOS, MAC_PROCESSOR = 14, "arm64"
PACKAGES = ("numpy", "pillow", "platformdirs", "pygame-ce", "pyinstaller", "tqdm")
# chardet's compiled wheels are no faster for one sample, and a binary would unpack their 3 MB at every start.
PURE_PACKAGES = ("chardet",)
PIP_INSTALL = ("-m", "pip", "install", "--quiet", "--only-binary", ":all:", "-c", str(CONSTRAINTS))
MICROMAMBA_ADVICE = (
    "The release takes its Pythons from conda-forge: install micromamba and put it on the PATH."
)
MINGW_ADVICE = "On Debian or Ubuntu: apt-get install gcc-mingw-w64-x86-64-win32"
# So that the DLL needs nothing but Windows itself.
WINDOWS_FLAGS = ("-static", "-s")
PINS = dict(line.split("==") for line in CONSTRAINTS.read_text().splitlines() if "==" in line)
PYGAME_SOURCE = f"pygame_ce-{PINS['pygame-ce']}.tar.gz"


class Toolchain(NamedTuple):
    system: str
    home: Path
    python: Path
    compiler: str
    compiler_flags: tuple[str, ...]
    under_wine: bool = False

    @property
    def binary_name(self) -> str:
        return "vgalife.exe" if self.system == "windows" else "vgalife"

    @property
    def core_name(self) -> str:
        return "_core.dll" if self.system == "windows" else "_core.so"

    @property
    def site_packages(self) -> Path:
        if self.system == "windows":
            return self.home / "Lib" / "site-packages"
        return max(self.home.glob("lib/python3.*/site-packages"), key=lambda path: len(str(path)))


def linux() -> Toolchain:
    compiler, home = _compiler(), WORK / "release" / "python-linux"
    root = home / "x86_64-conda-linux-gnu" / "sysroot"
    libraries = (f"-B{root}/usr/lib64", f"-L{root}/usr/lib64", f"-L{root}/lib64")
    flags = (f"--sysroot={root}", *libraries, "-pthread", "-s")
    tools = Toolchain("linux", home, home / "bin" / "python", compiler, flags)

    def set_up() -> None:
        _conda_create(home, "linux-64", PYTHON, "pip", SYSROOT)
        # conda-forge's Python carries 14 MB of debugging data. Stripping the wheels' libraries breaks them.
        run(
            [
                "strip",
                "--strip-unneeded",
                *home.glob("lib/libpython3.*.so.*"),
                *home.glob("lib/*/lib-dynload/*.so"),
            ]
        )
        download([tools.python, *PIP_INSTALL, *PACKAGES])
        _install_wheels(tools, "any", *PURE_PACKAGES)
        fortran = WORK / "release" / "fortran"
        _conda_create(fortran, "linux-64", "--no-deps", FORTRAN)
        (archive,) = fortran.glob("lib/gcc/*/*/libgfortran.a")
        relink_fortran_runtime(tools.site_packages / "numpy.libs", archive, [compiler, *flags])

    _set_up_once(home, set_up)
    return tools


def windows_by_wine() -> Toolchain:
    return _windows(require("x86_64-w64-mingw32-gcc", MINGW_ADVICE), under_wine=True)


def this_system() -> Toolchain:
    """On Windows or macOS."""
    return _windows(_compiler(), under_wine=False) if sys.platform == "win32" else _macos()


def _windows(compiler: str, under_wine: bool) -> Toolchain:
    home = WINDOWS_PYTHON
    tools = Toolchain("windows", home, home / "python.exe", compiler, WINDOWS_FLAGS, under_wine)

    def set_up() -> None:
        _conda_create(home, "win-64", PYTHON)
        # On Linux, pip would leave out what PyInstaller and tqdm need on Windows.
        _install_wheels(tools, "win_amd64", *PACKAGES, "colorama", "pefile", "pywin32-ctypes")
        _install_wheels(tools, "any", *PURE_PACKAGES)
        # Wine lacks what this module asks for, and PyInstaller would abort.
        (home / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)

    _set_up_once(home, set_up)
    return tools


def _macos() -> Toolchain:
    expect(platform.machine() == MAC_PROCESSOR, "The macOS binary is built on Apple silicon.")
    home, flags = WORK / "release" / "python-macos", (f"-mmacosx-version-min={OLDEST_MACOS}.0",)
    tools = Toolchain("macos", home, home / "bin" / "python", _compiler(), flags)

    def set_up() -> None:
        _conda_create(home, f"osx-{MAC_PROCESSOR}", PYTHON)
        _install_wheels(tools, f"macosx_{OLDEST_MACOS}_0_{MAC_PROCESSOR}", *PACKAGES)
        _install_wheels(tools, "any", *PURE_PACKAGES)

    _set_up_once(home, set_up)
    return tools


def _install_wheels(tools: Toolchain, tag: str, *packages: str) -> None:
    """Installs the wheels that have this platform tag, whichever system is building."""
    target = ["--target", str(tools.site_packages), "--platform", tag, "--python-version", "3.13"]
    download([sys.executable, *PIP_INSTALL, "--upgrade", *target, *packages])


def _compiler() -> str:
    compiler = find_compiler()
    if compiler is None:
        raise BuildError("A release needs gcc or clang for the core: on Windows MinGW-w64, on Debian `gcc`.")
    return compiler


def _conda_create(home: Path, subdir: str, *packages: str) -> None:
    micromamba = require("micromamba", MICROMAMBA_ADVICE)
    options = ["--yes", "--quiet", "--root-prefix", str(WORK / "release" / "mamba"), "--override-channels"]
    download(
        [micromamba, "create", *options, "-c", "conda-forge", "--platform", subdir, "-p", home, *packages]
    )


def _set_up_once(home: Path, set_up: Callable[[], None]) -> None:
    """Sets the folder up, unless that was done with the same pins."""
    stamp, pins = home / "pins.txt", "\n".join([PYTHON, SYSROOT, FORTRAN, CONSTRAINTS.read_text()])
    if not stamp.exists() or stamp.read_text() != pins:
        say(f"Setting up {home.name}")
        shutil.rmtree(home, ignore_errors=True)
        set_up()
        stamp.write_text(pins)


def relink_fortran_runtime(libraries: Path, archive: Path, compiler: Sequence[str]) -> None:
    """Replaces the libgfortran in numpy's folder with what OpenBLAS needs from GCC's static one.

    That drops libquadmath, an LGPL library whose exact source cannot be had, and which OpenBLAS never calls.
    """
    (openblas,), (runtime,) = libraries.glob("*openblas*"), libraries.glob("libgfortran*")
    needed = re.findall(r"\*UND\*.*GFORTRAN_8\)? +(\w+)", run(["objdump", "-T", openblas]))
    exports = archive.with_name("exports.map")
    exports.write_text(f"GFORTRAN_8 {{ global: {'; '.join(needed)}; local: *; }};")
    # With `-z defs` the link fails if any code that is kept needs libquadmath after all.
    options = ["--gc-sections", "-z,defs", f"--version-script={exports}", f"-soname={runtime.name}"]
    options += [f"--require-defined={name}" for name in needed]
    run([*compiler, "-shared", "-o", runtime, *(f"-Wl,{option}" for option in options), archive, "-lm"])
    for unused in libraries.glob("libquadmath*"):
        unused.unlink()


def download_source(folder: Path) -> Path:
    """The source of pygame-ce. It is the one LGPL part of the binaries, so a release must offer it."""
    options = ["--quiet", "--no-deps", "--no-binary", ":all:", "--no-build-isolation", "-c", str(CONSTRAINTS)]
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).with_name("metadata_only"))}
    download([sys.executable, "-m", "pip", "download", *options, "--dest", folder, "pygame-ce"], environment)
    return folder / PYGAME_SOURCE
