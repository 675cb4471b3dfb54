"""What a player of the Challenge does, for the tests of its screens."""

from tests.judge.shapes import cells


def begin(player, count):
    return player.press("c", "return", *str(count), "return")


def enter(player, points):
    for x, y in points:
        player.type(f"{x} {y}").press("return")
    return player


def place(player, rle):
    points = sorted(cells(rle).moved(5, 5).points())
    return enter(begin(player, len(points)), points)


def to_verdict(player):
    player.press("g", "space")
    return player.press("return") if player.scene == "challenge_initials" else player


def pixel_of(player, x, y):
    grid = player.top.views()[0].area
    size = grid.width // 15
    return grid.left + x * size - size // 2, grid.top + y * size - size // 2


def click_cell(player, x, y):
    return player.mouse("click", *pixel_of(player, x, y))


def drag_cell(player, cell, to):
    return player.mouse("drag", *pixel_of(player, *cell), *pixel_of(player, *to))


def points(listed):
    """A field of `state` as a set."""
    return set(map(tuple, listed))
