"""The panel beside the box, while the cells are being placed."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.commands import table as cmd
from game.life.geometry import Point
from game.modes.challenge.contest import Goals, Placement, score_text
from game.modes.challenge.organism import Organism, famous_name
from game.modes.challenge.weighing import Weighing, same_score
from game.render.color import RGB, mix
from game.render.palette import Theme
from game.scenes.challenge.box import alone, draw_ghost_key
from game.scenes.challenge.panel import Column, draw_goals
from game.scenes.challenge.tries import draw_tries
from game.scenes.challenge.visit import Visit
from game.ui.canvas import Canvas
from game.ui.frames import draw_button
from game.ui.transitions import Perform

# A window with this many lines has room for larger parts.
ROOMY_LINES = 23
ALONE_TIP = "A cell marked ! is alone, and will die at once. Keep your cells close together."
FIXED_TIP = "The cells with a lock are fixed today. Alone they die out: put yours close to them."
IDLE_TIP = "The crossed cells made no difference. Drag them to where they count."
TWIN_TIP = "This cell could go in place of the crossed ones, but not with them."


class Sidebar:
    """For one frame. Each method draws the next part, from the top."""

    def __init__(self, canvas: Canvas, visit: Visit, placement: Placement) -> None:
        self.canvas, self.theme, self.visit, self.placement = canvas, canvas.theme, visit, placement
        self._roomy = canvas.metrics.body.height >= ROOMY_LINES * canvas.line
        self._column = Column(canvas, 16 + 4 * self._roomy, 6)

    def _part(self, lines: int) -> Rect:
        self._column.gap()
        return self._column.take(lines)

    def count(self) -> None:
        canvas, theme, placement = self.canvas, self.theme, self.placement
        canvas.label(placement.mode.summary(placement.position), self._column.take(2), theme.hot, "center", 2)
        if self._roomy:
            own, line = placement.contest.cells - len(placement.contest.fixed), self._column.take()
            for index in range(own):
                pip = Rect(0, 0, 3 * canvas.column // 2, 3 * canvas.column // 2)
                pip.center = line.centerx + (2 * index + 1 - own) * canvas.column, line.centery
                if index < placement.left:
                    canvas.fill(pip, theme.good)
                else:
                    canvas.outline(pip, theme.frame)

    def tip(self, weighing: Weighing | None, cursor: Point | None) -> None:
        words, color = _tip(self.theme, self.placement, weighing, cursor)
        self.canvas.paragraph(words, self._part(3), color, "center")

    def ghost_key(self) -> None:
        line = self._part(1)
        self.canvas.zone(line, partial(Perform, cmd.NEXT_GHOST))
        if self.visit.ghost:
            draw_ghost_key(self.canvas, line)
        else:
            words = f"{self.visit.context.key_for(cmd.NEXT_GHOST)} shows the next generation"
            self.canvas.label(words, line, self.theme.dim)

    def entry(self, typed: str, cursor: Point, blink: bool) -> None:
        canvas, theme, line = self.canvas, self.theme, self._part(1)
        if self.visit.context.using_pad:
            canvas.label("The cursor is at {} {}".format(*cursor), line, theme.dim)
            return
        prompt = canvas.label("Or type x y ", line, theme.dim)
        field = Rect(prompt.right, line.top, line.right - prompt.right, line.height)
        canvas.fill(field, theme.ground)
        if typed:
            canvas.label(f" {typed}{'_' if blink else ''}", field)
        else:
            canvas.label(" {} {}".format(*cursor), field, mix(theme.ground, theme.dim, 0.6))

    def medals(self, goals: Goals, best: int) -> None:
        draw_goals(self.canvas, goals, best, self._part(3 + self._roomy), self.theme.panel)

    def tries(self, recall: Callable[[Organism], None]) -> None:
        draw_tries(self.canvas, self._part(4 + self._roomy), self.visit, self.placement, recall)

    def go(self, marked: bool) -> None:
        canvas, theme = self.canvas, self.theme
        face = None if self.placement.left or marked else mix(theme.panel, theme.good, 0.5)
        button = self._part(2 + self._roomy).inflate(-8 * canvas.column, -self._roomy * canvas.line // 2)
        draw_button(canvas, button, "Go!", partial(Perform, cmd.LAUNCH), marked, face, size=2)


def _tip(
    theme: Theme, placement: Placement, weighing: Weighing | None, cursor: Point | None
) -> tuple[str, RGB]:
    """`weighing` is that of the last try, if it still says something about these cells."""
    verdict = placement.tries[placement.cells] if placement.cells == placement.tried else None
    if weighing and verdict and cursor and cursor in weighing.without:
        if same_score(weighing.without[cursor], verdict):
            return TWIN_TIP, theme.text
        without = score_text(weighing.without[cursor])
        return f"With this cell: {score_text(verdict)}\nWithout it: {without}", theme.text
    if weighing and weighing.idle:
        return IDLE_TIP, theme.text
    if not placement.left and (name := famous_name(placement.cells)):
        return f"A famous pattern:\n{name}", theme.accent
    if alone(placement.cells) - placement.contest.fixed:
        return ALONE_TIP, theme.bad
    if not placement.left:
        return "Drag a cell to move it, or let them live.", theme.text
    if placement.contest.fixed:
        return FIXED_TIP, theme.text
    return "Keep your cells close: scattered ones die in two generations.", theme.text
