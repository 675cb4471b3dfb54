"""Things to build with, and the keys that bring them into the editor."""

from game.formats.reading import read_pattern

GUN = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
EATER = "2o$obo$2bo$2b2o!"


def points_of(text, dx=0, dy=0):
    return read_pattern(text.encode()).to_cells().moved(dx, dy).points()


def paste(player, text):
    player.context.system.copy(text)
    return player.press("ctrl+v")


def go(player, x, y):
    return player.press("g").type(f"{x}, {y}").press("return")


def select(player, left, top, right, bottom):
    return go(go(player, left, top).press("2 space"), right, bottom).press("space")


def ghost_points(player):
    return player.top.hand.block.cells.to_cells().points()
