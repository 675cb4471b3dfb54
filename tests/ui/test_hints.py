import pytest

from game.render.color import contrast
from game.render.palette import builtin_palettes
from tests.screens import visit


@pytest.mark.parametrize("palette", builtin_palettes())
def test_a_line_parts_each_hint_from_the_next(player, palette):
    visit(player.resize(640, 480), "play").context.change_settings(palette=palette)
    places, pixels, theme = dict(player.texts()), player.pixels(), player.context.palette.theme
    for end, start in (("ave", "slo"), ("aster", "A"), ("olor", "B")):
        between = pixels[places[end].right : places[start].left, places[end].centery].tolist()
        assert max(contrast(color, theme.panel) for color in between) > 1.5


def test_every_key_of_1988_has_its_hint_at_80_columns(player):
    hints = set(visit(player.resize(640, 480), "play").screen().splitlines())
    assert {"Save", "sloW", "Faster", "Auto", "Color", "Background", "Pacer", "Edit", "Help"} <= hints
