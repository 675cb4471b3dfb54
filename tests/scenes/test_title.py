from itertools import combinations, groupby

import numpy as np
import pytest

from game.render import inks
from game.scenes.title.slingshot import GENERATIONS_A_THROW, PULLS, SEEN, TARGETS, Slingshot
from game.ui.metrics import Metrics

LOOKS = [
    (640, 480, "normal"),
    (1280, 720, "normal"),
    (1920, 1080, "normal"),
    (1920, 1080, "large"),
    (700, 1200, "normal"),
    (2560, 720, "small"),
]


@pytest.fixture(params=LOOKS, ids=str)
def title(player, request):
    *size, text_size = request.param
    player.context.change_settings(text_size=text_size)
    assert player.resize(*size).context.metrics == Metrics.of(size, text_size)
    return player


def pixels_in(player, rect):
    return player.pixels()[rect.left : rect.right, rect.top : rect.bottom]


def test_the_name_has_seven_letters_and_its_widest_gap_is_not_after_the_l(title):
    inked = pixels_in(title, title.top.logo.rect).any(axis=(1, 2))
    runs = [len(list(run)) for ink, run in groupby(inked) if not ink]
    # A single pixel only parts two cells.
    gaps = [run for run in runs if run > 1]
    assert len(gaps) == 6
    assert gaps[3] < gaps[2] == max(gaps)


def test_nothing_on_the_title_overlaps_or_is_cut_short(title):
    layout, metrics = title.top.layout, title.context.metrics
    parts = [title.top.logo.rect, layout.motto, layout.banner, *layout.cards, layout.menu, layout.help]
    parts += layout.tickets
    assert all(map(metrics.window.contains, parts))
    assert not any(one.colliderect(other) for one, other in combinations([*parts, metrics.hint_bar], 2))
    assert [text for text, _ in title.texts() if "…" in text] == ["More…"]
    assert "and see what lives!" in title.screen()


def test_no_notice_covers_the_name(title, tmp_path):
    logo = title.top.logo.rect
    clear = pixels_in(title, logo)
    assert "S opens the Sandbox" in title.press("left").screen()
    assert np.array_equal(pixels_in(title, logo), clear)
    assert title.drop(tmp_path / f"{'long' * 30}.rle").context.notice.error
    assert np.array_equal(pixels_in(title, logo), clear)


@pytest.mark.parametrize("key", ["o", "f2", "f10", "p"])
def test_the_name_makes_way_for_a_panel(player, key):
    logo, magenta = player.top.logo.rect, player.context.palette.colors()[inks.MAGENTA]
    assert (pixels_in(player, logo) == magenta).all(axis=2).any()
    assert not (pixels_in(player.press(key), logo) == magenta).all(axis=2).any()


def test_the_sandbox_opens_by_key_mouse_and_gamepad(start):
    scene = start().press("s").scene
    assert scene != "title"
    assert start().click("Sandbox").scene == start().pad("↑ A").scene == start().pad("→ ↑ A").scene == scene


def test_a_gamepad_comes_down_from_the_banner_to_play(start):
    assert start().pad("↑ ↓ A").scene == "prompt"
    assert start().pad("↑ ↑ A").scene == "exit"


def test_a_card_explains_itself_while_it_is_pointed_at(player):
    assert "toys to poke it with" in player.mouse("move", *player.top.layout.banner.center).screen()
    assert "Famous patterns" in player.press("down").screen()


def test_the_banner_moves_except_in_calm_mode(player):
    banner = player.top.layout.banner
    assert not np.array_equal(pixels_in(player, banner), pixels_in(player.frames(30), banner))
    player.context.change_settings(calm=True)
    assert np.array_equal(player.pixels(), player.frames(30).pixels())


def test_every_throw_on_the_banner_hits():
    slingshot = Slingshot()
    for near, _ in TARGETS:
        pulsar = slice(SEEN.left + near - 6, SEEN.left + near + 7)
        seen = []
        for _ in range(GENERATIONS_A_THROW):
            seen.append(slingshot._colony.cells[:, pulsar].copy())
            slingshot.step()
        assert np.array_equal(seen[len(PULLS)], seen[len(PULLS) - 3])
        assert not any(np.array_equal(seen[-1], phase) for phase in seen[:3])
