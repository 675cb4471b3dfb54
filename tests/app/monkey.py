"""A player who does things at random, the same things for the same seed."""

import random
import shutil
from collections import Counter, deque
from contextlib import suppress
from pathlib import Path

import pygame

from game.app import gamepad, script
from game.app.input import groups_of
from game.app.replay import FRAME
from game.base.errors import InputError
from game.base.numbers import parse_count
from game.commands.table import COMMANDS
from game.scenes.browser import browser, places
from game.scenes.game import saving
from game.ui.keyboard import NAMED_KEYS
from tests.tables import FLASH, FUSE, LIT_FUSE, put

DATA = Path(__file__).parents[1] / "data"
# A blocking game waits for its work, so a large enough step or jump would look like a hang.
LARGEST_STEP = 8
FARTHEST_JUMP = 400

ANY_KEYS = (*NAMED_KEYS, *"abcdefghijklmnopqrstuvwxyz0123456789`-=[]\\;',./+*?<>")
MODIFIERS = ("", "", "", "", "shift+", "ctrl+", "alt+", "ctrl+shift+")
WORDS = (
    *("0", "1", "7", "15", "255", "256", "-1", "+3", "2^3", "1e2", "3.5", "3 4", "3,4", "²", "٣", "9" * 30),
    *(
        "1x1",
        "20x9",
        "0x0",
        "16385x2",
        "#ff8800",
        "#ggg",
        "B3/S23",
        "B0/S8",
        "B2/S/C3",
        "W110",
        "B9",
        "seeds",
    ),
    *(
        "B3/S23:T9,9",
        "R2,C0,M1,S3..6,B4..5,NM",
        "B2/S34H",
        "glider",
        "gun",
        "my game",
        "a.rle",
        "b.mc",
        "c.png",
    ),
    *("Fuse", "Flash", "LifeSuper", "Langtons-Ant", "B2o/S2m34H"),
    *("d.rle3", "CON", ".", " ", '"', "*", "%s{}", "né", "生命", "🙂", "\u202e", "\t", "x" * 300),
)
CLIPBOARDS = (
    "",
    "bo$2bo$3o!",
    ".*\n**\n",
    "x = 2, y = 1, rule = 23/3/5\nAC!",
    "not a pattern",
    "\0\ud800",
    "12\n",
    *(FUSE, LIT_FUSE, FLASH + FUSE + LIT_FUSE),
)
SIZES = ((640, 480), (640, 480), (641, 1000), (1400, 480), (1, 1), (800, 600), (1280, 720))
DROPPED = (
    *(
        "files/rle-crlf.rle",
        "files/macrocell-multi-state.mc",
        "files/rle-far-apart.rle",
        "files/bad-prose.txt",
    ),
    *("files/mcell-board-wrap.mcl", "files/bad-zip-without-pattern.zip"),
    *("saves/everything.VGA", "saves/far_tree.VGA", "saves/two_tables.VGA"),
)
TABLES = {"Flash.rule": FLASH, "Fuse.rule": FUSE, "Bad.rule": FUSE[:-150]}


def fence_in(folder, monkeypatch):
    """Makes the folder all that the game can list, open by a typed name, or save to, and puts files there."""
    files = folder / "files"
    files.mkdir()
    for name in DROPPED:
        shutil.copy(DATA / name, files)
    put(files, TABLES)
    monkeypatch.chdir(files)
    for variable in "HOME", "USERPROFILE", "XDG_CONFIG_HOME":
        monkeypatch.setenv(variable, str(folder))
    monkeypatch.setattr(places.platformdirs, "user_downloads_path", lambda: folder / "Downloads")

    def check(path):
        if not path.resolve().is_relative_to(folder.resolve()):
            raise InputError("That is outside the folder of the test.")

    list_place, typed_entry, save_path = browser.list_place, browser.typed_entry, saving.save_path

    def fenced_listing(place, task):
        check(place.path)
        return list_place(place, task)

    def fenced_entry(*arguments):
        check((entry := typed_entry(*arguments)).place.path)
        return entry

    def fenced_save(*arguments):
        check(path := save_path(*arguments))
        return path

    monkeypatch.setattr(browser, "list_place", fenced_listing)
    monkeypatch.setattr(browser, "typed_entry", fenced_entry)
    monkeypatch.setattr(saving, "save_path", fenced_save)


class Monkey:
    """Use it after `fence_in`."""

    def __init__(self, player, seed):
        self.player, self.app = player, player.app
        self.random = random.Random(seed)
        # How many moves each class of scene has had, and the last moves, which explain a failure.
        self.visits = Counter()
        self.trail = deque(maxlen=25)
        self.moves = {
            self.command: 36,
            self.any_key: 12,
            self.hold_key: 2,
            self.type: 4,
            self.click_zone: 8,
            self.mouse: 10,
            self.half_click: 4,
            self.wheel: 3,
            self.pad: 4,
            self.frames: 8,
            self.resize: 0.5,
            self.drop: 0.3,
            self.copy: 0.5,
        }

    def play(self, count, above=0):
        """Makes up to that many moves, until no more than `above` scenes are left. Says how many it made."""
        for made in range(count):
            if len(self.app.stack) <= above:
                return made
            scene = type(self.player.top).__name__
            move = self.random.choices(list(self.moves), list(self.moves.values()))[0]
            self.visits[scene] += 1
            self.trail.append(f"{scene}: {move.__name__}")
            try:
                self._keep_jumps_short()
                move()
                if self.app.running and self.random.random() < 0.25:
                    self.app.show()
                    self.app.state()
            except Exception as error:
                error.add_note("\n".join(["The last moves:", *self.trail]))
                raise
        return count

    def _keep_jumps_short(self):
        top = self.player.top
        if self.app.context.blocking and top.name == "goto":
            with suppress(InputError):
                if parse_count(top.field.text.strip().lstrip("+")) > FARTHEST_JUMP:
                    self.player.press("ctrl+a").type("99")

    def _pick(self, choices):
        choice = self.random.choice(choices)
        self.trail[-1] += f" {choice!r:.40}"
        return choice

    def _point(self):
        width, height = self.app.window.surface.size
        # A drag goes on outside the window.
        reach = 3000 if self.random.random() < 0.05 else 0
        return self._pick([tuple(self.random.randrange(-reach, side + reach) for side in (width, height))])

    def _command_key(self):
        groups = groups_of(self.player.top)
        # Those that work everywhere mostly lead away, so they come less often.
        groups = groups[:-1] if groups[:-1] and self.random.random() < 0.75 else groups
        offered = [each for each in COMMANDS if each.group in groups and each.name != "quit"]
        return self._pick([key for command in offered for key in command.keys[:2]])

    def command(self):
        self.player.press(self._command_key())

    def any_key(self):
        self.player.press(self._pick(MODIFIERS) + self._pick(ANY_KEYS))

    def hold_key(self):
        *down, up = script.key_events(self._command_key())
        for _ in range(self.random.randrange(2, 6)):
            if self.app.running:
                self._keep_jumps_short()
                self.player.send(down)
        self.player.send([up])

    def type(self):
        if self.player.top.takes_text:
            self.player.send([pygame.Event(pygame.TEXTINPUT, text=self._pick(WORDS))])
            self._keep_jumps_short()
            self.player.press(self._pick(("return", "return", "end")))
        else:
            self.player.type(self._pick(WORDS)[:3])

    def click_zone(self):
        self.app.draw()
        if zones := self.app._canvas.zones:
            self.player.mouse("click", *self._pick([zone.rect.center for zone in zones]))

    def mouse(self):
        verb = self._pick([verb for verb in script.MOUSE_VERBS if verb != "wheel"])
        self.player.mouse(verb, *self._point(), *(self._point() if verb.endswith("drag") else ()))

    def half_click(self):
        """Other moves then come while a button is down, and a button comes up where it never went down."""
        point = self._point()
        event = script.button_event(point, self._pick((1, 1, 1, 2, 3, 6)), self._pick((True, False)))
        self.player.send([*script.move_events(*point), event])

    def wheel(self):
        self.player.mouse("wheel", *self._point(), self._pick((-9, -1, -1, 0, 1, 1, 9)))

    def pad(self):
        self.player.pad(self._pick(list(gamepad.BUTTONS.values())))

    def frames(self):
        for _ in range(self._pick((1, 1, 1, 2, 4))):
            games = [scene.sim for scene in self.app.stack if scene.name in ("play", "sandbox")]
            while self.app.context.blocking and games and games[0].pace.step > LARGEST_STEP:
                games[0].pace = games[0].pace._replace(base_step=1).slower()
            # A slow machine's frames are this long, and they make timers run out in fewer moves.
            self.app.frame((), self.random.choice((FRAME, 0.1)))

    def resize(self):
        self.player.resize(*self._pick(SIZES))

    def drop(self):
        self.player.drop(Path(self._pick((*DROPPED, *TABLES, "missing.rle", "."))).name or ".")

    def copy(self):
        self.app.context.system.copy(self._pick(CLIPBOARDS))
