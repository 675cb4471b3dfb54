"""The list of all that a binary holds, with the license texts. A part that has none fails the release."""

import re
import sys
from collections.abc import Iterator, Mapping

from programs import expect
from release.contents import Contents
from release.libraries import LIBRARIES
from release.license_texts import Distribution

LIBRARY_OR_FONT = re.compile(r".*\.(dll|dylib|so(\.[\d.]+)?|ttf|ttc|otf|woff2?)", re.IGNORECASE)
# Python's extension modules come under the license of their package.
EXTENSION_OR_CORE = re.compile(r".*\.(cpython-[\w-]+|abi3)\.so|game/native/_core\.\w+")
SEPARATOR = "=" * 79


def notices(contents: Contents, installed: Mapping[str, Distribution], texts: Mapping[str, str]) -> str:
    parts = dict([*_packages(contents, installed), *_libraries(contents, texts)])
    for part, text in parts.items():
        expect(texts.get(text), f"The license of {part} was not found, and a release must carry it.")
    listing = [f"  {part:<29}{parts[part]}" for part in sorted(parts, key=str.lower)]
    sections = [
        f"\n{SEPARATOR}\n{name}\n{SEPARATOR}\n\n{texts[name]}"
        for name in sorted({*parts.values()}, key=str.lower)
    ]
    return "\n".join([f"\n  {'PART':<29}ITS LICENSE IS BELOW, UNDER", *listing, *sections])


def _packages(contents: Contents, installed: Mapping[str, Distribution]) -> Iterator[tuple[str, str]]:
    yield "PyInstaller's bootloader", "pyinstaller"
    modules = {name.partition(".")[0] for name in contents.modules}
    # The private modules of the standard library differ from one Python to the next.
    unknown = {name for name in modules - {"game", *installed, *sys.stdlib_module_names} if name[0] != "_"}
    expect(not unknown, f"No package owns the modules {sorted(unknown)}, so their license is unknown.")
    folders = {re.split(r"[./]", path)[0] for path in contents.files}
    for package in {installed[name] for name in (modules | folders) & set(installed)}:
        expect(
            not re.search("GPL|General Public", package.license) or package.name == "pygame-ce",
            f"{package.name} is under the {package.license}, and the release does not offer its source.",
        )
        yield f"{package.name} {package.version}", package.name


def _libraries(contents: Contents, texts: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    for path in contents.files:
        if LIBRARY_OR_FONT.fullmatch(path) and not EXTENSION_OR_CORE.fullmatch(path):
            name = path.rpartition("/")[2]
            held = [library for library in LIBRARIES if re.match(library.files, name, re.IGNORECASE)]
            expect(held, f"{path} has no license in build/release/libraries.py. Add it there, or trim it.")
            for library in held:
                expect(
                    library.phrase in " ".join(texts.get(library.text, "").split()),
                    f"The text of {library.text} lacks the license of {library.name}, which is in {path}.",
                )
                yield library.name, library.text
