"""The high-score tables, with each organism to watch again or copy."""

from functools import partial

from pygame import Rect

from game.board.cells import draw_thumbnail
from game.commands import table as cmd
from game.life.cells import Cells
from game.modes.challenge.contest import Contest, earned
from game.modes.challenge.daily import all_contests
from game.modes.challenge.organism import famous_name
from game.modes.challenge.scores import MOST_TROPHIES, TABLE_LENGTH, Score, ScoreBook
from game.scenes.challenge.panel import Column, draw_medal, halves
from game.scenes.challenge.watching import EndingScene, Run, WatchingScene, copy_as_rle
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.frames import draw_button, draw_page, text_line
from game.ui.hints import MOVE_IN_MENU, Hint, Hints
from game.ui.menu import Item, Menu, MenuScene
from game.ui.scene import Push
from game.ui.transitions import Bindings, Perform, Transition


class ScoresScene(MenuScene):
    name = "challenge_scores"
    groups = ("organism", "menu")
    see_through = False

    def __init__(self, context: Context, contest: Contest, marked: Score | None = None) -> None:
        super().__init__(context, "", [])
        self._open(contest)
        self.menu.mark(self.scores.index(marked) if marked in self.scores else 0)

    def bindings(self) -> Bindings:
        return {**super().bindings(), cmd.COPY_ORGANISM: self.copy_organism}

    def _open(self, contest: Contest) -> None:
        table = ScoreBook(self.context.folders.home).table(contest)
        self.contest, self.trophies = contest, len(table.trophies)
        self.scores = [*table.trophies, *table.scores]
        self.menu = Menu([Item(score.initials, partial(self._watch, score)) for score in self.scores])
        if table.notice:
            self.context.complain(table.notice)

    def turn(self, steps: int) -> None:
        contests = all_contests(self.context.today)
        place = contests.index(self.contest) if self.contest in contests else -1
        self.context.sound("move")
        self._open(contests[(place + steps) % len(contests)])

    def _watch(self, score: Score) -> Transition:
        return Push(WatchingScene(Run(self.context, self.contest, score.organism), EndingScene))

    def copy_organism(self) -> None:
        if self.scores:
            copy_as_rle(self.context, self.scores[self.menu.index].organism)

    def hints(self) -> Hints:
        chosen = (MOVE_IN_MENU, Hint(cmd.CHOOSE, "Watch"), cmd.COPY_ORGANISM) if self.scores else ()
        return (Hint(cmd.RIGHT, "Other tables", "←→"), *chosen, cmd.BACK)

    def state(self) -> dict[str, object]:
        return {"scores": [[score.initials, score.lifespan] for score in self.scores]}

    def draw(self, canvas: Canvas) -> None:
        draw_page(canvas, "The Challenge: high scores")
        board, panel = halves(canvas.metrics)
        area, theme = board.inflate(-2 * canvas.column, -canvas.line // 2), canvas.theme
        heading = text_line(canvas, area, 0, 2)
        canvas.label(self.contest.title, heading, theme.hot, "center", 2)
        for arrow, left, steps in (("◄", heading.left, -1), ("►", heading.right - 5 * canvas.column, 1)):
            knob = Rect(left, heading.top, 5 * canvas.column, heading.height).inflate(0, -canvas.line // 2)
            draw_button(canvas, knob, arrow, partial(self.turn, steps))
        rows, top = self.trophies + TABLE_LENGTH, heading.bottom + canvas.line // 2
        pitch = (area.bottom - top) // max(rows, TABLE_LENGTH + MOST_TROPHIES - 2)
        for index in range(rows):
            self._draw_row(canvas, Rect(area.left, top + index * pitch, area.width, pitch), index)
        self._draw_panel(canvas, panel)

    def _draw_row(self, canvas: Canvas, rect: Rect, index: int) -> None:
        theme, column = canvas.theme, canvas.column
        rank = f"{index - self.trophies + 1:3}." if index >= self.trophies else "    "
        if index >= len(self.scores):
            canvas.label(f"{rank} ---", rect, theme.dim)
            return
        score, marked = self.scores[index], index == self.menu.index
        ground = theme.chosen if marked else theme.ground
        canvas.zone(rect, partial(self.click_row, index, 1), partial(self.menu.mark, index))
        canvas.fill(rect, ground)
        lifespan = "∞" if score.lifespan is None else f"{score.lifespan:,}"
        color = theme.chosen_text if marked else theme.text
        words = canvas.label(f"{rank} {score.initials:3} {lifespan:>7}", rect, color)
        medal = earned(self.contest.goals, score.lifespan or 0)
        badge = Rect(words.right + column, rect.centery - canvas.line // 2, 2 * column, canvas.line)
        if medal or score.lifespan is None:
            draw_medal(canvas, medal, badge, ground)
        if name := famous_name(score.organism):
            room = Rect(badge.right + column, rect.top, rect.right - badge.right - column, rect.height)
            canvas.label(f"★ {name}", room, theme.chosen_text if marked else theme.accent)

    def _draw_panel(self, canvas: Canvas, panel: Rect) -> None:
        column, theme = Column(canvas, 15, 2), canvas.theme
        if not self.scores:
            canvas.label("No scores yet. Be the first!", panel, theme.text, "center")
            return
        score = self.scores[self.menu.index]
        draw_thumbnail(canvas, Cells.from_points(score.organism), column.take(10))
        column.gap()
        canvas.label(f"{score.initials} on {score.day.isoformat()}", column.take(), theme.text, "center")
        name = famous_name(score.organism)
        canvas.paragraph(f"★ Famous: {name}" if name else "", column.take(2), theme.accent, "center")
        column.gap()
        button = column.take(2).inflate(0, -canvas.line // 2)
        button.width = (button.width - canvas.column) // 2
        draw_button(canvas, button, "Watch", self.choose, marked=True)
        button.left = button.right + canvas.column
        draw_button(canvas, button, "Copy as RLE", lambda: Perform(cmd.COPY_ORGANISM))
