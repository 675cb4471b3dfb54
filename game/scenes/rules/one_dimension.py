"""Life on a line: pick one of Wolfram's 256 rules and a first row."""

from pygame import Rect

from game.base.errors import InputError
from game.life.cells import NO_CELLS, Cells
from game.life.geometry import Box
from game.life.matrix import INFINITE
from game.life.matrix_notation import quoted
from game.life.pattern import Pattern
from game.life.rules.wolfram import RULE_COUNT, WolframRule
from game.life.saved_game import SavedGame
from game.scenes.rules.draft import DELAY, HISTORY_WIDTH, RING
from game.scenes.rules.preview import BoxMenu
from game.sim.soup import soup
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.dialogs import Ask
from game.ui.menu import Choice, Heading, Item, Row, cycled
from game.ui.scene import Push
from game.ui.transitions import Begin, Transition

CASES = 8
CASES_ROW = 4
CASES_HELP = "Three cells decide the one below them. Toggle it to change the rule."
LINE_HELP = "How long a row is. An odd rule would fill an endless one."
FAMOUS = {
    30: ("Chaos", "Order on the left, and on the right a disorder that passes for random."),
    90: ("Triangles", "One cell draws Sierpinski's triangle."),
    110: ("Computer", "Particles drift and collide. With the right row it can compute anything."),
    184: ("Traffic", "Cars move right when there is room. Try a random row, and watch the jams."),
    150: ("Lace", "A cell lives under an odd number of live cells."),
    54: ("Particles", "From a random row, walls wander through a regular weave."),
    22: ("Shells", "From a random row, the triangles of a sea shell."),
    45: ("Slanted chaos", "As wild as rule 30, but leaning over."),
    73: ("Chambers", "From a random row, walls shut patterns into rooms."),
}
ONE_CELL, RANDOM_ROW, DRAWN = "One cell", "Random row", "Draw it"
ENDLESS, LOOP = "Endless", f"{HISTORY_WIDTH}, in a ring"
LINES = {ENDLESS: INFINITE, LOOP: RING, f"{HISTORY_WIDTH}, dead ends": RING.wrapped(False)}


class OneDimension(BoxMenu):
    name = "one_dimension"
    enter_starts = True

    def __init__(self, context: Context) -> None:
        self.number, self.start, self.line, self.seed = 30, ONE_CELL, ENDLESS, context.new_seed()
        super().__init__(context, "One dimension", self._rows(), self._pattern())

    def _rows(self) -> list[Row]:
        return [
            Item("Play", self.play, "Each generation is one row, drawn below the one before.", "P"),
            Choice("Famous", self._fame, self._turn_famous, "The rules that are worth seeing first."),
            Choice("Rule", lambda: str(self.number), self._turn_number, "Any of the 256 rules."),
            Item("Type its number…", self.type_number, "From 0 to 255.", "T"),
            Item("The eight cases", self.toggle, CASES_HELP),
            Heading(),
            Heading(),
            Choice("Start", lambda: self.start, self._turn_start, "The first row."),
            Choice("Line", self._line, self._turn_line, LINE_HELP),
        ]

    def _fame(self) -> str:
        return FAMOUS[self.number][0] if self.number in FAMOUS else "-"

    def _line(self) -> str:
        return LOOP if self.line == ENDLESS and self.number % 2 else self.line

    def _pattern(self) -> Pattern:
        random_row = soup(Box.centered(HISTORY_WIDTH, 1), self.seed, 0.5)
        cells = {ONE_CELL: Cells.from_picture("*"), RANDOM_ROW: random_row, DRAWN: NO_CELLS}[self.start]
        return Pattern(cells, WolframRule(self.number), LINES[self._line()], name=f"Rule {self.number}")

    def _turn_famous(self, steps: int) -> None:
        self.number = cycled(list(FAMOUS), self.number, steps * (self.number in FAMOUS))

    def _turn_number(self, steps: int) -> None:
        self.number = (self.number + steps) % RULE_COUNT

    def _turn_start(self, steps: int) -> None:
        self.start = cycled((ONE_CELL, RANDOM_ROW, DRAWN), self.start, steps)

    def _turn_line(self, steps: int) -> None:
        self.line = cycled(list(LINES)[self.number % 2 :], self._line(), steps)

    def box_count(self) -> int:
        return CASES if self.menu.index == CASES_ROW else 0

    def toggle(self) -> None:
        self.number ^= 1 << (CASES - 1 - self.box)
        self.context.sound("toggle")

    def type_number(self) -> Transition:
        def answer(text: str) -> None:
            digits = text.lower().removeprefix("rule").removeprefix("w").strip()
            if not (digits.isdecimal() and int(digits) < RULE_COUNT):
                raise InputError(f'"{quoted(text)}" is not a whole number from 0 to {RULE_COUNT - 1}.')
            self.number = int(digits)
            self.menu.mark(0)

        return Push(Ask(self.context, "Rule number", answer, str(self.number), "From 0 to 255."))

    def play(self) -> Transition:
        game, self.seed = SavedGame(self._pattern(), delay=DELAY), self.context.new_seed()
        return Begin(game, edit=self.start == DRAWN, stay=True)

    def update(self, dt: float) -> Transition | None:
        self.preview.show(self._pattern())
        return super().update(dt)

    def captions(self) -> tuple[str, str]:
        return f"Rule {self.number}", FAMOUS[self.number][1] if self.number in FAMOUS else ""

    def draw_menu(self, canvas: Canvas, area: Rect) -> None:
        super().draw_menu(canvas, area)
        theme, side = canvas.theme, canvas.column
        for box, share in enumerate(self.boxes(canvas, area, CASES_ROW, CASES, rows=2)):
            case = CASES - 1 - box
            cells = {(x, 0): case >> (2 - x) & 1 for x in range(3)} | {(1, 1): self.number >> case & 1}
            whole = Rect(0, 0, 3 * side, 2 * side + 2 * canvas.scale)
            whole.center = share.center
            for (x, y), alive in cells.items():
                cell = Rect(whole.left + x * side, whole.top + y * (side + 2 * canvas.scale), side, side)
                canvas.plate(cell, (theme.good if y else theme.text) if alive else theme.ground, theme.frame)
            if (self.menu.index, self.box) == (CASES_ROW, box):
                canvas.outline(
                    whole.inflate(8 * canvas.scale, 10 * canvas.scale), theme.hot, 2 * canvas.scale
                )

    def state(self) -> dict[str, object]:
        return {"draft": f"W{self.number}"}
