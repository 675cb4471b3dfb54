"""Effects in the manner of a PC speaker: square waves, one note at a time."""

import contextlib
import ctypes
import sys
import threading
from functools import cache
from queue import SimpleQueue
from time import monotonic
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from game.ui.sdl import sdl_library

RATE = 44_100
AUDIO_S16LSB = 0x8010
BUFFER_SAMPLES = 512
ALSA = "libasound.so.2"
Effect = Literal[
    "move", "choose", "toggle", "error", "medal", "verdict", "win", "lose", "star", "ding", "capture",
    "throw", "spray", "stamp", "erase", "entry", "fanfare", "grand_fanfare",
]  # fmt: skip

# Hertz and milliseconds. 0 Hz is a rest.
_CALL = ((523, 70), (0, 20), (523, 70), (0, 20), (523, 70), (0, 20), (784, 200), (659, 90), (784, 90))
TUNES: dict[Effect, tuple[tuple[int, int], ...]] = {
    "move": ((880, 14),),
    "choose": ((660, 30), (990, 45)),
    "toggle": ((1320, 18),),
    "error": ((196, 70), (0, 20), (147, 120)),
    "verdict": ((784, 70), (587, 70), (784, 140)),
    "medal": ((523, 80), (659, 80), (784, 80), (1047, 140), (0, 40), (784, 70), (1047, 260)),
    "win": ((523, 70), (659, 70), (784, 70), (659, 70), (784, 70), (1047, 220)),
    "lose": ((392, 110), (370, 110), (349, 110), (294, 260)),
    "star": ((1319, 45), (1760, 110)),
    "ding": ((1568, 40),),
    "capture": ((440, 25), (660, 25), (880, 40)),
    "throw": ((220, 20), (330, 20), (494, 20), (740, 20), (1109, 30)),
    "spray": ((2960, 6), (2217, 6), (3322, 6), (2489, 6)),
    "stamp": ((165, 30), (110, 60)),
    "erase": ((311, 12), (233, 16)),
    "entry": ((1047, 40), (1319, 40), (1568, 80)),
    "fanfare": (*_CALL, (1047, 380)),
    "grand_fanfare": (*_CALL, (1047, 160), (0, 30), (932, 110), (1047, 110), (1175, 110), (1568, 520)),
}
# A game goes on during these, and its own effects would cut them short.
UNBROKEN: tuple[Effect, ...] = ("fanfare", "grand_fanfare")
LOUDNESS = 2_200
# Each note fades in and out over this many samples, since a sudden edge clicks.
FADE = 90
# In seconds. An effect that had to wait longer for the device no longer belongs to its key.
LATEST_START = 0.25


class AudioSpec(ctypes.Structure):
    _fields_ = (
        ("freq", ctypes.c_int),
        ("format", ctypes.c_uint16),
        ("channels", ctypes.c_uint8),
        ("silence", ctypes.c_uint8),
        ("samples", ctypes.c_uint16),
        ("padding", ctypes.c_uint16),
        ("size", ctypes.c_uint32),
        ("callback", ctypes.c_void_p),
        ("userdata", ctypes.c_void_p),
    )


class SoundDevice:
    """Raises OSError if there is none. Any call may wait for seconds, so none is made by a frame."""

    def __init__(self) -> None:
        self._sdl = sdl_library()
        if sys.platform == "linux":
            # ALSA prints warnings unless it has a handler. This one ignores them, and needs no Python.
            with contextlib.suppress(OSError):
                ctypes.CDLL(ALSA).snd_lib_error_set_handler(self._sdl.SDL_GetTicks)
        # Not SDL_InitSubSystem: pygame would shut that down at exit, and so wait for the device.
        if self._sdl.SDL_AudioInit(None):
            raise OSError("There is no sound driver.")
        # With no changes allowed, SDL converts for a device that wants another format.
        wanted = AudioSpec(freq=RATE, format=AUDIO_S16LSB, channels=1, samples=BUFFER_SAMPLES)
        self._id = self._sdl.SDL_OpenAudioDevice(None, False, ctypes.byref(wanted), None, 0)
        if not self._id:
            raise OSError("There is no sound device.")
        self._sdl.SDL_PauseAudioDevice(self._id, False)

    def play(self, samples: bytes) -> None:
        """In place of whatever is playing."""
        self._sdl.SDL_ClearQueuedAudio(self._id)
        self._sdl.SDL_QueueAudio(self._id, samples, len(samples))


def samples(effect: Effect) -> NDArray[np.int16]:
    notes = []
    for hertz, milliseconds in TUNES[effect]:
        ticks = np.arange(RATE * milliseconds // 1000)
        square = np.sign(np.sin(2 * np.pi * hertz * ticks / RATE))
        notes.append(square * np.minimum(1, np.minimum(ticks, ticks[::-1]) / FADE))
    return np.asarray(np.concatenate(notes) * LOUDNESS, np.int16)


class Speaker:
    """Never waits: a thread opens the device at the first effect, and plays. With none, it is silent."""

    def __init__(self, silent: bool = False) -> None:
        self._silent = silent

    def play(self, effect: Effect) -> None:
        if not self._silent:
            _effects_to_play().put((effect, monotonic()))


@cache
def _effects_to_play() -> SimpleQueue[tuple[Effect, float]]:
    """Starts the thread. SDL's audio belongs to the whole process, so there must be only one."""
    effects: SimpleQueue[tuple[Effect, float]] = SimpleQueue()
    # A daemon, so that quitting never waits for the device.
    threading.Thread(target=_play_effects, args=(effects,), name="sound", daemon=True).start()
    return effects


def _play_effects(effects: SimpleQueue[tuple[Effect, float]]) -> None:
    try:
        device = SoundDevice()
    except OSError:
        device = None
    busy_until = 0.0
    while True:
        effect, asked_at = effects.get()
        if device and monotonic() - asked_at <= LATEST_START and asked_at >= busy_until:
            sound = samples(effect)
            device.play(sound.tobytes())
            if effect in UNBROKEN:
                busy_until = asked_at + len(sound) / RATE
