import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageSequence

from game.base.jobs import Task
from game.export.kinds import make_picture
from game.export.pdf.paper import Paper
from game.export.subject import Subject
from game.life.cells import Cells, Edit
from game.life.environment import WALL, ZONES
from game.life.geometry import Box
from game.life.matrix import Matrix, Topology
from game.life.pattern import Pattern
from game.life.rules.notation import parse_rule
from game.life.rules.rule import DEAD, Rule, State
from game.life.saved_game import SavedGame
from game.render import inks
from game.sim.environment_edits import altered
from game.sim.simulation import Simulation
from tests.games import picture

RAINBOW = [(255, state, 255 - state) for state in range(256)]


class Rainbow(Rule):
    """256 states, each with a color of its own. A cell takes the state of its left neighbor."""

    notation = "Rainbow"
    legend = (DEAD, *(State(f"hue {state}", RAINBOW[state]) for state in range(1, 256)))

    def step(self, blocks, generation):
        return blocks[..., 1:-1, :-2].copy()


def every_state(rule):
    states = np.arange(256).reshape(16, 16) % rule.states
    return Pattern(Cells.from_array(states, -8, -8), rule, Matrix(16, 16, Topology.TORUS))


def colors_on_screen(player, glow=False):
    """A glow lights the dead cells, and no others."""
    player.context.change_settings(glow=glow)
    pixels = player.pixels()
    return [tuple(pixels[player.pixel_of(x, y)].tolist()) for y in range(-8, 8) for x in range(-8, 8)]


@pytest.mark.parametrize("keys", ["return", "return k", "return k k"], ids=["birth", "age", "trails"])
def test_256_states_show_in_their_256_colors(player, keys):
    player.open(every_state(Rainbow())).press(keys).context.notice = None
    assert colors_on_screen(player) == [(0, 0, 0), *RAINBOW[1:]]
    assert colors_on_screen(player, glow=True)[1:] == RAINBOW[1:]


@pytest.mark.parametrize("rule", ["345/2/4", "LifeHistory", "/2/256"])
def test_no_two_states_of_a_rule_share_a_color(player, rule):
    player.open(every_state(parse_rule(rule)))
    assert len(set(colors_on_screen(player))) == parse_rule(rule).states


def exported(player, ending, length=None):
    subject = Subject.of(player.open(every_state(Rainbow())).board.sim, player.context.palette)
    return Image.open(io.BytesIO(make_picture(subject, ending, Task(), Paper.A4, length).data))


def middles(image):
    pixels = np.asarray(image.convert("RGB")).astype(int)
    side = len(pixels) // 16
    return pixels[side // 2 :: side, side // 2 :: side]


def test_a_png_has_all_256(player):
    assert list(map(tuple, middles(exported(player, ".png")).reshape(-1, 3).tolist()))[1:] == RAINBOW[1:]


def test_a_gif_comes_as_near_as_its_256_colors_allow(player):
    """The lines between the cells are a 257th."""
    wanted = np.array([(0, 0, 0), *RAINBOW[1:]]).reshape(16, 16, 3)
    frames = [middles(frame) for frame in ImageSequence.Iterator(exported(player, ".gif", 3))]
    errors = [np.abs(frame - np.roll(wanted, age, axis=1)).max() for age, frame in enumerate(frames)]
    assert len(errors) == 3
    assert max(errors) <= 2


def test_a_wall_hides_the_trail_on_it_and_a_zone_shows_only_where_nothing_else_does():
    ground = Cells.from_array([[WALL, ZONES[0], ZONES[0], ZONES[0]]])
    sim = Simulation(SavedGame(Pattern(Cells.from_picture("**")), coloring="trails"), blocking=True)
    sim.step()
    sim.adopt(altered(sim.history.now, lambda old: replace(old, ground=ground), 1, sim.options))
    sim.adopt(sim.history.now.edited(Edit(write=Cells.from_points([(2, 0)])), 3, None))
    assert picture(sim, Box(0, 0, 5, 1)).tolist() == [[inks.WALL, inks.TRAIL[0], 3, inks.ZONE[0], inks.DEAD]]
