import pytest

from programs import BuildError
from release.notices import LIBRARIES, Contents, Distribution, distributions, notices

INSTALLED = {
    "numpy": Distribution("numpy", "2.0", "BSD-3-Clause"),
    "pygame": Distribution("pygame-ce", "2.5", "LGPL v2.1"),
    "terse": Distribution("terse", "1.0", "MIT"),
    "copyleft": Distribution("copyleft", "1.0", "LGPL-2.1-or-later"),
}
ALL_PHRASES = " ".join(library.phrase for library in LIBRARIES)
TEXTS = {
    **{library.text: ALL_PHRASES for library in LIBRARIES},
    **{name: f"The terms of {name}" for name in ("pyinstaller", "pygame-ce", "copyleft")},
    "terse": "",
}


def test_the_notices_name_what_is_inside_and_nothing_else():
    files = ["numpy.libs/libscipy_openblas64_-32a4.so", "pygame/base.cpython-313-darwin.so", "SDL2_ttf.dll"]
    listing, _, texts = notices(Contents(files, ["json", "game.cli"]), INSTALLED, TEXTS).partition("=====")
    parts = {line.split()[0] for line in listing.strip().splitlines()[1:]}
    assert parts == {
        *("OpenBLAS", "LAPACK", "libgfortran", "numpy", "pygame-ce", "SDL_ttf", "FreeType", "HarfBuzz"),
        "PyInstaller's",
    }
    assert "The terms of pygame-ce" in texts
    assert "copyleft" not in texts


@pytest.mark.parametrize(
    "path",
    [
        "numpy.libs/libquadmath-96973f99.so.0.0.0",
        "libasound.so.2",
        "libxcb-randr.so.0",
        "pygame/SDL2_mixer.dll",
        "pygame/.dylibs/libmpg123.0.dylib",
        "pygame/freesansbold.ttf",
        "game/assets/title.OTF",
    ],
)
def test_a_library_or_font_with_no_license_fails_the_release(path):
    with pytest.raises(BuildError, match=f"{path} has no license"):
        notices(Contents([path], []), INSTALLED, TEXTS)


def test_a_package_that_has_dropped_a_license_from_its_text_fails_the_release():
    with pytest.raises(BuildError, match="lacks the license of libtiff"):
        notices(Contents(["libtiff.6.dylib"], []), INSTALLED, TEXTS | {"pillow": "Only its own terms"})


@pytest.mark.parametrize(
    ("module", "cause"),
    [
        ("terse.core", "was not found"),
        ("copyleft", "does not offer its source"),
        ("stray", "No package owns"),
    ],
)
def test_a_package_without_its_license_or_source_fails_the_release(module, cause):
    with pytest.raises(BuildError, match=cause):
        notices(Contents([], [module]), INSTALLED, TEXTS)


def test_a_module_is_traced_to_its_distribution(tmp_path):
    record = tmp_path / "pillow-13.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Name: pillow\nVersion: 13\nLicense-Expression: MIT-CMU\n")
    (record / "RECORD").write_text("PIL/Image.py,,\n")
    (tmp_path / "PIL").mkdir()
    (tmp_path / "PIL" / "Image.py").touch()
    assert distributions(tmp_path) == {"PIL": ("pillow", "13", "MIT-CMU")}


def test_a_copyleft_license_that_only_a_classifier_names_fails_the_release(tmp_path):
    record = tmp_path / "copyleft-1.dist-info"
    record.mkdir()
    classifier = "License :: OSI Approved :: GNU Lesser General Public License v2 (LGPLv2)"
    (record / "METADATA").write_text(f"Name: copyleft\nVersion: 1\nClassifier: {classifier}\n")
    (record / "RECORD").write_text("copyleft.py,,\n")
    (tmp_path / "copyleft.py").touch()
    with pytest.raises(BuildError, match="does not offer its source"):
        notices(Contents([], ["copyleft"]), distributions(tmp_path), TEXTS)
