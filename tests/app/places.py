"""The way to every scene, and games of every kind."""

import time
from typing import NamedTuple

from game.life.geometry import Box
from game.life.matrix import LARGE, SMALL
from game.life.pattern import Pattern
from game.sim.soup import soup
from game.ui.dialogs import ProgressDialog
from game.ui.scene import Push
from tests.cubes import GLIDERS
from tests.environments import EVERY_FACTOR
from tests.painted_rules import painted_rule
from tests.player import R_PENTOMINO
from tests.shapes import carpet
from tests.tables import FUSE, LIT_FUSE

LONG_NAMES = "@NAMES\n" + "".join(f"{state} {'a long name ' * 9}\n" for state in range(0, 256, 5))
GAMES = {
    "small": R_PENTOMINO,
    "torus": Pattern(soup(Box.centered(60, 60), 1), matrix=LARGE.wrapped(True)),
    "infinite": "bo$3bo$2o2b3o!",
    "empty": "x = 0, y = 0\n!",
    "tiny": "x = 1, y = 1, rule = B3/S23:T1,1\no!",
    "strip": "x = 3, y = 3, rule = B3/S23:T0,9\nbo$2bo$3o!",
    "klein": "x = 3, y = 3, rule = B36/S23:K20*,12\nbo$2bo$3o!",
    "generations": "x = 4, y = 3, rule = 345/2/4:P40,30\n.2AB$3AC$.2A!",
    "history": "x = 3, y = 3, rule = LifeHistory\n.CB$B.A$2AE!",
    "wires": "x = 8, y = 3, rule = WireWorld\n.BAC$C3.4C$.3C!",
    "flashing": "x = 3, y = 3, rule = B013/S23\nbo$2bo$3o!",
    "far": "#CXRLE Pos=4000000000000000000,-4000000000000000000 Gen=99999999999999999999999\nbo$2bo$3o!",
    "apart": "x = 0, y = 0\n3o1000000000000$1000000000000b3o!",
    "huge": Pattern(carpet(70)),
    "cube": GLIDERS["4555"].read_text(),
    "garden": Pattern(soup(Box.centered(20, 20), 1), environment=EVERY_FACTOR),
    "honeycomb": Pattern(soup(Box.centered(12, 12), 1), painted_rule(30, "hexagonal", "circles"), SMALL),
    "fuse": FUSE + LIT_FUSE,
    "palette": Pattern(soup(Box.centered(12, 12), 1), painted_rule(256, sections=LONG_NAMES)),
    "super": "x = 3, y = 3, rule = B2o/S2m34HSuper\n.MB$G.A$2ApA!",
    "ant": "x = 1, y = 1, rule = Langtons-Ant:T20,20\nB!",
    "tripod": "x = 3, y = 3, rule = R3,C3,S1-3,B2,N3:P30,30\n2AB$A.A$3A!",
    "row": "x = 1, y = 1, rule = W30\no!",
}


class Place(NamedTuple):
    """Keys from the title, or from a game. A number among them is that many frames."""

    keys: str
    game: str = ""

    def reach(self, player):
        if self.game:
            player.open(GAMES[self.game])
        for key in self.keys.split():
            if key.isdigit() and len(key) > 1:
                player.frames(int(key))
            elif key == "WORK":
                _start_endless_work(player)
            elif key == "FULL":
                (player.context.folders.home / "continue.VGA").mkdir(parents=True)
            else:
                player.press(key)
        return player


def _start_endless_work(player):
    def work(task):
        while not task.stopped:
            time.sleep(0.01)

    player.context.blocking = False
    player.app.attempt(lambda: Push(ProgressDialog(player.context, "Working", work, lambda _: None)))
    player.context.blocking = True


PLACED = "c return 4 return return right return right return left down return"
WATCHED = f"{PLACED} return 240"
SIGNED = f"{WATCHED} return"

# By the name of the scene's class.
PLACES = {
    "TitleScene": Place(""),
    "AttractScene": Place("1210"),
    "TutorialScene": Place("t"),
    "MenuScene": Place("o"),
    "PromptScene": Place("p"),
    "HelpScene": Place("h", "small"),
    "CommandMenu": Place("tab", "infinite"),
    "FlatPlay": Place("", "small"),
    "SandboxScene": Place("s space 30"),
    "EditorScene": Place("e", "small"),
    "StepQuestion": Place("ctrl+t", "small"),
    "GameNotes": Place("ctrl+n", "small"),
    "NotesEditor": Place("ctrl+n e", "small"),
    "NotesScene": Place("l ctrl+n"),
    "GifMenu": Place("ctrl+shift+p s", "small"),
    "StatePicker": Place("e f", "honeycomb"),
    "NumbersDialog": Place("e ctrl+a ctrl+r", "small"),
    "ConvertMenu": Place("f4", "infinite"),
    "CutQuestion": Place("f4 s", "apart"),
    "ProgressDialog": Place("WORK", "small"),
    "LossQuestion": Place("FULL e space ctrl+q", "small"),
    "SaveQuestion": Place("s", "torus"),
    "NameQuestion": Place("s y", "generations"),
    "Confirm": Place("s y return s y return", "small"),
    "GenerationQuestion": Place("g", "small"),
    "GameCensusScene": Place("i", "small"),
    "LocateScene": Place("i l", "small"),
    "IdentifyScene": Place("f9", "small"),
    "ExportMenu": Place("ctrl+shift+p", "small"),
    "LibraryScene": Place("l"),
    "BrowserScene": Place("ctrl+o"),
    "SettingsScene": Place("f2"),
    "KeysScene": Place("f2 k"),
    "ScreenLookScene": Place("f2 g"),
    "NewKey": Place("f2 k down return"),
    "PalettePicker": Place("ctrl+k", "torus"),
    "PaletteEditor": Place("o a e"),
    "RuleEditor": Place("r", "infinite"),
    "NamedList": Place("o r n"),
    "TypedRule": Place("o r t"),
    "OneDimension": Place("o o"),
    "Ask": Place("o o t"),
    "ScenarioList": Place("o e"),
    "EnvironmentMenu": Place("ctrl+e", "garden"),
    "ZoneMenu": Place("ctrl+e z", "garden"),
    "PainterScene": Place("ctrl+e p", "infinite"),
    "CubeMenu": Place("o t"),
    "CubePlay": Place("", "cube"),
    "CubeEditor": Place("e", "cube"),
    "MapScene": Place("z"),
    "LevelScene": Place("z 3 end return"),
    "WonScene": Place("n space down down space return 90"),
    "RulesScene": Place("c"),
    "ChoosingScene": Place("c return"),
    "PlacingScene": Place(PLACED),
    "WatchingScene": Place(f"{PLACED} return"),
    "InitialsScene": Place(WATCHED),
    "ResultScene": Place(SIGNED),
    "CensusScene": Place(f"{SIGNED} i"),
    "ScoresScene": Place(f"{SIGNED} s"),
    "EndingScene": Place(f"{SIGNED} s return return 240"),
    "GuideScene": Place("g"),
    "GuidePrinting": Place("g p"),
    "LadderScene": Place("d"),
    "DuelScene": Place("d return"),
    "GiveUpQuestion": Place("d return r"),
    "DuelResult": Place("d return" + " t space 200" * 3 + " 60"),
    "HuntScene": Place("u 10"),
    "SymmetryMenu": Place("u y"),
    "HuntRuleMenu": Place("u r"),
    "EntryScene": Place("r"),
    "CompareScene": Place("r l 1 return"),
    "PredictScene": Place("r l 2 p"),
    "LessonList": Place("r s"),
    "LessonScene": Place("r s 7 pagedown"),
    "WorksheetScene": Place("r l 2 w"),
    "PrintOffer": Place("r l 2 ctrl+p"),
}
