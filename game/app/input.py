"""Turns window events into calls on the top scene."""

import pygame

from game.app.window import Window
from game.commands import table as cmd
from game.commands.command import Command, Group
from game.life.geometry import Point
from game.ui.canvas import Button, Canvas, Pointer
from game.ui.context import Context
from game.ui.keyboard import digit_of, is_typing, key_name
from game.ui.scene import Scene
from game.ui.transitions import Perform, Transition

BUTTONS: dict[int, Button] = {
    pygame.BUTTON_LEFT: "left",
    pygame.BUTTON_MIDDLE: "middle",
    pygame.BUTTON_RIGHT: "right",
}
MOUSE_EVENTS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEMOTION, pygame.MOUSEWHEEL)
STROKE_EVENTS = (pygame.KEYDOWN, pygame.KEYUP)
KEY_EVENTS = (*STROKE_EVENTS, pygame.TEXTINPUT, pygame.TEXTEDITING)


def groups_of(scene: Scene) -> tuple[Group, ...]:
    return (*scene.groups, "everywhere")


def is_shut_out(command: Command, key: str, scene: Scene) -> bool:
    """Whether a question keeps this key from its command: M lies beside N, and must not mute."""
    stray = command.group not in scene.groups and command is not cmd.HELP
    return scene.takes_answers and stray and len(key.removeprefix("shift+")) == 1


class Keys:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.shift = False
        self._held: int | None = None
        # If so, the text that the held key types is not for the scene that it opened.
        self._key_was_command = False

    def without_backlog(self, events: list[pygame.Event]) -> list[pygame.Event]:
        """Drops the repeats that piled up during a slow frame, which would run on after the key is up."""
        strokes = [(index, event) for index, event in enumerate(events) if event.type in STROKE_EVENTS]
        last = {event.key: index for index, event in strokes}
        stale, held = set(), self._held
        for index, event in strokes:
            if event.type == pygame.KEYDOWN and event.key == held and index < last[event.key]:
                stale.add(index)
            held = event.key if event.type == pygame.KEYDOWN else None if event.key == held else held
        return [event for index, event in enumerate(events) if index not in stale]

    def handle(self, event: pygame.Event, scene: Scene) -> Transition | None:
        if event.type == pygame.TEXTEDITING:
            # An input method may keep the release of the key that opened the field.
            self._key_was_command &= not event.text
            return None
        if event.type == pygame.TEXTINPUT:
            return scene.typed(event.text) if scene.takes_text and not self._key_was_command else None
        self.shift = bool(event.mod & pygame.KMOD_SHIFT)
        if event.type == pygame.KEYUP:
            self.context.held.pop(event.key, None)
            if event.key == self._held:
                self._held, self._key_was_command = None, False
            return None
        repeated, self._held = event.key == self._held, event.key
        self._key_was_command &= repeated
        name = key_name(event)
        if name is None or not self._command(name, scene):
            name = digit_of(event) or name
        if name is None or (scene.takes_text and is_typing(name, event)):
            return None
        self._key_was_command = True
        if scene.takes_keys and name != "escape":
            return None if repeated else scene.unbound_key(name)
        command = self._command(name, scene)
        if command and not is_shut_out(command, name, scene):
            self.context.held[event.key] = command
            return Perform(command) if command.repeats or not repeated else None
        return None if repeated else scene.unbound_key(name.removeprefix("shift+"))

    def _command(self, name: str, scene: Scene) -> Command | None:
        """A key that has no command with Shift does what it does without."""
        keymap, groups = self.context.keymap, groups_of(scene)
        return keymap.command(name, groups) or keymap.command(name.replace("shift+", ""), groups)


class Mouse:
    def __init__(self, context: Context, window: Window) -> None:
        self._context, self._window = context, window
        self.position: Point | None = None
        self._held: Button | None = None

    def handle(self, event: pygame.Event, scene: Scene, canvas: Canvas, shift: bool) -> Transition | None:
        if event.type == pygame.MOUSEWHEEL:
            position = self.position or canvas.metrics.window.center
            return scene.pointer(Pointer("wheel", position, None, shift, (event.x, event.y)))
        position = self._window.pixel_at(event.pos)
        before, self.position = self.position or position, position
        zone = canvas.zone_at(position)
        if event.type == pygame.MOUSEMOTION:
            if zone and zone.hover and not self._held:
                zone.hover()
            delta = position[0] - before[0], position[1] - before[1]
            return scene.pointer(Pointer("move", position, self._held, shift, delta))
        button = BUTTONS.get(event.button)
        if event.type == pygame.MOUSEBUTTONUP:
            self._context.held.pop("mouse", None)
            if button is None or button != self._held:
                return None
            self._held = None
            return scene.pointer(Pointer("release", position, button, shift))
        if zone and button == "left":
            if isinstance(clicked := zone.click(), Perform):
                self._context.held["mouse"] = clicked.command
            return clicked
        self._held = button or self._held
        return scene.pointer(Pointer("press", position, button, shift)) if button else None
