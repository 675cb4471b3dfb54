from datetime import date

import pygame
import pytest
from pygame import Rect

from game.scenes.duel.show import LONGEST_SHOW, PAIRS, DuelShow

AREA = Rect(40, 60, 1200, 480)


def watched(show):
    keys = set()
    while not show.over:
        show.update(0.05)
        keys.add(show.key)
    show.close()
    return keys


@pytest.mark.parametrize("day", range(1, len(PAIRS) + 1))
def test_a_show_plays_and_ends_in_time_and_leaves_no_trace(player, home, monkeypatch, day):
    context, heard = player.context, []
    monkeypatch.setattr(context.system.speaker, "play", heard.append)
    monkeypatch.setattr(context, "_today", date(1988, 1, day))
    seed, show = context.new_seed(), DuelShow(context, AREA)
    assert len(watched(show)) > 10
    assert len(show.bout.position.moves) >= 4
    assert show.seconds < LONGEST_SHOW + 0.1
    assert (heard, context.new_seed(), (home / "duel").exists()) == ([], seed + 1, False)


def test_a_days_show_is_always_the_same(player):
    shows = [DuelShow(player.context, AREA) for _ in range(2)]
    assert watched(shows[0]) == watched(shows[1])
    assert shows[0].bout.position == shows[1].bout.position
    assert shows[0].note.startswith(("Move", "A draw")) or shows[0].note.endswith("wins")


def test_a_show_draws_only_inside_its_area(player):
    show, canvas = DuelShow(player.context, Rect(0, 0, 640, 400)), player.app._blank_canvas()
    show.place(AREA)
    canvas.surface.fill((1, 2, 3))
    show.draw(canvas)
    drawn = pygame.mask.from_threshold(canvas.surface, (1, 2, 3), (1, 1, 1))
    drawn.invert()
    assert drawn.get_bounding_rects() == [AREA]
    assert AREA.contains(show.arena.view.area.unionall(show.arena.panels))
