"""Compiles the core with warnings as errors, then runs the tests that reach it under ASan and UBSan."""

import os
import shutil
import subprocess
import sys

from compile_core import compile_core
from programs import exit_after, expect, require, run, say
from project import ROOT, WORK

SANITIZERS = (
    "-O1",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-fno-omit-frame-pointer",
)
TESTS = (
    *(
        f"tests/engines/{name}"
        for name in ("test_contract.py", "test_bits.py", "test_bytes.py", "test_auto.py", "test_hashlife.py")
    ),
    *(f"tests/formats/{name}" for name in ("runs", "test_mutations.py", "test_macrocell.py")),
    "tests/board/test_raster.py",
    "tests/search",
)


def main() -> None:
    gcc, folder = require("gcc", "The sanitizers are GCC's."), WORK / "sanitize"
    compile_core(folder / "strict.so", gcc, ["-Werror"])
    if mingw := shutil.which("x86_64-w64-mingw32-gcc"):
        compile_core(folder / "strict.dll", mingw, ["-Werror"])
    compile_core(folder / "sanitized.so", gcc, SANITIZERS)
    say("The core compiles without a warning")
    runtimes = [run([gcc, f"-print-file-name={name}"]).strip() for name in ("libasan.so", "libstdc++.so")]
    environment = {
        **os.environ,
        "VGALIFE_CORE": str(folder / "sanitized.so"),
        "LD_PRELOAD": " ".join(runtimes),
        # Python never frees all of its own memory, and the core is written to cope with a refusal.
        "ASAN_OPTIONS": "detect_leaks=0:allocator_may_return_null=1",
        "UBSAN_OPTIONS": "print_stacktrace=1",
    }
    # A sanitizer writes its report as the process dies, where pytest's own capture would lose it.
    pytest = [sys.executable, "-m", "pytest", "-q", "--capture=sys", "-n", "auto", "--maxprocesses", "4"]
    # The ASan of GCC 12 crashes at random on kernels that spread addresses widely.
    fixed_addresses = ["setarch", "-R"] if not subprocess.call("setarch -R true", shell=True) else []
    command = [*fixed_addresses, *pytest, *(sys.argv[1:] or TESTS)]
    expect(not subprocess.call(command, env=environment, cwd=ROOT), "The sanitized tests failed.")


if __name__ == "__main__":
    exit_after(main)
