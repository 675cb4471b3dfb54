"""Choosing a contest: a number of cells, or today's."""

import math
from functools import partial

from pygame import Rect

from game.commands import table as cmd
from game.modes.challenge.contest import Contest, Medal, Placement
from game.modes.challenge.daily import FREE_CELLS, PAR_TRIES
from game.modes.challenge.scores import ScoreTable
from game.render.color import mix
from game.scenes.challenge.panel import draw_badges, draw_goals
from game.scenes.challenge.placing import PlacingScene
from game.scenes.challenge.scores import ScoresScene
from game.scenes.challenge.visit import Visit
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
        self.visit = Visit(context)
        self.contests = self.visit.contests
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
        self.tables = [self.visit.book.table(contest) for contest in self.contests]
        self.streak = self.visit.read_streak()
        if notice := next((table.notice for table in self.tables if table.notice), None):
            self.context.complain(notice)

    def removed(self) -> None:
        self.visit.close()
        self.hand_in_sketches()
        self.context.write_sketches()

    def hand_in_sketches(self) -> None:
        for placement in self.placements:
            # Cells that have had their run make room for new ones.
            fresh = [()] if placement.cells == placement.tried else []
            versions = [*placement.cleared, placement.position, *fresh]
            self.context.sketches.add(placement.contest.title, versions)

    def _place(self, placement: Placement) -> Transition:
        return Push(PlacingScene(self.visit, placement))

    def high_scores(self) -> Transition:
        return Push(ScoresScene(self.visit, self.contests[self.menu.index]))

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

    def frame_key(self) -> object:
        return self.visit.revision

    def hints(self) -> Hints:
        move = Hint(cmd.RIGHT, "Move", "←↑↓→")
        return (move, Hint(cmd.CHOOSE, "Play"), cmd.HIGH_SCORES, cmd.HELP, cmd.BACK)

    def draw(self, canvas: Canvas) -> None:
        streak = f"Daily {self.streak.words.lower()}" if self.streak.longest else ""
        area, theme = draw_page(canvas, "The Challenge", streak), canvas.theme
        contest, table = self.contests[self.menu.index], self.tables[self.menu.index]
        goals = self.visit.goals(contest)
        canvas.label("How many cells?", text_line(canvas, area, 0, 2), theme.hot, "center", 2)
        tiles = area.move_to(top=area.top + 9 * canvas.line // 4, height=area.height - 13 * canvas.line // 2)
        down = math.ceil(len(self.contests) / ACROSS)
        for index, tile in enumerate(slots(tiles, ACROSS, down)[: len(self.contests)]):
            self._draw_tile(canvas, canvas.grown(tile, -2), index)
        canvas.label(_about(contest), text_line(canvas, area, -4), theme.text, "center")
        medals = text_line(canvas, area, -3, 3)
        medals.inflate_ip(10 * (len(goals) or len(Medal)) * canvas.column - medals.width, 0)
        draw_goals(canvas, goals, table.best or 0, medals, theme.ground)

    def _draw_tile(self, canvas: Canvas, tile: Rect, index: int) -> None:
        theme, contest, table = canvas.theme, self.contests[index], self.tables[index]
        marked = index == self.menu.index
        plain = mix(theme.ground, theme.panel, 0.8)
        canvas.zone(tile, partial(self.click_row, index, 1), partial(self.menu.mark, index))
        canvas.fill(tile, theme.chosen if marked else plain)
        if marked:
            canvas.outline(tile, theme.hot, 2 * canvas.scale)
        words = tile.move_to(height=3 * canvas.line, centery=tile.centery - canvas.scale)
        name = "Daily" if contest.day else str(contest.cells)
        color = theme.chosen_text if marked else theme.text
        best = "" if table.best is None else f"{table.best:,} {table.scores[0].initials}"
        note = best if contest.goals else "No medals"
        inside = canvas.grown(tile, -3)
        # In a low tile the badges stand beside the name, where a long one would run into them.
        low = words.top < inside.top + canvas.line // 2
        size = 1 if low and contest.day and (table.scores or table.trophies) else 2
        place = text_line(canvas, words, 2 - size, size) if note else words
        canvas.label(name, place, color, "center", size)
        canvas.label(note, text_line(canvas, words, 2), color if marked else theme.accent, "center")
        draw_badges(canvas, [None] if table.trophies else [], False, plain, topleft=inside.topleft)
        for score in table.scores[:1]:
            awards = self.visit.awards(contest, score.lifespan)
            star = self.visit.has_star(contest, score.organism)
            draw_badges(canvas, awards, star, plain, topright=inside.topright)


def _as_left(contest: Contest, sketches: Sketches) -> Placement:
    placement, versions = Placement(contest), sketches.versions(contest.title)
    placement.fill(versions[-1])
    placement.earlier = list(filter(None, versions[:-1]))
    return placement


def _about(contest: Contest) -> str:
    if contest.day:
        task = f"Everyone adds {FREE_CELLS} cells to the same {len(contest.fixed)} today."
        return f"{task} Par is the best of {PAR_TRIES} blind tries."
    if not contest.goals:
        return "Too few to live."
    return f"Generations for each medal with {contest.title}. The crown is par, the best we know."
