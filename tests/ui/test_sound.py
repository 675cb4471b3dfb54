import numpy as np
import pytest

from game.ui.sound import RATE, TUNES, samples


@pytest.mark.parametrize("effect", TUNES)
def test_an_effect_starts_on_its_first_note(effect):
    hertz, milliseconds = TUNES[effect][0]
    spectrum = np.abs(np.fft.rfft(samples(effect)[: RATE * milliseconds // 1000], RATE))
    assert spectrum.argmax() == pytest.approx(hertz, rel=0.03)


def test_a_menu_sounds_until_it_is_muted(player, monkeypatch):
    played = []
    monkeypatch.setattr(player.context.system.speaker, "play", played.append)
    player.press("down", "m", "down", "up")
    assert played == ["move"]
