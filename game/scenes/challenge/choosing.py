"""Choosing a contest: a number of cells, or today's."""

import math
from functools import partial

from pygame import Rect

from game.commands import table as cmd
from game.modes.challenge.contest import Contest, Placement, earned
from game.modes.challenge.daily import all_contests
from game.modes.challenge.scores import ScoreBook, ScoreTable
from game.render.color import mix
from game.scenes.challenge.panel import draw_goals, draw_medal
from game.scenes.challenge.placing import PlacingScene
from game.scenes.challenge.scores import ScoresScene
from game.storage.sketches import Sketches
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.frames import draw_page, slots, text_line
from game.ui.hints import Hint, Hints
from game.ui.menu import Item, MenuScene
from game.ui.scene import Push
from game.ui.transitions import Bindings, Transition

ACROSS = 5
# Enough cells to live long, and few enough to place at once.
FIRST_CHOICE = 7


class ChoosingScene(MenuScene):
    name = "challenge"
    groups = ("contest", "menu")
    see_through = False

    def __init__(self, context: Context) -> None:
        self.contests = all_contests(context.today)
        self.placements = [_as_left(contest, context.sketches) for contest in self.contests]
        rows = [Item(each.contest.title, partial(self._place, each)) for each in self.placements]
        super().__init__(context, "", rows)
        self.menu.mark(FIRST_CHOICE - 1)
        self.tables: list[ScoreTable] = []
        # Whether the last key was a 1, which the next digit can make into 10 to 14.
        self._after_one = False
        self.revealed()

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            cmd.HIGH_SCORES: self.high_scores,
            cmd.UP: lambda: self.move(-ACROSS, around=True),
            cmd.DOWN: lambda: self.move(ACROSS, around=True),
            cmd.LEFT: lambda: self.move(-1, around=True),
            cmd.RIGHT: lambda: self.move(1, around=True),
        }

    def revealed(self) -> None:
        book = ScoreBook(self.context.folders.home)
        self.tables = [book.table(contest) for contest in self.contests]
        if notice := next((table.notice for table in self.tables if table.notice), None):
            self.context.complain(notice)

    def removed(self) -> None:
        self.hand_in_sketches()
        self.context.write_sketches()

    def hand_in_sketches(self) -> None:
        for placement in self.placements:
            # Cells that have had their run make room for new ones.
            fresh = [()] if placement.cells == placement.tried else []
            versions = [*placement.cleared, placement.position, *fresh]
            self.context.sketches.add(placement.contest.title, versions)

    def _place(self, placement: Placement) -> Transition:
        return Push(PlacingScene(self.context, placement))

    def high_scores(self) -> Transition:
        return Push(ScoresScene(self.context, self.contests[self.menu.index]))

    def unbound_key(self, key: str) -> Transition | None:
        """Typing a number marks it, and D marks the daily contest."""
        teen = self._after_one and self.menu.index == 0 and key in "01234"
        self._after_one = key == "1" and not teen
        if key == "d":
            self.move(len(self.contests))
        elif key.isdecimal() and (number := int(key) + 10 * teen):
            self.move(number - 1 - self.menu.index)
        else:
            return super().unbound_key(key)
        return None

    def hints(self) -> Hints:
        move = Hint(cmd.RIGHT, "Move", "←↑↓→")
        return (move, Hint(cmd.CHOOSE, "Play"), cmd.HIGH_SCORES, cmd.HELP, cmd.BACK)

    def draw(self, canvas: Canvas) -> None:
        area, theme = draw_page(canvas, "The Challenge"), canvas.theme
        canvas.label("How many cells?", text_line(canvas, area, 0, 2), theme.hot, "center", 2)
        tiles = area.move_to(top=area.top + 9 * canvas.line // 4, height=area.height - 13 * canvas.line // 2)
        down = math.ceil(len(self.contests) / ACROSS)
        for index, tile in enumerate(slots(tiles, ACROSS, down)[: len(self.contests)]):
            self._draw_tile(canvas, canvas.grown(tile, -2), index)
        contest, table = self.contests[self.menu.index], self.tables[self.menu.index]
        canvas.label(_about(contest), text_line(canvas, area, -4), theme.text, "center")
        medals = text_line(canvas, area, -3, 3)
        medals.inflate_ip(10 * len(contest.goals) * canvas.column - medals.width, 0)
        draw_goals(canvas, contest.goals, table.best or 0, medals, theme.ground)

    def _draw_tile(self, canvas: Canvas, tile: Rect, index: int) -> None:
        theme, contest, table = canvas.theme, self.contests[index], self.tables[index]
        marked = index == self.menu.index
        ground = theme.chosen if marked else mix(theme.ground, theme.panel, 0.8)
        canvas.zone(tile, partial(self.click_row, index, 1), partial(self.menu.mark, index))
        canvas.fill(tile, ground)
        if marked:
            canvas.outline(tile, theme.hot, 2 * canvas.scale)
        words = tile.move_to(height=3 * canvas.line, centery=tile.centery - canvas.scale)
        name = "Daily" if contest.day else str(contest.cells)
        color = theme.chosen_text if marked else theme.text
        best = "" if table.best is None else f"{table.best:,} {table.scores[0].initials}"
        canvas.label(name, text_line(canvas, words, 0, 2) if best else words, color, "center", 2)
        canvas.label(best, text_line(canvas, words, 2), color if marked else theme.accent, "center")
        badge = Rect(0, tile.top + 3 * canvas.scale, 2 * canvas.column, canvas.line)
        if medal := earned(contest.goals, table.best or 0):
            draw_medal(canvas, medal, badge.move(tile.right - 5 * canvas.column // 2, 0), ground)
        if table.trophies:
            draw_medal(canvas, None, badge.move(tile.left + canvas.column // 2, 0), ground)


def _as_left(contest: Contest, sketches: Sketches) -> Placement:
    placement, versions = Placement(contest), sketches.versions(contest.title)
    placement.fill(versions[-1])
    placement.earlier = list(filter(None, versions[:-1]))
    return placement


def _about(contest: Contest) -> str:
    if contest.day:
        free = contest.cells - len(contest.fixed)
        return f"The same for everyone today: {len(contest.fixed)} cells are fixed, and you add {free}."
    if not contest.goals:
        return "Too few to live: it takes three cells to make a new one."
    return f"Generations for each medal with {contest.title}. The crown is par, the best we know."
