"""Films the README's GIF. Run it from the top folder, with PYTHONPATH=. and the dev environment's Python."""

import os
import tempfile
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")

import pygame
from PIL import Image

from game.app.replay import FRAME, replay_app
from game.app.script import TEXT_VERBS, button_event, move_events
from game.engines.options import DEFAULT_OPTIONS
from game.life.geometry import Point

FOLDER = Path("docs/pictures")
SIZE = 720, 480
# The Sandbox plays a generation in three frames.
FRAMES_A_PICTURE = 3


class Film:
    def __init__(self) -> None:
        self.app = replay_app(DEFAULT_OPTIONS)
        self.app.window.resize(SIZE)
        # They would make the file much larger.
        self.app.context.change_settings(scan_lines=False)
        self.pictures: list[Image.Image] = []
        self.mouse = SIZE[0] // 2, SIZE[1] // 2

    def press(self, keys: str) -> None:
        self.app.frame(TEXT_VERBS["key"](keys), 0)

    def button(self, down: bool) -> None:
        self.app.frame([button_event(self.mouse, pygame.BUTTON_LEFT, down)], 0)

    def run(self, pictures: int, mouse_to: Point | None = None) -> None:
        start, end = pygame.Vector2(self.mouse), mouse_to or self.mouse
        for picture in range(1, pictures + 1):
            x, y = start.lerp(end, picture / pictures)
            self.mouse = round(x), round(y)
            self.app.frame(move_events(*self.mouse), 0)
            for _ in range(FRAMES_A_PICTURE):
                self.app.frame((), FRAME)
            self.app.draw()
            self.pictures.append(
                Image.frombytes("RGB", SIZE, pygame.image.tobytes(self.app.window.surface, "RGB"))
            )

    def drag(self, start: Point, end: Point, pictures: int) -> None:
        self.run(8, start)
        self.button(down=True)
        self.run(pictures, end)
        self.run(3)
        self.button(down=False)

    def save(self, name: str) -> None:
        """One palette for all, so that a picture holds only what has changed."""
        colors = self.pictures[len(self.pictures) * 3 // 4].quantize(96, Image.Quantize.FASTOCTREE)
        first, *rest = (
            picture.quantize(palette=colors, dither=Image.Dither.NONE) for picture in self.pictures
        )
        first.save(FOLDER / name, append_images=rest, duration=1000 * FRAME * FRAMES_A_PICTURE, loop=0)


def sandbox() -> None:
    film = Film()
    film.press("s")
    film.run(30)
    film.pictures.clear()
    film.drag((400, 250), (470, 180), 10)
    film.run(10)
    film.drag((430, 170), (570, 170), 8)
    film.run(14)
    film.press("2")
    film.drag((280, 330), (560, 300), 14)
    film.run(50, (660, 330))
    film.save("sandbox.gif")
    film.app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["VGALIFE_HOME"] = home
        sandbox()
