"""Rids numpy on Linux of libquadmath, an LGPL library whose exact source cannot be had.

OpenBLAS calls four functions of libgfortran, and only other parts of libgfortran use libquadmath.
"""

import re
from collections.abc import Sequence
from pathlib import Path

from programs import run


def relink_fortran_runtime(libraries: Path, archive: Path, compiler: Sequence[str]) -> None:
    """Replaces the libgfortran in numpy's folder with what OpenBLAS needs from GCC's static one."""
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
