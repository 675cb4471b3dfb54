"""The title: the logo, the Sandbox's banner beside two tickets, and the main menu between two cards."""

from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.commands import table as cmd
from game.scenes.opening import opening_bindings
from game.scenes.title.cards import CARDS, Card, draw_banner, draw_card, draw_slim_panel
from game.scenes.title.logo import Logo
from game.scenes.title.menus import (
    DUEL,
    FIRST_PUZZLE,
    GUIDE,
    HUNT,
    PUZZLES,
    SANDBOX,
    SHORTCUTS,
    Destination,
    main_rows,
)
from game.scenes.title.rain import Rain
from game.scenes.title.slingshot import Slingshot
from game.scenes.title.tickets import TICKETS, draw_ticket
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.frames import draw_page
from game.ui.hints import MOVE_IN_MENU, Hint, Hints
from game.ui.menu import MenuScene
from game.ui.metrics import LEAST_ROOM, Metrics
from game.ui.scene import Push
from game.ui.transitions import Bindings, Quit, Transition

SECONDS_A_GENERATION = 0.065
MOTTO = "John Conway's Game of Life"
ATTRACT_AFTER_SECONDS = 20
# In font pixels: the widest that the cards get together, and the gap between two.
WIDEST, GAP = 840, 8
# The heights of the logo's stage, the banner and the row of cards, in the lowest window and at most.
LEAST_HEIGHTS, MOST_HEIGHTS = (70, 100, 122), (170, 156, 164)
MENU_SHARE = 0.26
# The tickets' share of the width, and the least that their words need, in font pixels.
TICKET_SHARE, LEAST_TICKET = 0.21, 149
# As a gamepad goes from left to right. None is the menu.
ACROSS = (PUZZLES, None, DUEL)
# Where its left and right, and its up and down, lead in the banner's row.
SIDEWAYS = {(SANDBOX, 1): HUNT, (HUNT, -1): SANDBOX, (HUNT, 1): HUNT, (GUIDE, -1): SANDBOX, (GUIDE, 1): GUIDE}
UPRIGHT = {(HUNT, -1): HUNT, (HUNT, 1): GUIDE, (GUIDE, -1): HUNT, (GUIDE, 1): DUEL}


class Layout(NamedTuple):
    """No two parts overlap."""

    stage: Rect
    motto: Rect
    banner: Rect
    tickets: tuple[Rect, Rect]
    cards: tuple[Rect, Rect]
    menu: Rect
    help: Rect

    @classmethod
    def of(cls, metrics: Metrics) -> "Layout":
        scale, line, gap = metrics.scale, metrics.line, GAP * metrics.scale
        spare = max(0, metrics.height - LEAST_ROOM[1] * scale)
        stretch = (sum(MOST_HEIGHTS) - sum(LEAST_HEIGHTS)) * scale
        stage_height, banner_height, row_height = (
            least * scale + (most - least) * scale * min(spare, stretch) // stretch
            for least, most in zip(LEAST_HEIGHTS, MOST_HEIGHTS, strict=True)
        )
        stage = Rect(0, 0, metrics.width, stage_height + max(0, spare - stretch) // 2)
        motto = stage.move_to(top=stage.bottom, height=line)
        width = min(metrics.width - 2 * gap, WIDEST * scale)
        banner = Rect(0, motto.bottom + gap // 2, width, banner_height).move_to(centerx=stage.centerx)
        row = banner.move_to(top=banner.bottom + gap, height=row_height)
        menu = row.move_to(width=round(width * MENU_SHARE), centerx=row.centerx)
        card = row.move_to(width=menu.left - gap - row.left)
        help_line = row.move_to(top=row.bottom + scale, height=line)
        ticket_width = max(round(width * TICKET_SHARE), LEAST_TICKET * scale)
        ticket = banner.move_to(width=ticket_width, height=(banner.height - gap // 2) // 2)
        tickets = ticket.move_to(right=banner.right), ticket.move_to(bottomright=banner.bottomright)
        banner.width -= ticket.width + gap
        return cls(stage, motto, banner, tickets, (card, card.move_to(right=row.right)), menu, help_line)


class TitleScene(MenuScene):
    name = "title"
    groups = ("menu", "files")
    see_through = False

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", main_rows(context))
        self.rain, self.slingshot = Rain(), Slingshot()
        self.generation, self._waited = 0, 0.0
        # The card that a gamepad has moved to.
        self._card: Destination | None = None
        self._shown_at = context.clock
        self.resized()

    @property
    def notice_line(self) -> Rect:
        return self.layout.help

    def bindings(self) -> Bindings:
        return {**super().bindings(), **opening_bindings(self.context)}

    def revealed(self) -> None:
        self._shown_at = self.context.clock

    def back(self) -> Transition:
        return Quit()

    def unbound_key(self, key: str) -> Transition | None:
        shortcut = next((shortcut for shortcut in SHORTCUTS if shortcut.hot.lower() == key), None)
        return self._visit(shortcut) if shortcut else super().unbound_key(key)

    def _visit(self, destination: Destination) -> Transition:
        self.context.sound("choose")
        return destination.go(self.context)

    def turn(self, steps: int) -> None:
        """A gamepad has no letters, so it moves to the cards. The arrow keys stay as scripts know them."""
        super().turn(steps)
        if self._marked and (self._marked, steps) in SIDEWAYS:
            self._card = SIDEWAYS[self._marked, steps]
        elif self.context.using_pad:
            place = ACROSS.index(None if self._card is SANDBOX else self._card) + steps
            self._card = ACROSS[min(max(place, 0), len(ACROSS) - 1)]
        else:
            self.context.notify(
                f"{SANDBOX.hot} opens the Sandbox, {PUZZLES.hot} the puzzles, {DUEL.hot} the duel, "
                f"{HUNT.hot} the Hunt, {GUIDE.hot} the guide"
            )

    def move(self, steps: int, around: bool = False) -> None:
        """For a gamepad the banner lies above the cards and the menu's first row."""
        marked, self._card = self._marked, None
        under_banner = marked is not SANDBOX and (marked or self.menu.index == 0)
        if marked and (marked, steps) in UPRIGHT:
            self._card, steps = UPRIGHT[marked, steps], 0
        elif self.context.using_pad and under_banner and steps == -1:
            self._card, steps = SANDBOX, 0
            self.menu.mark(0)
        elif marked is SANDBOX and steps == 1:
            steps = 0
        super().move(steps, around)

    @property
    def _marked(self) -> Destination | None:
        return self._card if self.context.using_pad else None

    def choose(self) -> Transition | None:
        return self._visit(self._marked) if self._marked else super().choose()

    def resized(self) -> None:
        self.layout = Layout.of(self.context.metrics)
        self.logo = Logo(self.layout.stage)

    def update(self, dt: float) -> Transition | None:
        self._waited += dt
        if self._waited >= SECONDS_A_GENERATION and not self.context.settings.calm:
            self._waited, self.generation = 0.0, self.generation + 1
            self.rain.step()
            self.slingshot.step()
        idle = self.context.clock - max(self._shown_at, self.context.last_input)
        if idle <= ATTRACT_AFTER_SECONDS:
            return None
        from game.scenes.attract import AttractScene

        return Push(AttractScene(self.context))

    def frame_key(self) -> object:
        return self.generation

    def hints(self) -> Hints:
        move = Hint(cmd.DOWN, "Move", "←↑↓→") if self.context.using_pad else MOVE_IN_MENU
        return (move, cmd.CHOOSE, cmd.OPEN_FILE, cmd.HELP, cmd.FULL_SCREEN, Hint(cmd.BACK, "Exit"))

    def draw(self, canvas: Canvas) -> None:
        layout, theme = self.layout, canvas.theme
        if canvas.covered:
            # A tall menu would cut through the logo.
            draw_page(canvas, "VGALIFE", MOTTO)
            self.rain.draw(canvas, canvas.metrics.body)
            return
        motto = canvas.rect(len(MOTTO), 1, center=layout.motto.center)
        clearings = (
            self.logo.rect.union(motto),
            layout.banner.union(layout.help).inflate(2 * GAP * canvas.scale, 0),
        )
        self.rain.draw(canvas, canvas.metrics.window, clearings)
        self.logo.draw(canvas, self.generation)
        canvas.label(MOTTO, layout.motto, theme.accent, "center")
        self._draw_menu(canvas, layout.menu)
        lit = self._is_lit(canvas, layout.banner, SANDBOX)
        draw_banner(canvas, layout.banner, self.slingshot, lit)
        helps = [self._draw_card(canvas, *pair) for pair in zip(layout.cards, CARDS, strict=True)]
        for rect, ticket in zip(layout.tickets, TICKETS, strict=True):
            ticket_lit = self._is_lit(canvas, rect, ticket.destination)
            draw_ticket(canvas, rect, ticket, self.generation, ticket_lit)
            helps.append(ticket.destination.help * ticket_lit)
        words = next(filter(None, [SANDBOX.help * lit, *helps]), self.menu.row.help)
        if not self.context.notices:
            canvas.label(words, layout.help, align="center")

    def _draw_menu(self, canvas: Canvas, rect: Rect) -> None:
        inside, count = draw_slim_panel(canvas, rect), len(self.menu.rows)
        pitch = inside.height // count
        self.menu.draw(
            canvas, inside.move_to(height=pitch * count, centery=rect.centery), self.click_row, pitch
        )
        if self._marked:
            canvas.tint(rect, canvas.theme.ground, 0.5)

    def _is_lit(self, canvas: Canvas, rect: Rect, destination: Destination) -> bool:
        """Makes its card clickable, and says whether that is marked or pointed at."""
        return self._is_pointed_at(canvas, rect, destination) or destination is self._marked

    def _is_pointed_at(self, canvas: Canvas, rect: Rect, destination: Destination) -> bool:
        return canvas.zone(rect, partial(self._visit, destination)) and self.context.using_mouse

    def _draw_card(self, canvas: Canvas, rect: Rect, card: Card) -> str:
        """Gives its line of help, if it is marked or pointed at."""
        new = card.destination is PUZZLES and not self.context.settings.tutorial_seen
        lit = self._is_lit(canvas, rect, card.destination)
        foot = draw_card(canvas, rect, card, self.generation, lit)
        if not new:
            canvas.label(card.words, foot, canvas.theme.accent, "center")
            return card.destination.help * lit
        how = "Start here" if self.context.using_pad else f"Press {FIRST_PUZZLE.hot}"
        offered = self._is_pointed_at(canvas, foot, FIRST_PUZZLE)
        canvas.fill(foot, canvas.theme.hot if offered else canvas.theme.good)
        canvas.label(f"{FIRST_PUZZLE.label} {how}", foot, canvas.theme.ground, "center")
        return FIRST_PUZZLE.help if offered else card.destination.help * lit
