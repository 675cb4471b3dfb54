"""Gamepads, plugged in at any time: their events become presses of named buttons."""

import contextlib
import ctypes
import sys
import threading
from functools import cache

import pygame

from game.ui.context import Context
from game.ui.sdl import sdl_library

# Has the pad's `instance_id`, and whether SDL has a map of it as `mapped`.
PAD_OPENED = pygame.event.custom_type()
SDL_INIT_JOYSTICK, SDL_INIT_GAMECONTROLLER = 0x200, 0x2000
# Milliseconds between two looks, with a pad and without.
READ_EVERY, SEARCH_EVERY = 8, 250
PM_REMOVE = 1
BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "A",
    pygame.CONTROLLER_BUTTON_B: "B",
    pygame.CONTROLLER_BUTTON_X: "X",
    pygame.CONTROLLER_BUTTON_Y: "Y",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "LB",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "RB",
    pygame.CONTROLLER_BUTTON_BACK: "Select",
    pygame.CONTROLLER_BUTTON_START: "Start",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "↑",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "↓",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "←",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "→",
}
# The buttons that an axis stands for at its low and its high end.
AXES = {
    pygame.CONTROLLER_AXIS_LEFTX: ("←", "→"),
    pygame.CONTROLLER_AXIS_LEFTY: ("↑", "↓"),
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: ("", "LT"),
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: ("", "RT"),
}
FULL_TILT = 32_767
# A stick presses further out than it lets go, so that one at the threshold does not chatter.
PRESS_TILT, RELEASE_TILT = 0.6, 0.4
# The usual order, for a pad that SDL has no map of.
PLAIN_BUTTONS = dict(enumerate(("A", "B", "X", "Y", "LB", "RB", "Select", "Start", "Select", "Start")))
REPEAT_AFTER, REPEAT_EVERY = 0.35, 0.06

MAPPED_EVENTS = (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP, pygame.CONTROLLERAXISMOTION)
PLAIN_EVENTS = (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP, pygame.JOYAXISMOTION, pygame.JOYHATMOTION)
PAD_EVENTS = (*MAPPED_EVENTS, *PLAIN_EVENTS, PAD_OPENED, pygame.JOYDEVICEREMOVED)


class PadWatcher:
    """Finds, opens and reads gamepads on a thread of its own, since Windows can take seconds to list them."""

    def __init__(self) -> None:
        self._sdl = sdl_library()
        self._seen: set[int] = set()

    def start(self) -> None:
        self._sdl.SDL_SetHint(b"SDL_AUTO_UPDATE_JOYSTICKS", b"0")
        # To read one of these, pygame would wait until SDL has opened the pad.
        pygame.event.set_blocked([pygame.JOYDEVICEADDED, pygame.CONTROLLERDEVICEADDED])
        threading.Thread(target=self._watch, name="gamepads", daemon=True).start()

    def _watch(self) -> None:
        # SDL counts these. At exit pygame undoes only one, so it never waits for the devices to close.
        if any(self._sdl.SDL_InitSubSystem(part) for part in (SDL_INIT_JOYSTICK, SDL_INIT_GAMECONTROLLER)):
            return  # A system with no joystick support still has its keyboard.
        while threading.main_thread().is_alive():
            _deliver_messages()
            self._sdl.SDL_JoystickUpdate()
            count = self._sdl.SDL_NumJoysticks()
            for index in range(count):
                self._open_if_new(index)
            self._sdl.SDL_Delay(READ_EVERY if count else SEARCH_EVERY)

    def _open_if_new(self, index: int) -> None:
        """SDL sends a pad's events only while it is open."""
        instance_id = self._sdl.SDL_JoystickGetDeviceInstanceID(index)
        if instance_id in self._seen:
            return
        self._seen.add(instance_id)
        mapped = bool(self._sdl.SDL_IsGameController(index))
        open_pad = self._sdl.SDL_GameControllerOpen if mapped else self._sdl.SDL_JoystickOpen
        open_pad.restype = ctypes.c_void_p
        if open_pad(index):
            # The window may have closed in the meantime.
            with contextlib.suppress(pygame.error):
                pygame.event.post(pygame.Event(PAD_OPENED, instance_id=instance_id, mapped=mapped))


def _deliver_messages() -> None:
    """On Windows, SDL hears of pads through hidden windows, which belong to this thread."""
    if sys.platform == "win32":
        from ctypes.wintypes import MSG

        message = ctypes.byref(MSG())
        while ctypes.windll.user32.PeekMessageW(message, None, 0, 0, PM_REMOVE):
            ctypes.windll.user32.DispatchMessageW(message)


@cache
def look_for_gamepads() -> None:
    """From now on every pad is announced, also those that are plugged in already."""
    PadWatcher().start()


class Gamepads:
    def __init__(self, context: Context) -> None:
        self.context = context
        # The pads that SDL has a map of.
        self._mapped: set[int] = set()
        # What each control holds down, and when that next repeats.
        self._held: dict[tuple[str, int], tuple[str, float]] = {}

    def pressed(self, event: pygame.Event) -> list[str]:
        """The buttons that this event has pressed."""
        if event.type == PAD_OPENED:
            if event.mapped:
                self._mapped.add(event.instance_id)
            self.context.notify("Gamepad: A chooses, B goes back, Start lists every command")
        elif event.type == pygame.JOYDEVICEREMOVED:
            self._mapped.discard(event.instance_id)
            self._held.clear()
            self.context.using_pad = False
        # A pad that SDL has a map of sends each event in both forms.
        elif event.type in MAPPED_EVENTS or event.instance_id not in self._mapped:
            return [button for control, button in self._positions(event) if self._hold(control, button)]
        return []

    def _positions(self, event: pygame.Event) -> list[tuple[tuple[str, int], str]]:
        """Each control that the event speaks of, and the button that it now holds down, if any."""
        mapped = event.type in MAPPED_EVENTS
        if event.type == pygame.JOYHATMOTION:
            x, y = event.value
            return [(("hat", 0), ("←", "", "→")[x + 1]), (("hat", 1), ("↓", "", "↑")[y + 1])]
        if event.type in (pygame.CONTROLLERAXISMOTION, pygame.JOYAXISMOTION):
            control, tilt = ("axis", event.axis), event.value / (FULL_TILT if mapped else 1)
            ends = AXES.get(event.axis) if mapped or event.axis < 2 else None
            tilted = abs(tilt) > (RELEASE_TILT if control in self._held else PRESS_TILT)
            return [(control, ends[tilt > 0] if ends and tilted else "")]
        down = event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.JOYBUTTONDOWN)
        names = BUTTONS if mapped else PLAIN_BUTTONS
        return [(("button", event.button), names.get(event.button, "") if down else "")]

    def _hold(self, control: tuple[str, int], button: str) -> bool:
        """Whether that is a new press."""
        if not button:
            self._held.pop(control, None)
        elif self._held.get(control, ("", 0))[0] != button:
            self._held[control] = button, self.context.clock + REPEAT_AFTER
            return True
        return False

    def repeated(self) -> list[str]:
        """The held buttons whose turn it is to repeat."""
        now = self.context.clock
        due = {control: button for control, (button, when) in self._held.items() if when <= now}
        self._held |= {control: (button, now + REPEAT_EVERY) for control, button in due.items()}
        return list(due.values())
