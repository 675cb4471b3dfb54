"""Draws a duelist's face in a mood, and what it says."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect

from game.board.sides import side_color
from game.life.cells import States
from game.modes.duel.opponents import Opponent
from game.modes.duel.rules import Side
from game.render.color import BLACK, RGB, WHITE, mix, standing_out
from game.scenes.duel.portraits import OPPONENTS, PEOPLE, SHADES, SIZE, Mood, Portrait
from game.ui.canvas import Canvas
from game.ui.font import columns, wrapped
from game.ui.sprites import shades_of, sprite

# Idle faces move this many times a second, and blink once in so many of those ticks.
TICKS_A_SECOND = 5
TICKS_A_BLINK = 19


def idle_tick(seconds: float, calm: bool) -> int:
    """Counts up while faces fidget. In calm mode it stays 0, and they hold still."""
    return 0 if calm else int(seconds * TICKS_A_SECOND)


def draw_face(canvas: Canvas, rect: Rect, who: Opponent | Side, mood: Mood, tick: int) -> None:
    """As large as it fits, standing on the bottom of the rectangle."""
    portrait, colors = _portrait(who), canvas.palette.colors()
    skin = side_color(canvas, who) if isinstance(who, Side) else colors[portrait.skin]
    # Each face is offset, so that they do not all blink together.
    if mood == "calm" and tick and (tick + portrait.mouth_row + portrait.skin) % TICKS_A_BLINK == 0:
        mood = "blinking"
    size = max(1, min(rect.size) // SIZE)
    picture = pygame.transform.scale_by(_picture(who, mood, skin, colors[portrait.trim]), size)
    hop = size if mood == "glad" and tick % 4 > 1 else 0
    canvas.surface.blit(picture, picture.get_rect(midbottom=rect.midbottom).move(0, size - hop))


def _portrait(who: Opponent | Side) -> Portrait:
    return PEOPLE[who] if isinstance(who, Side) else OPPONENTS[who.key]


@lru_cache(maxsize=64)
def _picture(who: Opponent | Side, mood: Mood, skin: RGB, trim: RGB) -> pygame.Surface:
    portrait = _portrait(who)
    half = shades_of(portrait.half, SHADES)
    head = np.hstack([half, half[:, ::-1]])
    eye, mouth = (shades_of(part.get(mood, part["calm"]), SHADES) for part in (portrait.eyes, portrait.mouth))
    x, y = portrait.eye
    _stamp(head, eye, x, y)
    # A thinker's eyes both look the same way.
    _stamp(head, eye if mood == "thinking" else eye[:, ::-1], SIZE - x - eye.shape[1], y)
    _stamp(head, mouth, (SIZE - mouth.shape[1]) // 2, portrait.mouth_row)
    # Black features must show on the darkest skin.
    skin, trim = standing_out(skin, BLACK, 5), standing_out(trim, BLACK, 5)
    shades = skin, mix(skin, WHITE, 0.5), mix(skin, BLACK, 0.4), trim, mix(trim, BLACK, 0.4)
    return sprite(_outlined(head), [*shades, mix(skin, WHITE, 0.9), mix(skin, BLACK, 0.9)])


def _outlined(head: States) -> States:
    """A pixel larger all round. Without the line, horns would vanish on a light palette."""
    padded = np.pad(head, 1)
    beside = np.any([np.roll(padded, step, axis) for step in (-1, 1) for axis in (0, 1)], axis=0)
    padded[beside & (padded == 0)] = SHADES.index("x")
    return padded


def _stamp(head: States, part: States, x: int, y: int) -> None:
    np.copyto(head[y : y + part.shape[0], x : x + part.shape[1]], part, where=part != 0)


def draw_speech(canvas: Canvas, room: Rect, words: str) -> None:
    """A balloon at the top of the room, with its tail pointing up. It is left out if it does not fit."""
    theme, scale = canvas.theme, canvas.scale
    lines = wrapped(words, room.width // canvas.column - 1)
    text = canvas.rect(max(map(columns, lines)), len(lines), midtop=room.midtop).move(0, 8 * scale)
    balloon = canvas.grown(text, 4)
    if not words or balloon.bottom > room.bottom:
        return
    canvas.fill(balloon.inflate(-2 * scale, 0), theme.text)
    canvas.fill(balloon.inflate(0, -2 * scale), theme.text)
    for step in range(4):
        tail = Rect(0, room.top + step * scale, (2 * step + 2) * scale, scale)
        canvas.fill(tail.move_to(centerx=room.centerx), theme.text)
    canvas.paragraph("\n".join(lines), text, theme.ground, "center")
