"""The library: classic patterns by kind, to watch, play, or stamp into a game."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame import Rect

from game.base.errors import InputError
from game.base.numbers import brief
from game.board.cells import draw_thumbnail
from game.commands import table as cmd
from game.library import catalog
from game.library.catalog import KINDS, MORE, Classic, as_game
from game.life.pattern import Pattern
from game.life.rules.rule import Rule
from game.render import inks
from game.scenes.notes.reader import NotesScene
from game.scenes.showcase import Showcase
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.font import columns, wrapped
from game.ui.frames import button_rect, draw_button, draw_page, text_line
from game.ui.hints import Hint, Hints
from game.ui.picker_scene import PickerScene
from game.ui.scene import Push
from game.ui.transitions import Begin, Bindings, Pop, Transition

# In the order of the tabs.
KIND_INKS = inks.WHITE, inks.YELLOW, inks.CYAN, inks.RED, inks.MAGENTA, inks.GREEN, inks.BLUE, inks.YELLOW
# These repeat forever, so their preview need not start again.
ENDLESS = ("Still lifes", "Oscillators", "Ships")
# The name, the description and the credit, then the buttons.
CAPTION_LINES = 6


class StampTarget(NamedTuple):
    """The game that the library was opened over."""

    stamp: Callable[[Pattern], Transition | None]
    rule: Rule
    # Whether Enter stamps, as it does over the editor.
    by_default: bool


class LibraryScene(PickerScene[Classic]):
    name = "library"
    groups = ("library", "more", "picker", "text", "notes")

    def __init__(self, context: Context, game: StampTarget | None = None) -> None:
        super().__init__(context, ("Picks", *KINDS, MORE))
        self.game = game
        self.stamps_first = game is not None and game.by_default
        self.show: Showcase | None = None
        self._left_out = 0
        self.refill()

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            cmd.PICK_LEFT: lambda: self.move(-1),
            cmd.PICK_RIGHT: lambda: self.move(1),
            cmd.PLAY_CLASSIC: self.play_classic,
            cmd.STAMP_CLASSIC: self.stamp_classic,
            cmd.MORE: self.swap_shelves,
            cmd.NOTES: self.read_comments,
        }

    def read_comments(self) -> Transition:
        if self.marked is None:
            raise InputError("Mark a pattern first.")
        return Push(NotesScene(self.context, self.marked.name, self.marked.pattern.comments))

    @property
    def _on_more(self) -> bool:
        return self.tabs[self.tab] == MORE

    def swap_shelves(self) -> None:
        """To MORE, or back to the picks. The search goes along."""
        self.context.sound("move")
        self.tab = 0 if self._on_more else len(self.tabs) - 1
        self.refill()

    def open_tab(self, tab: int) -> None:
        """A click on MORE takes the search along too."""
        if self.tabs[tab] == MORE and not self._on_more:
            self.swap_shelves()
        else:
            super().open_tab(tab)

    def turn_tab(self, steps: int) -> None:
        """It passes over MORE, which has a key of its own."""
        onto_more = self.tabs[(self.tab + steps) % len(self.tabs)] == MORE
        super().turn_tab(2 * steps if onto_more else steps)

    def find(self, query: str) -> Sequence[Classic]:
        """A search from the other tabs only counts the patterns of MORE, which would move replays' marks."""
        more = catalog.search(query, more=True) if query else []
        self._left_out = 0 if self._on_more else len(more)
        if query:
            return more * self._on_more + catalog.search(query)
        return catalog.of_kind(self.tabs[self.tab]) if self.tab else catalog.picks()

    def view_changed(self) -> None:
        if self.show is None or self.show.classic != self.marked:
            self._start_show()
        elif self.show.view.area != self._screen:
            self.show.place(self._screen)

    def _start_show(self) -> None:
        self.removed()
        self.show = Showcase(self.context, self.marked, self._screen) if self.marked else None

    def removed(self) -> None:
        if self.show:
            self.show.close()

    def pick(self) -> Transition | None:
        return self.stamp_classic() if self.stamps_first else self.play_classic()

    def play_classic(self) -> Transition | None:
        if self.marked is None:
            self.context.sound("error")
            return None
        self.context.sound("choose")
        return Begin(as_game(self.marked), stay=True, follow=self.marked.kind in ("Ships", "Puffers"))

    def stamp_classic(self) -> Transition | None:
        if self.game is None or self.marked is None:
            self.context.notify(
                "Mark a pattern first" if self.game else "There is no game to stamp it into yet"
            )
            return None
        pattern = self.marked.pattern
        transition = self.game.stamp(pattern)
        if pattern.rule != self.game.rule:
            self.context.notify(
                f"{pattern.name} is made for the rule {pattern.rule.notation}, not this game's"
            )
        return Pop(transition)

    def update(self, dt: float) -> None:
        if self.show:
            self.show.update(dt)
            if self.show.over and self.show.classic.kind not in ENDLESS:
                self._start_show()

    def frame_key(self) -> object:
        return self.context.blink, self.show and self.show.key

    def hints(self) -> Hints:
        other = [cmd.PLAY_CLASSIC if self.stamps_first else cmd.STAMP_CLASSIC] if self.game else []
        first = Hint(cmd.PICK, "Stamp" if self.stamps_first else "Play")
        moves = Hint(cmd.PICK_RIGHT, "Move", "←↑↓→"), Hint(cmd.NEXT_TAB, "Next kind")
        shelf = Hint(cmd.MORE, self.tabs[0] if self._on_more else MORE)
        return (first, *other, *moves, shelf, cmd.NOTES, cmd.BACK)

    def state(self) -> dict[str, object]:
        return {"marked": self.marked.name if self.marked else ""}

    @property
    def _screen(self) -> Rect:
        """Where the preview plays."""
        aside, metrics = self.layout.aside, self.context.metrics
        height = aside.height - (CAPTION_LINES + 2) * metrics.line + 4 * metrics.scale
        return aside.move_to(height=height)

    def draw(self, canvas: Canvas) -> None:
        draw_page(canvas, "Library", f"{len(self.items)} of {len(catalog.classics())} patterns")
        key = self.context.keymap.label(cmd.MORE)
        offer = f"{key}: {self._left_out} under {MORE}"
        if_empty = f"Press {key} to see those under {MORE}."
        lit_tab = None if self.query else self.tab
        self.draw_picker(canvas, lit_tab, if_empty if self._left_out else "No pattern has those words.")
        if self._left_out:
            search, typed = self.layout.search, (columns(self.field.text) + 3) * canvas.column
            room = Rect(search.left + typed, search.top, search.width - typed - canvas.column, search.height)
            canvas.zone(canvas.label(offer, room, canvas.theme.hot, "right"), self.swap_shelves)
        if self.show:
            self._draw_preview(canvas, self.show)
            self._draw_caption(canvas, self.show.classic)

    def draw_item(self, canvas: Canvas, item: Classic, rect: Rect, marked: bool) -> None:
        inside, theme = canvas.grown(rect, -2), canvas.theme
        room = rect.width // canvas.column
        words = item.name.replace("-", "- ") if max(map(len, item.name.split())) > room else item.name
        lines = min(2, len(wrapped(words, room)))
        picture = inside.move_to(height=inside.height - lines * canvas.line)
        ink = KIND_INKS[self.tabs.index(item.kind) - 1]
        draw_thumbnail(canvas, item.picture, picture, ink, hexagonal=item.pattern.rule.hexagonal)
        name = Rect(rect.left, picture.bottom, rect.width, lines * canvas.line)
        canvas.paragraph(words, name, theme.chosen_text if marked else theme.text, "center")
        if marked:
            canvas.outline(rect, theme.hot)

    def _draw_preview(self, canvas: Canvas, show: Showcase) -> None:
        screen, theme = show.view.area, canvas.theme
        show.draw(canvas)
        canvas.zone(screen, self.pick)
        strip = text_line(canvas, screen, -1)
        canvas.tint(strip, theme.ground, 0.7)
        strip.inflate_ip(-canvas.column, 0)
        taken = canvas.label(f"Gen {brief(show.sim.generation)}", strip, theme.dim).width + canvas.column
        rest = Rect(strip.left + taken, strip.top, strip.width - taken, strip.height)
        canvas.label(show.classic.rule, rest, theme.dim, "right")
        canvas.outline(screen, theme.frame)

    def _draw_caption(self, canvas: Canvas, classic: Classic) -> None:
        aside, theme = self.layout.aside, canvas.theme
        caption = aside.move_to(
            top=self._screen.bottom + 4 * canvas.scale, height=CAPTION_LINES * canvas.line
        )
        canvas.zone(caption, self.read_comments)
        canvas.label(classic.name, text_line(canvas, caption, 0), theme.hot)
        about = canvas.paragraph(classic.about, text_line(canvas, caption, 1, CAPTION_LINES - 2))
        credit = classic.credit if len(classic.credit) * canvas.column <= about.width else classic.found
        canvas.paragraph(credit, caption.move_to(top=about.bottom).clip(caption), theme.accent)
        button = button_rect(canvas, aside.width, bottomleft=aside.bottomleft)
        if self.game:
            button.width = (aside.width - canvas.column) // 2
            beside = button.move_to(right=aside.right)
            draw_button(canvas, beside, "Stamp", self.stamp_classic, self.stamps_first)
        draw_button(canvas, button, "Play", self.play_classic, not self.stamps_first)
