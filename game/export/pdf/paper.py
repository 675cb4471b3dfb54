"""Paper sizes, and which of them the player's country uses."""

import os
import re
import subprocess
import sys
from collections.abc import Mapping
from enum import Enum
from functools import cache

_LETTER_COUNTRIES = {"US", "CA", "MX", "PR", "PH", "BZ", "CL", "CO", "CR", "DO", "GT", "NI", "PA", "SV", "VE"}


class Paper(Enum):
    A4 = "A4"
    LETTER = "Letter"

    @property
    def size(self) -> tuple[float, float]:
        """Width and height when upright, in points."""
        return (595.28, 841.89) if self is Paper.A4 else (612, 792)


def paper_named(name: str) -> Paper:
    """In either letter case. Any other name gives the local paper."""
    return next((paper for paper in Paper if paper.value.lower() == name.lower()), None) or local_paper()


def local_paper(environment: Mapping[str, str] = os.environ) -> Paper:
    named = (environment.get(variable) for variable in ("LC_ALL", "LC_PAPER", "LANG"))
    locale = next(filter(None, named), None) or _system_locale()
    country = re.search(r"[_-]([A-Z]{2})\b", locale)
    return Paper.LETTER if country and country[1] in _LETTER_COUNTRIES else Paper.A4


@cache
def _system_locale() -> str:
    """Windows and macOS tell a program with a window nothing through the environment."""
    if sys.platform == "win32":
        import ctypes

        name = ctypes.create_unicode_buffer(85)
        ctypes.windll.kernel32.GetUserDefaultLocaleName(name, len(name))
        return name.value
    if sys.platform == "darwin":
        command = ["/usr/bin/defaults", "read", "-g", "AppleLocale"]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout
    return ""
