"""The end of the player's own try: the verdict, the place in the table, and the initials."""

from collections.abc import Callable
from functools import partial
from string import ascii_uppercase, digits

from pygame import Rect

from game.base.errors import WorkError
from game.commands import table as cmd
from game.judge.verdict import Fate, Verdict
from game.modes.challenge.contest import advice
from game.modes.challenge.scores import INITIALS_LENGTH, ScoreBook, Standing, clean_initials
from game.scenes.challenge.panel import halves
from game.scenes.challenge.scores import ScoresScene
from game.scenes.challenge.watching import EndingScene, Run
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.frames import draw_button, draw_panel, text_line
from game.ui.hints import Hint, Hints
from game.ui.menu import Item, cycled
from game.ui.scene import Push, Scene
from game.ui.transitions import Bindings, Pop, Transition

DIAL = f"{ascii_uppercase}{digits}-. "


class InitialsScene(Scene):
    """Three initials, typed or dialed as on an arcade machine."""

    name = "challenge_initials"
    groups = ("initials",)
    see_through = True
    takes_text = True

    def __init__(self, context: Context, initials: str, on_signed: Callable[[str], None]) -> None:
        super().__init__(context)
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
        return self.context.blink

    def hints(self) -> Hints:
        moves = Hint(cmd.LETTER_UP, "Letter", "↑↓"), Hint(cmd.INITIAL_RIGHT, "Move", "←→")
        return (*moves, cmd.SIGN, cmd.BACK)

    def draw(self, canvas: Canvas) -> None:
        theme = canvas.theme
        panel = canvas.rect(32, 11, center=halves(canvas.metrics)[0].center)
        area = draw_panel(canvas, panel, "High score!")
        canvas.label("Type your initials", text_line(canvas, area, 0), theme.text, "center")
        for place, letter in enumerate(self.letters):
            slot = Rect(0, area.top + 5 * canvas.line // 2, 6 * canvas.column, 3 * canvas.line)
            slot.centerx = area.centerx + (place - 1) * 7 * canvas.column
            marked = place == self.place
            canvas.caret = slot if marked else canvas.caret
            canvas.plate(slot, theme.ground, theme.hot if marked and self.context.blink else theme.frame)
            canvas.label(letter, slot, theme.hot if marked else theme.text, "center", 3)
            canvas.zone(slot, partial(self.move, place - self.place))
            for arrow, top, steps in (("▲", slot.top - canvas.line, 1), ("▼", slot.bottom, -1)):
                knob = Rect(slot.left, top, slot.width, canvas.line)
                lit = canvas.zone(knob, partial(self.turn, steps, place)) or marked
                canvas.label(arrow, knob, theme.hot if lit else theme.dim, "center")
        draw_button(canvas, canvas.rect(10, 1.5, midbottom=area.midbottom), "OK", self.sign, marked=True)


class ResultScene(EndingScene):
    """The end of the player's own try. The score is filed before anything is asked."""

    name = "challenge_result"
    groups = ("contest", "trying", *EndingScene.groups)

    def __init__(self, run: Run, verdict: Verdict) -> None:
        super().__init__(run, verdict)
        self.book = ScoreBook(self.context.folders.home)
        self.standing: Standing | None = None

    def bindings(self) -> Bindings:
        return {**super().bindings(), cmd.RETRY: Pop, cmd.HIGH_SCORES: self.high_scores}

    def entered(self) -> Transition | None:
        super().entered()
        contest = self.run.contest
        try:
            self.standing = self.book.record(contest, self.run.organism, self.verdict, self.context.today)
        except WorkError as error:
            self.context.complain(f"The score was not kept. {error}")
        new = self.standing is not None and self.standing.new
        self.menu.rows = [
            Item("Retry", Pop, hot="R"),
            *([Item("Edit initials", self._ask_initials, hot="E")] if new else []),
            Item("Scores", self.high_scores, hot="S"),
            Item("New challenge", lambda: Pop(Pop()), hot="N"),
        ]
        # Any other score keeps the last initials, so that nothing stands between a try and the next.
        record = self.standing and new and (self.standing.rank == 1 or self.verdict.fate is Fate.GROWS)
        return self._ask_initials() if record and self.has_prize else None

    def _ask_initials(self) -> Transition:
        assert self.standing
        return Push(InitialsScene(self.context, self.standing.score.initials, self._sign))

    def _sign(self, initials: str) -> None:
        assert self.standing
        signed = self.book.sign(self.run.contest, self.standing.score, initials)
        self.standing = self.standing._replace(score=signed)

    def high_scores(self) -> Transition:
        return Push(ScoresScene(self.context, self.run.contest, self.standing and self.standing.score))

    @property
    def footnote(self) -> str:
        words = advice(self.run.contest, self.verdict)
        if self.standing is None or ((self.verdict.lifespan or 0) <= 2 and not self.has_prize):
            return words
        score, rank, new = self.standing
        if score.lifespan is None:
            return f"{'In' if new else 'Already in'} the trophy case for {score.initials}.\n{words}"
        return f"{'No.' if new else 'Already no.'} {rank} in the table: {score.initials}\n{words}"

    def hints(self) -> Hints:
        return (cmd.CHOOSE, cmd.RETRY, cmd.HIGH_SCORES, cmd.REMAINS, cmd.COPY_ORGANISM, cmd.BACK)
