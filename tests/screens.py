"""The way from the title to every screen, for tests that look at all of them."""

from tests.player import R_PENTOMINO

PLACED = "c; return; up right right right; return"
ORGANISM = f"{PLACED}; space up space right space left down down space up left space"

# Steps are parted by semicolons: "game" opens the R-pentomino, a number lets frames pass, the rest are keys.
ROUTES = {
    "title": "",
    "more": "o",
    "prompt": "return",
    "tutorial": "t; 30",
    "tutorial_2": "t return; 30",
    "tutorial_3": "t return return; 30",
    "tutorial_4": "t return return return; 30",
    "settings": "f2",
    "keys": "f2 k",
    "new_key": "f2 k down return",
    "library": "l; 5",
    "browser": "game; s y return ctrl+o; 5",
    "play": "game; 60",
    "play_with_toy": "game; 3; 30",
    "sandbox": "s; 30",
    "sandbox_find": "s space; 60",
    "sandbox_help": "s h",
    "paused": "game; 60; return",
    "graph": "game; 60; n t; 30",
    "go_to_generation": "game; g",
    "census": "game; 10; i; 5",
    "save": "game; s",
    "name": "game; s y",
    "commands": "game; tab",
    "help": "game; h",
    "editor": "game; e",
    "editor_help": "game; e h",
    "selection": "game; e shift+right shift+down",
    "ghost": "game; e ctrl+c ctrl+v",
    "tools": "game; e o",
    "replicate": "game; e ctrl+a ctrl+r",
    "convert": "game; f4",
    "cutting": "return return; f4 c 4 0 x 4 0 return; 1",
    "scenarios": "o e; 5",
    "export": "game; ctrl+shift+p",
    "palettes": "game; ctrl+k",
    "palette_editor": "game; ctrl+k e",
    "environment": "game; ctrl+e",
    "painter": "game; ctrl+e return",
    "named_rules": "o r return; 5",
    "typed_rule": "o r t; 5",
    "one_dimension_play": "o o return; 200",
    "rule_editor": "o r; 5",
    "one_dimension": "o o; 5",
    "cube_menu": "o t; 5",
    "cube": "o t return; 5",
    "cube_editor": "o t return e; 5",
    "puzzle_map": "z; 5",
    "puzzle": "n space",
    "puzzle_failed": "n return; 90",
    "puzzle_won": "n space down down space return; 300",
    "puzzle_lanes": "z 3 end return",
    "challenge_rules": "c; 30",
    "challenge_choosing": "c return",
    "challenge_placing": PLACED,
    "challenge_ready": ORGANISM,
    "challenge_watching": f"{ORGANISM} g; 60",
    "challenge_initials": f"{ORGANISM} g; 5; return; 120",
    "challenge_result": f"{ORGANISM} g; 5; return; 120; return; 5",
    "challenge_scores": f"{ORGANISM} g; 5; return; 120; return s",
    "duel_ladder": "d",
    "duel": "d return",
    "duel_aiming": "d return t space; 100",
    "duel_result": "d return" + "; t space; 200" * 3 + "; 60",
    "classroom_entry": "r",
    "examples": "r l",
    "lessons": "r s",
    "lesson_title": "r s 2",
    "lesson_question": "r s 1 pagedown pagedown",
    "lesson_answer": "r s 7 pagedown a pagedown",
    "lessons_end": "r s 0" + " pagedown" * 12,
    "print_offer": "r l 2 ctrl+p",
    "worksheet": "r l 2 w",
    "worksheet_answers": "r l 2 w pagedown",
    "classroom_compare": "r l return n; 2",
    "classroom_why": "r l return return left up left",
    "classroom_predict": "r l return p",
    "classroom_marked": "r l return p space return",
}


def visit(player, screen):
    for step in filter(None, map(str.strip, ROUTES[screen].split(";"))):
        if step == "game":
            player.open(R_PENTOMINO)
        elif step.isdecimal():
            player.frames(int(step))
        else:
            player.press(step)
    return player
