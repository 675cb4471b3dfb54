"""What the mouse did."""

from typing import Literal, NamedTuple

from pygame import Rect

from game.life.geometry import Point

Button = Literal["left", "middle", "right"]


class Pointer(NamedTuple):
    kind: Literal["press", "move", "release", "wheel"]
    position: Point
    # The button pressed or released, or held during a move.
    button: Button | None = None
    shift: bool = False
    # Pixels moved, or notches of the wheel: y is positive away from the player.
    delta: Point = (0, 0)

    def clicks(self, rect: Rect) -> bool:
        """Whether it is a press of the left button in that rectangle."""
        return self.kind == "press" and self.button == "left" and rect.collidepoint(self.position)
