"""Three initials, typed or dialed as on an arcade machine."""

from collections.abc import Callable, Sequence
from functools import partial
from string import ascii_uppercase, digits

from pygame import Rect

from game.base.errors import WorkError
from game.modes.challenge.scores import INITIALS_LENGTH, clean_initials
from game.scenes.challenge.layout import halves
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.scene import Scene
from game.ui.transitions import Pop, Transition
from game.ui.widgets.frames import draw_button, draw_panel, text_line
from game.ui.widgets.hints import Hint
from game.ui.widgets.menu import cycled

DIAL = f"{ascii_uppercase}{digits}-. "


class InitialsScene(Scene):
    name = "challenge_initials"
    contexts: tuple[str, ...] = ("initials",)
    see_through = True
    takes_text = True

    def __init__(self, context: Context, initials: str, on_signed: Callable[[str], None]) -> None:
        super().__init__(context)
        self.letters = list(initials.ljust(INITIALS_LENGTH))
        self.on_signed = on_signed
        self.place = 0
        self._untouched = True

    def typed(self, text: str) -> Transition | None:
        for letter in clean_initials(text):
            if self._untouched:
                self.letters = [" "] * INITIALS_LENGTH
            self.letters[self.place] = letter
            self.move(1)
        return None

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
        return self.context.blink

    def hints(self) -> Sequence[str | Hint]:
        return (Hint("letter_up", "Letter", "↑↓"), Hint("initial_right", "Move", "←→"), "sign", "back")

    def draw(self, canvas: Canvas) -> None:
        theme = canvas.theme
        panel = Rect(0, 0, 32 * canvas.column, 11 * canvas.line)
        panel.center = halves(canvas.metrics)[0].center
        area = draw_panel(canvas, panel, "High score!")
        canvas.label("Type your initials", text_line(canvas, area, 0), theme.text, "center")
        for place, letter in enumerate(self.letters):
            slot = Rect(0, area.top + 5 * canvas.line // 2, 6 * canvas.column, 3 * canvas.line)
            slot.centerx = area.centerx + (place - 1) * 7 * canvas.column
            marked = place == self.place
            canvas.caret = slot if marked else canvas.caret
            canvas.fill(slot, theme.ground)
            canvas.outline(slot, theme.hot if marked and self.context.blink else theme.frame)
            canvas.label(letter, slot, theme.hot if marked else theme.text, "center", 3)
            canvas.zone(slot, partial(self.move, place - self.place))
            for arrow, top, steps in (("▲", slot.top - canvas.line, 1), ("▼", slot.bottom, -1)):
                knob = Rect(slot.left, top, slot.width, canvas.line)
                lit = canvas.zone(knob, partial(self.turn, steps, place)) or marked
                canvas.label(arrow, knob, theme.hot if lit else theme.dim, "center")
        button = Rect(0, 0, 10 * canvas.column, 3 * canvas.line // 2)
        button.midbottom = area.midbottom
        draw_button(canvas, button, "OK", self.sign, marked=True)
