"""`vgalife replay`, as the contract has it."""

import json

import pytest
from PIL import Image

from tests.command import vgalife, vgalife_process

R_PENTOMINO = "b2o$2o$bo!"
CONTRACT_KEYS = "s escape return space backspace tab up home pageup f1 kp7 [ ctrl+z shift+left"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "r.rle").write_text(R_PENTOMINO)
    return tmp_path


def states(script, *words):
    """What the script prints. Its lines may be parted by semicolons."""
    outcome = vgalife("replay", "-", *words, stdin=script.replace("; ", "\n"))
    assert (outcome.status, outcome.err) == (0, "")
    return [json.loads(line) for line in outcome.out.splitlines()]


def scenes(script, *words):
    return [state["scene"] for state in states(script, *words)]


def test_without_a_file_it_starts_at_the_title_with_no_game():
    assert states("state") == [{"scene": "title"}]


def test_a_file_starts_running_with_the_prompt_and_the_title_beneath():
    played = states("state; frames 60; state" + "; key escape; state" * 3, "r.rle")
    assert [state["scene"] for state in played] == ["play", "play", "prompt", "title", "exit"]
    assert played[0]["generation"] == 0 < played[1]["generation"]


def test_each_field_has_the_promised_type():
    (state,) = states("key e; state", "r.rle", "--matrix", "small")
    kinds = dict.fromkeys(("generation", "population", "delay", "color", "background"), int)
    kinds |= {"scene": str, "matrix": str, "auto": bool, "pacer": bool, "cursor": list}
    assert {name: type(state[name]) for name in kinds} == kinds
    assert (state["scene"], state["matrix"], state["population"]) == ("editor", "small", 5)
    assert [type(number) for number in state["cursor"]] == [int, int]


@pytest.mark.parametrize(
    ("key", "field"), [("w", "delay"), ("c", "color"), ("b", "background"), ("a", "auto"), ("p", "pacer")]
)
def test_a_classic_key_shows_in_its_field(key, field):
    before, after = states(f"state; key {key}; state", "r.rle")
    assert [name for name in before if before[name] != after[name]] == [field]


def test_only_frames_lets_time_pass():
    script = "key l; type ll; move 9 99; rightclick 9 99; shot a.png; resize 800 600; frames 0; state"
    assert states(script, "r.rle")[0]["generation"] == 0


@pytest.mark.parametrize("key", CONTRACT_KEYS.split())
def test_every_key_of_the_contract_is_known(key):
    assert len(states(f"key {key}; state", "r.rle")) == 1


def test_keys_move_the_cursor():
    first, second = states("key e; state; key kp7; key pageup; key up; state", "r.rle")
    assert second["cursor"] == [first["cursor"][0], first["cursor"][1] - 3]


def test_clicks_and_drags_draw(folder):
    script = "key e; click 400 200; state; drag 500 500 800 500; state; key ctrl+z; state"
    clicked, dragged, undone = (state["population"] for state in states(script, "r.rle"))
    assert clicked == undone == 6
    assert dragged > 20


@pytest.mark.parametrize("line", ["wheel 600 300 1", "rightdrag 600 300 700 300", "resize 900 700"])
def test_a_line_that_moves_the_view_changes_the_picture(folder, line):
    states(f"shot before.png; {line}; shot after.png", "r.rle")
    assert (folder / "before.png").read_bytes() != (folder / "after.png").read_bytes()


def test_a_shot_has_the_size_of_the_window(folder):
    states("shot first.png; resize 640 480; shot my second.png")
    assert [Image.open(folder / name).size for name in ("first.png", "my second.png")] == [
        (1280, 720),
        (640, 480),
    ]


def test_a_dropped_file_is_open_before_the_next_line():
    assert states("drop r.rle; state")[0]["population"] == 5


def test_a_save_is_finished_before_the_next_line(home):
    save = "frames 30; key s; key y; type my game #2; key return; state"
    saved, restored = states(f"{save}; frames 30; drop {home / 'saves' / 'my game #2.VGA'}; state", "r.rle")
    assert saved == restored
    assert saved["generation"] > 0


def test_after_the_exit_input_does_nothing(folder):
    script = "key escape; state; key return; type x; click 5 5; drag 1 1 9 9; drop r.rle; frames 9; state"
    assert states(f"{script}; resize 700 500; shot end.png; state") == [{"scene": "exit"}] * 3
    assert (folder / "end.png").exists()


def test_a_generation_of_any_length_is_printed_whole(folder):
    (folder / "late.rle").write_text(f"#CXRLE Gen={'9' * 5000}\n2o$2o!")
    assert f'"generation": {"9" * 5000},' in vgalife("replay", "-", "late.rle", stdin="state").out


def test_two_runs_end_in_the_same_state_and_picture(folder):
    script = "key return return\nframes 45\nkey n k\nframes 20\nshot end.png\nstate"
    endings = []
    for run in "12":
        apart = {"VGALIFE_HOME": str(folder / run), "PYTHONHASHSEED": run}
        state = vgalife_process("replay", "-", stdin=script, env=apart).json
        endings.append((state, (folder / "end.png").read_bytes()))
    assert endings[0] == endings[1]
    assert endings[0][0]["generation"] > 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"], ids=["LF", "CRLF", "CR"])
def test_a_script_as_any_editor_saves_it(folder, encoding, line_end):
    lines = ["key Return  # café", "", "  # a comment", "\tSTATE "]
    (folder / "script.txt").write_bytes(line_end.join(lines).encode(encoding))
    assert vgalife("replay", "script.txt").json["scene"] == "prompt"


@pytest.mark.parametrize("script", ["", "# nothing\n"])
def test_an_empty_script_does_nothing(script):
    assert states(script) == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("jump 3", '"jump" is not one of key, type'),
        ("key", "needs something after it"),
        ("key hyper+x", 'no key named "hyper+x"'),
        ("click 5", 'Write it as "click X Y"'),
        ("click a b", 'Write it as "click X Y"'),
        ("drag 1 2 3", 'Write it as "drag X1 Y1 X2 Y2"'),
        ("click 99999999999 1", "go up to 16,384"),
        ("frames -1", 'Write it as "frames N"'),
        ("frames 1.5", 'Write it as "frames N"'),
        ("state now", 'Write it as "state"'),
        ("shot", "needs something after it"),
    ],
)
def test_a_bad_line_is_named_and_nothing_runs(folder, line, cause):
    (folder / "script.txt").write_text(f"state\n# a form feed \f is no new line\n\n{line}\n")
    outcome = vgalife("replay", "script.txt")
    assert "script.txt, line 4: " in outcome.refusal()
    assert cause in outcome.err
    assert outcome.out == ""


@pytest.mark.parametrize("words", [["missing.txt"], ["-", "missing.rle"]], ids=["script", "pattern"])
def test_a_missing_file_is_named(words):
    assert words[-1] in vgalife("replay", *words, stdin="state").refusal()


def test_a_shot_that_cannot_be_written_names_its_line():
    message = vgalife("replay", "-", stdin="\nshot r.rle/a.png").refusal(status=1)
    assert "line 2" in message
    assert "a.png" in message


def test_no_program_is_started(monkeypatch):
    started = []
    monkeypatch.setattr("subprocess.Popen", lambda *command, **_: started.append(command))
    states("key ctrl+d; key return; key ctrl+p; key return", "r.rle")
    assert started == []


@pytest.mark.parametrize(
    "script",
    [
        "key s y; type {game}; key return y",
        "key ctrl+o; type {folder}; key return; key home delete y; key end delete y",
        "shot {game}",
    ],
    ids=["saving", "deleting", "a shot"],
)
def test_a_game_outside_the_user_folder_is_left_alone(folder, script):
    game = folder / "theirs" / "kept.VGA"
    game.parent.mkdir()
    vgalife("run", "r.rle", "-g", "9", "-o", game)
    before = game.read_bytes()
    vgalife("replay", "-", "r.rle", stdin=script.format(game=game, folder=game.parent).replace("; ", "\n"))
    assert game.read_bytes() == before


def test_a_game_inside_the_user_folder_can_be_replaced_and_deleted(home):
    save = "key s y; type mine; key return"
    states(f"{save}; frames 30; {save} y", "r.rle")
    assert vgalife("run", home / "saves" / "mine.VGA", "--json").json["generation"] > 0
    assert scenes("key ctrl+o delete; state; key y") == ["confirm"]
    assert not (home / "saves" / "mine.VGA").exists()


def test_the_browser_remembers_its_folder_only_when_the_script_says_so(folder):
    browse = "key ctrl+o end; state"
    open_and_browse = f"key ctrl+o; type {folder / 'r.rle'}; key return; {browse}"
    scripts = (
        open_and_browse,
        f"remember; {browse}",
        f"remember; {open_and_browse}",
        browse,
        f"remember; {browse}",
    )
    assert [states(script)[0]["marked"] == "r.rle" for script in scripts] == [False, False, True, False, True]
