"""Small puzzle levels for tests, and playing a level through real input."""

from game.base.jobs import Task
from game.modes.puzzles.level_file import parse_placed, read_level
from game.modes.puzzles.puzzle import Puzzle

FRIENDS = """\
name: Café friends
goal: Keep the ringed cell alive.
tip: It needs company.
hint: Two will do.
lesson: Two or three.
tray: 4 cells
generations: 1
alive: 3 3
board:
.....
.@++.
.+*+.
.++@.
.....
"""
# Port A's gliders fly down and right along the diagonal.
YARD = """\
name: Yard
goal: Turn the gliders to X.
board: 60 x 40
port A: 4 4
port X: 37 9
beat: 46
tray: 1 reflector, 2 eaters, 2 gliders
generations: 200
case: A=2 -> X=2
solution: reflector 18 24
"""
DIODE = """\
name: Diode
rule: WireWorld
goal: Let pulses through from A to B only.
board:
....++@@+....
A***@@@+@***B
....++@@+....
tray: 10 wires
generations: 30
case: A=1 -> B=1
case: B=1 -> A=0
"""


def level_of(text):
    return read_level(text.encode(), "test", "test.puzzle")


def layout_of(level, *pieces):
    return tuple(parse_placed(text, level.tray) for text in pieces)


def tried(text, *pieces):
    level = level_of(text)
    return Puzzle(level).outcome(layout_of(level, *pieces), Task())


def dropped(player, folder, text, name="test.puzzle"):
    (folder / name).write_text(text, encoding="utf-8")
    return player.drop(folder / name)


def pixel(player, column, row):
    """Counted from 1, as in a level file."""
    return player.top.views()[0].face_of((column - 1, row - 1)).center


def click(player, column, row, verb="click"):
    return player.mouse(verb, *pixel(player, column, row))


def walk(player, cell, press):
    """Takes the cursor to a cell. `press` is given each way, such as "left"."""
    (x, y), (to_x, to_y) = player.cursor, cell
    for way, steps in (("right", to_x - x), ("left", x - to_x), ("down", to_y - y), ("up", y - to_y)):
        for _ in range(steps):
            press(way)
    return player


def watch(player):
    """Lets a run go to its verdict."""
    for _ in range(300):
        if player.scene != "puzzle" or player.failure:
            break
        player.app.frame((), 0.1)
    return player
