"""Lists all that a built binary holds, with the license texts. A part that has none fails the release."""

import json
import re
import sys
import tarfile
from collections.abc import Iterable, Iterator, Mapping
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from programs import expect, run
from release.toolchains import Toolchain
from screen import plain_environment

# The types b and x are files to unpack. The others are links, and PyInstaller's own scripts.
LISTER = """
import json, sys
from PyInstaller.archive.readers import CArchiveReader
archive = CArchiveReader(sys.argv[1])
files = [name for name, entry in archive.toc.items() if entry[-1] in "bx"]
print(json.dumps([files, list(archive.open_embedded_archive("PYZ.pyz").toc)]))
"""
# pygame-ce's wheels lack these, so they come from its source.
IN_PYGAME_SOURCE = {
    "pygame-ce": ("LGPL.txt", "licenses/LICENSE.sse2neon-h.txt"),
    "SDL": ("licenses/LICENSE.sdl2.txt",),
    "SDL_image": ("licenses/LICENSE.sdl2_image.txt",),
}
# License texts that no package carries.
OWN_COPIES = Path(__file__).with_name("licenses")
LIBRARY_OR_FONT = re.compile(r".*\.(dll|dylib|so(\.[\d.]+)?|ttf|ttc|otf|woff2?)", re.IGNORECASE)
# Python's extension modules come under the license of their package.
EXTENSION_OR_CORE = re.compile(r".*\.(cpython-[\w-]+|abi3)\.so|game/native/_core\.\w+")
SEPARATOR = "=" * 79


class Contents(NamedTuple):
    files: list[str]
    modules: list[str]


def contents_of(binary: Path, site_packages: Path) -> Contents:
    """The files and modules inside a binary, as read by the PyInstaller that made it."""
    environment = {**plain_environment(), "PYTHONPATH": str(site_packages)}
    files, modules = json.loads(run([sys.executable, "-c", LISTER, binary], environment))
    return Contents([name.replace("\\", "/") for name in files], modules)


class Library(NamedTuple):
    name: str
    # A pattern for the start of the name of each file that holds it.
    files: str
    # The name of the text that has its license, and words from that license.
    text: str
    phrase: str


# Each shared library that a binary may hold. Any other one fails the release.
LIBRARIES = (
    Library("Python", r"(lib)?python3", "python", "PYTHON SOFTWARE FOUNDATION LICENSE"),
    Library("bzip2", r"libbz2\b", "bzip2", "Julian R Seward"),
    Library("libffi", r"(lib)?ffi\b", "libffi", "Anthony Green"),
    Library("liblzma", r"liblzma\b", "liblzma", "XZ Utils"),
    Library("zlib", r"(libz|zlib)\b", "libzlib", "Mark Adler"),
    Library("Visual C++ runtime", r"vcruntime140|msvcp140", "vc14_runtime", "MICROSOFT"),
    Library("OpenBLAS", r"libscipy_openblas", "numpy", "The OpenBLAS Project"),
    Library("LAPACK", r"libscipy_openblas", "numpy", "The University of Tennessee"),
    Library("libgfortran", r"libgfortran\b|libscipy_openblas", "numpy", "GCC RUNTIME LIBRARY EXCEPTION"),
    Library("SDL", r"(lib)?SDL2\b", "SDL", "Sam Lantinga"),
    Library("SDL_image", r"(lib)?SDL2_image\b", "SDL_image", "Sam Lantinga"),
    Library("SDL_ttf", r"(lib)?SDL2_ttf\b", "SDL", "Sam Lantinga"),
    Library("yuv2rgb", r"(lib)?SDL2\b", "yuv2rgb", "Adrien Descamps"),
    Library("Brotli", r"libbrotli", "pillow", "the Brotli Authors"),
    Library("FreeType", r"libfreetype\b|SDL2_ttf\b", "pillow", "The FreeType Project LICENSE"),
    Library("HarfBuzz", r"libharfbuzz\b|SDL2_ttf\b", "pillow", "HarfBuzz is licensed"),
    Library("libjpeg", r"libjpeg\b", "pillow", "the Independent JPEG Group"),
    Library("libpng", r"libpng16\b", "pillow", "PNG Reference Library License"),
    Library("libtiff", r"libtiff\b", "pillow", "Sam Leffler"),
    Library("libwebp", r"libwebp|libsharpyuv\b", "pillow", "LIBWEBP"),
    Library("libXau", r"libXau\b", "pillow", "1998 The Open Group"),
    Library("libxcb", r"libxcb(\.|-[0-9a-f]{8}\.)", "pillow", "Bart Massey"),
    Library("OpenJPEG", r"libopenjp2\b", "pillow", "Universite catholique de Louvain"),
    Library("Zstandard", r"libzstd\b", "pillow", "For Zstandard software"),
)


class Distribution(NamedTuple):
    name: str
    version: str
    license: str


def distributions(site_packages: Path) -> dict[str, Distribution]:
    """The installed distributions, keyed by each top-level module or folder that they own."""
    found: dict[str, Distribution] = {}
    for installed in metadata.distributions(path=[str(site_packages)]):
        fields = installed.metadata.json
        # Older packages name their license in a free field, or only in a classifier.
        older = [
            fields.get("license", ""),
            *(line for line in fields.get("classifier", ()) if "License ::" in line),
        ]
        license_name = str(fields.get("license_expression") or " ".join(map(str, older)).strip())
        distribution = Distribution(installed.name, installed.version, license_name)
        found |= {file.parts[0].partition(".")[0]: distribution for file in installed.files or ()}
    return found


def license_texts(tools: Toolchain, pygame_source: Path) -> dict[str, str]:
    """The license text of each package by name. It is empty if the package has none."""
    texts = {path.stem: _joined([path]) for path in OWN_COPIES.iterdir()}
    for record in tools.home.glob("conda-meta/*.json"):
        package = json.loads(record.read_text(encoding="utf-8"))
        texts[package["name"]] = _joined(Path(package["extracted_package_dir"]).glob("info/licenses/*"))
    for installed in metadata.distributions(path=[str(tools.site_packages)]):
        files = (file for file in installed.files or () if file.parts[1:2] == ("licenses",))
        texts[installed.name] = _joined(tools.site_packages / file for file in files)
    with tarfile.open(pygame_source) as source:
        docs = f"{pygame_source.name.removesuffix('.tar.gz')}/docs"
        for name, paths in IN_PYGAME_SOURCE.items():
            members = filter(None, (source.extractfile(f"{docs}/{path}") for path in paths))
            texts[name] = "\n".join(member.read().decode().replace("\r", "") for member in members)
    return texts


def _joined(paths: Iterable[Path]) -> str:
    plain = (path for path in paths if path.is_file() and path.suffix.lower() not in (".rtf", ".docx"))
    return "\n".join(path.read_text("utf-8", "replace") for path in sorted(plain))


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
            expect(held, f"{path} has no license in build/release/notices.py. Add it there, or trim it.")
            for library in held:
                expect(
                    library.phrase in " ".join(texts.get(library.text, "").split()),
                    f"The text of {library.text} lacks the license of {library.name}, which is in {path}.",
                )
                yield library.name, library.text
