import os
import sys

import pygame
import pytest

from game.ui.font import SystemFont


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pipes in its file system")
def test_a_font_on_a_slow_disk_does_not_hold_up_drawing(tmp_path, monkeypatch):
    slow = tmp_path / "slow.ttf"
    os.mkfifo(slow)
    monkeypatch.setattr(pygame.font, "match_font", lambda _: str(slow))
    font = SystemFont()
    assert font.glyph("Ж", 8) is None
    with slow.open("wb"):
        assert font.glyph("Ж", 8) is None
        slow.unlink()
    font.wait()
    assert font.glyph("Ж", 8).any()
