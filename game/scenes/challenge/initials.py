"""Asks for the initials of a high score."""

from collections.abc import Callable
from functools import partial
from string import ascii_uppercase, digits

from pygame import Rect

from game.base.errors import WorkError
from game.commands import table as cmd
from game.modes.challenge.scores import INITIALS_LENGTH, clean_initials
from game.scenes.challenge.panel import head_and_foot
from game.scenes.challenge.visit import Visit
from game.ui.canvas import Canvas
from game.ui.frames import draw_button, draw_panel
from game.ui.hints import Hint, Hints
from game.ui.menu import cycled
from game.ui.scene import Scene
from game.ui.transitions import Bindings, Pop, Transition

DIAL = f"{ascii_uppercase}{digits}-. "


class InitialsScene(Scene):
    """Three initials, typed or dialed as on an arcade machine."""

    name = "challenge_initials"
    groups = ("initials",)
    see_through = True
    takes_text = True

    def __init__(self, visit: Visit, initials: str, on_signed: Callable[[str], None]) -> None:
        super().__init__(visit.context)
        self.visit = visit
        self.letters = list(initials.ljust(INITIALS_LENGTH))
        self.on_signed = on_signed
        self.place = 0
        self._untouched = True

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            cmd.SIGN: self.sign,
            cmd.LETTER_UP: lambda: self.turn(1),
            cmd.LETTER_DOWN: lambda: self.turn(-1),
            cmd.INITIAL_LEFT: lambda: self.move(-1),
            cmd.INITIAL_RIGHT: lambda: self.move(1),
            cmd.ERASE_INITIAL: self.erase_initial,
        }

    def typed(self, text: str) -> None:
        for letter in clean_initials(text):
            if self._untouched:
                self.letters = [" "] * INITIALS_LENGTH
            self.letters[self.place] = letter
            self.move(1)

    def erase_initial(self) -> None:
        if self.letters[self.place] == " ":
            self.move(-1)
        self.letters[self.place], self._untouched = " ", False

    def turn(self, steps: int, place: int | None = None) -> None:
        self.move(0 if place is None else place - self.place)
        self.letters[self.place] = cycled(DIAL, self.letters[self.place], steps)

    def move(self, steps: int) -> None:
        self.place, self._untouched = min(max(self.place + steps, 0), INITIALS_LENGTH - 1), False
        self.context.sound("move")

    def sign(self) -> Transition:
        try:
            self.on_signed("".join(self.letters))
            self.context.sound("choose")
        except WorkError as error:
            self.context.complain(f"The initials were not kept. {error}")
        return Pop()

    def frame_key(self) -> object:
        return self.context.blink, self.visit.revision

    def hints(self) -> Hints:
        moves = Hint(cmd.LETTER_UP, "Letter", "↑↓"), Hint(cmd.INITIAL_RIGHT, "Move", "←→")
        return (*moves, cmd.SIGN, cmd.BACK)

    def draw(self, canvas: Canvas) -> None:
        """Over the menu of the verdict, so that the ash and the prize stay in sight."""
        theme = canvas.theme
        area = draw_panel(canvas, head_and_foot(canvas.metrics)[1], "High score! Your initials?")
        for place, letter in enumerate(self.letters):
            slot = canvas.rect(5, 2.5, midleft=(area.left + place * 6 * canvas.column, area.centery))
            marked = place == self.place
            canvas.caret = slot if marked else canvas.caret
            canvas.plate(slot, theme.ground, theme.hot if marked and self.context.blink else theme.frame)
            canvas.label(letter, slot, theme.hot if marked else theme.text, "center", 2)
            canvas.zone(slot, partial(self.move, place - self.place))
            for arrow, top, steps in (("▲", slot.top - canvas.line, 1), ("▼", slot.bottom, -1)):
                knob = Rect(slot.left, top, slot.width, canvas.line)
                lit = canvas.zone(knob, partial(self.turn, steps, place)) or marked
                canvas.label(arrow, knob, theme.hot if lit else theme.dim, "center")
        draw_button(canvas, canvas.rect(8, 2, midright=area.midright), "OK", self.sign, marked=True)
