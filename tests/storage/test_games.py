import subprocess
import sys
from pathlib import Path

import pytest

from game.base.errors import InputError
from game.storage.games import load_game, save_game
from game.storage.paths import find_game, save_path, user_folders
from tests.games import R_PENTOMINO, started


@pytest.fixture
def folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path / "user"))
    return user_folders()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always know the user's folder")
def test_a_user_with_no_home_keeps_files_in_the_current_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in "VGALIFE_HOME", "HOME", "XDG_DATA_HOME":
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr("os.getuid", lambda: 54321)
    assert user_folders().home == tmp_path / "vgalife-home"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("my game", "home/saves/my game.VGA"),
        ("  Жизнь 生命 ", "home/saves/Жизнь 生命.VGA"),
        ("gun.vga", "home/saves/gun.vga"),
        ("gun.", "home/saves/gun.VGA"),
        ("gun v1.2", "home/saves/gun v1.2.VGA"),
        ("Mr. Smith", "home/saves/Mr. Smith.VGA"),
        ("~no-such-user", "home/saves/~no-such-user.VGA"),
        ("console", "home/saves/console.VGA"),
        ("~/a b/gun", "user/a b/gun.VGA"),
        ('"./gun"', "gun.VGA"),
        ("class.3/gun", "class.3/gun.VGA"),
    ],
)
def test_a_game_is_found_by_the_name_it_was_saved_under(folders, tmp_path, typed, expected):
    path = save_path(typed, folders)
    assert path == tmp_path / expected
    save_game(path, started().saved())
    for spelling in typed, typed.upper():
        assert find_game(spelling, folders).samefile(path)
        assert save_path(spelling, folders).samefile(path)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" ", "Type a name"),
        ("games/", "is a folder"),
        ("..", "is a folder"),
        ("what?", r"cannot have \?"),
        ("a\0b", "control character"),
        ("NUL", "device"),
        ("com1.vga", "device"),
        ("я" * 130, "too long"),
    ],
)
def test_a_bad_name_is_refused_with_the_reason(folders, typed, cause):
    with pytest.raises(InputError, match=cause):
        save_path(typed, folders)
    with pytest.raises(InputError, match=r"Type a name|is a folder|no game named"):
        find_game(typed, folders)


def test_a_pattern_file_in_the_current_folder_opens_as_a_game(folders):
    Path("r.rle").write_text("x = 3, y = 3\nb2o$2o$bo!")
    game = load_game(find_game("R.RLE", folders))
    assert (game.pattern.name, game.pattern.cells.centered()) == ("r", R_PENTOMINO)


def test_the_title_does_not_wait_for_the_readers():
    script = "import sys, game.storage.games, game.sim.soup; print(*sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[2], text=True)
    assert "game.storage.games" in output.split()
    assert not {"game.formats.reading", "game.formats.vga", "numpy.random"} & set(output.split())
