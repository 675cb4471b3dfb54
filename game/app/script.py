"""Reads a replay script, and says which events each line stands for."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame

from game.base.errors import InputError
from game.base.text import safe_line
from game.life.geometry import Point
from game.ui.keyboard import key_events

FARTHEST_PIXEL = 16_384


class Line(NamedTuple):
    """Events to post, or else a verb for the replay itself with its text or numbers."""

    number: int
    verb: str
    events: tuple[pygame.Event, ...] = ()
    text: str = ""
    numbers: tuple[int, ...] = ()


def button_event(position: Point, button: int, down: bool) -> pygame.Event:
    return pygame.Event(pygame.MOUSEBUTTONDOWN if down else pygame.MOUSEBUTTONUP, pos=position, button=button)


def move_events(x: int, y: int) -> list[pygame.Event]:
    return [pygame.Event(pygame.MOUSEMOTION, pos=(x, y))]


def drag_events(x1: int, y1: int, x2: int, y2: int, button: int = pygame.BUTTON_LEFT) -> list[pygame.Event]:
    """The fastest drag there is: one motion from end to end."""
    way = move_events(x2, y2) if (x1, y1) != (x2, y2) else []
    press, release = button_event((x1, y1), button, True), button_event((x2, y2), button, False)
    return [*move_events(x1, y1), press, *way, release]


def shifted(events: list[pygame.Event]) -> list[pygame.Event]:
    shift = {"key": pygame.K_LSHIFT, "unicode": "", "scancode": pygame.KSCAN_LSHIFT}
    down = pygame.Event(pygame.KEYDOWN, {**shift, "mod": pygame.KMOD_LSHIFT})
    return [down, *events, pygame.Event(pygame.KEYUP, {**shift, "mod": 0})]


def wheel_events(x: int, y: int, notches: int) -> list[pygame.Event]:
    return [*move_events(x, y), pygame.Event(pygame.MOUSEWHEEL, x=0, y=notches)]


def typing_events(text: str) -> list[pygame.Event]:
    return [event for character in text for event in key_events("space" if character == " " else character)]


# Each verb with the names of its numbers, and the events that they make.
MOUSE_VERBS: dict[str, tuple[str, Callable[..., list[pygame.Event]]]] = {
    "click": ("X Y", lambda x, y: drag_events(x, y, x, y)),
    "rightclick": ("X Y", lambda x, y: drag_events(x, y, x, y, pygame.BUTTON_RIGHT)),
    "move": ("X Y", move_events),
    "drag": ("X1 Y1 X2 Y2", drag_events),
    "rightdrag": ("X1 Y1 X2 Y2", partial(drag_events, button=pygame.BUTTON_RIGHT)),
    "shiftdrag": ("X1 Y1 X2 Y2", lambda *ends: shifted(drag_events(*ends))),
    "wheel": ("X Y NOTCHES", wheel_events),
}
TEXT_VERBS: dict[str, Callable[[str], list[pygame.Event]]] = {
    "key": lambda names: [event for name in names.split() for event in key_events(name)],
    "type": typing_events,
    "drop": lambda path: [pygame.Event(pygame.DROPFILE, file=path)],
    "shot": lambda path: [],
}
NUMBER_VERBS = {"frames": "N", "resize": "WIDTH HEIGHT", "state": "", "remember": ""}


def parse_script(text: str, source: str) -> list[Line]:
    """All of it is checked before any of it runs."""
    lines = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        words = line.split(None, 1)
        if words and not words[0].startswith("#"):
            try:
                lines.append(_parse_line(number, words[0].lower(), "".join(words[1:]).strip()))
            except InputError as error:
                raise InputError(f"{source}, line {number}: {safe_line(str(error), 300)}") from error
    return lines


def _parse_line(number: int, verb: str, rest: str) -> Line:
    if verb != "type":
        rest = f" {rest}".partition(" # ")[0].strip()
    if verb in TEXT_VERBS:
        if not rest:
            raise InputError(f'"{verb}" needs something after it.')
        return Line(number, verb, tuple(TEXT_VERBS[verb](rest)), rest)
    if verb in MOUSE_VERBS:
        names, events = MOUSE_VERBS[verb]
        return Line(number, verb, tuple(events(*_numbers(verb, names, rest))))
    if verb in NUMBER_VERBS:
        return Line(number, verb, numbers=_numbers(verb, NUMBER_VERBS[verb], rest))
    known = ", ".join([*TEXT_VERBS, *MOUSE_VERBS, *NUMBER_VERBS])
    raise InputError(f'"{verb[:40]}" is not one of {known}.')


def _numbers(verb: str, names: str, rest: str) -> tuple[int, ...]:
    right, wrong = f"{verb} {names}".strip(), f"{verb} {rest}".strip()
    usage = InputError(f'Write it as "{right}", not "{wrong}".')
    try:
        numbers = tuple(map(int, rest.replace(",", " ").split()))
    except ValueError:
        raise usage from None
    if len(numbers) != len(names.split()) or (verb in NUMBER_VERBS and any(number < 0 for number in numbers)):
        raise usage
    if verb != "frames" and any(abs(number) > FARTHEST_PIXEL for number in numbers):
        raise InputError(f'The numbers of "{verb}" go up to {FARTHEST_PIXEL:,}.')
    return numbers
