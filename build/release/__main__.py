"""Builds dist/: on Linux both binaries, or those named; elsewhere the one for that system."""

import hashlib
import sys

from programs import exit_after, expect, require, say
from project import DIST
from release import toolchains, wine
from release.freeze import freeze
from release.shareware import make_zip
from release.toolchains import download_source

ON_LINUX = {"linux": toolchains.linux, "windows": toolchains.windows_by_wine}


def release() -> None:
    systems = sys.argv[1:] or list(ON_LINUX)
    expect(set(systems) <= set(ON_LINUX), "Name linux, windows or nothing.")
    if sys.platform != "linux":
        chosen = [toolchains.this_system()]
    else:
        require("objdump", "PyInstaller needs it. On Debian or Ubuntu: apt-get install binutils")
        if "windows" in systems:
            require("wine", wine.ADVICE)
        chosen = [ON_LINUX[system]() for system in systems]
    source = download_source(DIST)
    for tools in chosen:
        binary = freeze(tools, DIST)
        for made in (binary, make_zip(binary, tools, source)):
            say(f"Made dist/{made.name}, {made.stat().st_size / 1e6:.1f} MB")
    sums = (
        f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n"
        for path in (*sorted(DIST.glob("*.zip")), source)
    )
    (DIST / "SHA256SUMS").write_text("".join(sums), newline="\n")


exit_after(release)
