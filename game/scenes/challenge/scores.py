"""The high-score tables, with each organism to watch again or copy."""

from functools import partial

from pygame import Rect

from game.board.cells import draw_thumbnail
from game.commands import table as cmd
from game.life.cells import Cells
from game.modes.challenge.contest import Contest
from game.modes.challenge.organism import body_of, famous_name
from game.modes.challenge.scores import MOST_TROPHIES, TABLE_LENGTH, Score
from game.scenes.challenge.box import draw_portrait
from game.scenes.challenge.ending import EndingScene, copy_as_rle
from game.scenes.challenge.panel import Column, draw_badges, draw_goals, draw_medal, halves
from game.scenes.challenge.run import Run
from game.scenes.challenge.visit import Visit
from game.scenes.challenge.watching import WatchingScene
from game.ui.canvas import Canvas
from game.ui.frames import draw_button, draw_page, slots, text_line
from game.ui.hints import MOVE_IN_MENU, Hint, Hints
from game.ui.menu import Item, Menu, MenuScene, cycled
from game.ui.scene import Push
from game.ui.stars import draw_star
from game.ui.transitions import Bindings, Perform, Transition


class ScoresScene(MenuScene):
    name = "challenge_scores"
    groups = ("organism", "menu")
    see_through = False

    def __init__(self, visit: Visit, contest: Contest, marked: Score | None = None) -> None:
        super().__init__(visit.context, "", [])
        self.visit = visit
        self._open(contest)
        self.menu.mark(self.scores.index(marked) if marked in self.scores else 0)

    def bindings(self) -> Bindings:
        return {**super().bindings(), cmd.COPY_ORGANISM: self.copy_organism}

    def _open(self, contest: Contest) -> None:
        table = self.visit.book.table(contest)
        self.contest, self.trophies = contest, len(table.trophies)
        self.best = table.best or 0
        self.scores = [*table.trophies, *table.scores]
        self.menu = Menu([Item(score.initials, partial(self._watch, score)) for score in self.scores])
        if table.notice:
            self.context.complain(table.notice)

    def turn(self, steps: int) -> None:
        self.context.sound("move")
        self._open(cycled(self.visit.contests, self.contest, steps))

    def _watch(self, score: Score) -> Transition:
        return Push(WatchingScene(Run(self.visit, self.contest, score.organism, self.best), EndingScene))

    def copy_organism(self) -> None:
        if self.scores:
            copy_as_rle(self.context, self.scores[self.menu.index].organism)

    def frame_key(self) -> object:
        return self.visit.revision

    def hints(self) -> Hints:
        chosen = (MOVE_IN_MENU, Hint(cmd.CHOOSE, "Watch"), cmd.COPY_ORGANISM) if self.scores else ()
        return (Hint(cmd.RIGHT, "Other tables", "←→"), *chosen, cmd.BACK)

    def state(self) -> dict[str, object]:
        return {
            "scores": [[score.initials, score.lifespan] for score in self.scores],
            "stars": [self.visit.has_star(self.contest, score.organism) for score in self.scores],
        }

    def draw(self, canvas: Canvas) -> None:
        par = self.visit.par(self.contest)
        draw_page(canvas, "The Challenge: high scores", f"Par {par:,}" if par else "")
        # The panel first, so that the marked score is the first to be weighed.
        self._draw_panel(canvas)
        board = halves(canvas.metrics)[0]
        area, theme = board.inflate(-2 * canvas.column, -canvas.line // 2), canvas.theme
        heading = text_line(canvas, area, 0, 2)
        canvas.label(self.contest.title, heading, theme.hot, "center", 2)
        for arrow, left, steps in (("◄", heading.left, -1), ("►", heading.right - 5 * canvas.column, 1)):
            knob = Rect(left, heading.top, 5 * canvas.column, heading.height).inflate(0, -canvas.line // 2)
            draw_button(canvas, knob, arrow, partial(self.turn, steps))
        top = heading.bottom + canvas.line // 2
        table = Rect(area.left, top, area.width, area.bottom - top)
        if not self.scores:
            self._draw_invitation(canvas, table)
            return
        rows = slots(table, 1, max(self.trophies + TABLE_LENGTH, TABLE_LENGTH + MOST_TROPHIES - 2))
        for index in range(len(self.scores)):
            self._draw_row(canvas, rows[index], index)
        if spare := self.trophies + TABLE_LENGTH - len(self.scores):
            canvas.label(f"Room for {spare} more", rows[len(self.scores)], theme.dim, "center")

    def _draw_invitation(self, canvas: Canvas, table: Rect) -> None:
        theme, goals = canvas.theme, self.visit.goals(self.contest)
        block = table.move_to(height=9 * canvas.line, centery=table.centery - canvas.line)
        canvas.label("No scores yet", text_line(canvas, block, 0, 2), theme.text, "center", 2)
        words = "Be the first! These are there to be won:" if goals else "Be the first!"
        canvas.label(words, text_line(canvas, block, 2, 2), theme.accent, "center")
        medals = canvas.rect(50, 4, midbottom=block.midbottom).clip(block)
        draw_goals(canvas, goals, 0, medals, theme.ground)

    def _draw_row(self, canvas: Canvas, rect: Rect, index: int) -> None:
        theme, column = canvas.theme, canvas.column
        rank = f"{index - self.trophies + 1:3}." if index >= self.trophies else "    "
        score, marked = self.scores[index], index == self.menu.index
        ground = theme.chosen if marked else theme.ground
        canvas.zone(rect, partial(self.click_row, index, 1), partial(self.menu.mark, index))
        canvas.fill(rect, ground)
        lifespan = "∞" if score.lifespan is None else f"{score.lifespan:,}"
        color = theme.chosen_text if marked else theme.text
        words = canvas.label(f"{rank} {score.initials:3} {lifespan:>7}", rect, color)
        badges = canvas.rect(7, 1, midleft=(words.right + column, rect.centery))
        awards = self.visit.awards(self.contest, score.lifespan)
        star = self.visit.has_star(self.contest, score.organism)
        draw_badges(canvas, awards, star, theme.ground, midleft=badges.midleft)
        picture = canvas.grown(rect.move_to(width=rect.height, right=rect.right), -1)
        draw_thumbnail(canvas, Cells.from_points(body_of(score.organism)), picture)
        room = Rect(badges.right, rect.top, picture.left - badges.right, rect.height)
        canvas.label(famous_name(score.organism) or "", room, theme.chosen_text if marked else theme.accent)

    def _draw_panel(self, canvas: Canvas) -> None:
        column, theme = Column(canvas, 16, 3), canvas.theme
        if not self.scores:
            _draw_key(canvas, column)
            return
        score = self.scores[self.menu.index]
        weighing = self.visit.weighing(self.contest, score.organism)
        idle = weighing.idle if weighing else frozenset()
        draw_portrait(canvas, column.take(9), score.organism, self.contest.fixed, idle)
        column.gap()
        canvas.label(f"{score.initials} on {score.day.isoformat()}", column.take(), theme.text, "center")
        name = famous_name(score.organism)
        canvas.paragraph(f"Famous: {name}" if name else "", column.take(2), theme.accent, "center")
        column.gap()
        color = theme.hot if weighing and weighing.star else theme.text
        canvas.paragraph(weighing.sentence if weighing else "", column.take(2), color, "center")
        column.gap()
        button = column.take(2).inflate(0, -canvas.line // 2)
        button.width = (button.width - canvas.column) // 2
        draw_button(canvas, button, "Watch", self.choose, marked=True)
        button.left = button.right + canvas.column
        draw_button(canvas, button, "Copy as RLE", lambda: Perform(cmd.COPY_ORGANISM))


def _draw_key(canvas: Canvas, column: Column) -> None:
    """What a score can have beside its medal."""
    theme = canvas.theme
    draw_star(canvas, column.take(4), theme.hot)
    column.gap()
    canvas.paragraph(
        "A star marks an organism in which every cell counts.", column.take(4), theme.text, "center"
    )
    column.gap()
    draw_medal(canvas, None, column.take(4), theme.panel)
    column.gap()
    canvas.paragraph("A trophy marks one that grows forever.", column.take(4), theme.text, "center")
