"""The license texts that come with a toolchain's packages."""

import json
import tarfile
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from release.toolchains import Toolchain

# pygame-ce's wheels lack these, so they come from its source.
IN_PYGAME_SOURCE = {
    "pygame-ce": ("LGPL.txt", "licenses/LICENSE.sse2neon-h.txt"),
    "SDL": ("licenses/LICENSE.sdl2.txt",),
    "SDL_image": ("licenses/LICENSE.sdl2_image.txt",),
}
# License texts that no package carries.
OWN_COPIES = Path(__file__).with_name("licenses")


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
