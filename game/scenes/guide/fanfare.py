"""The card that greets a new entry, and the fanfare for a rare one. It takes no input, and stops nothing."""

from collections.abc import Sequence

from pygame import Rect

from game.board.portrait import beat_of
from game.modes.guide.book import Entry
from game.modes.guide.rarity import Tier
from game.scenes.guide.portraits import draw_portrait, draw_tier, tier_color
from game.ui.canvas import Canvas
from game.ui.confetti import draw_confetti
from game.ui.context import Context
from game.ui.frames import text_line

# In seconds: a card's stay, a rare one's, and the time that it takes to slide in.
SECONDS, RARE_SECONDS, SLIDE = 3.0, 5.0, 0.25
# A hunt finds rare things all the time, so only a rarer one gets another fanfare this soon.
QUIET_SECONDS = 30.0
COLUMNS, LINES = 36, 3


class Fanfare:
    """Of the entries that come while a card is up, the next card shows the rarest and counts them all."""

    def __init__(self, context: Context, footer: str = "") -> None:
        self._context, self.footer = context, footer
        self.shown: Entry | None = None
        self._count = 0
        self._waiting: list[Entry] = []
        self._since = 0.0
        # When the last fanfare began, and for what.
        self._cheered = -QUIET_SECONDS, Tier.UNRATED

    def announce(self, entries: Sequence[Entry]) -> None:
        self._waiting += entries

    def update(self) -> None:
        clock = self._context.clock
        if self.shown and clock - self._since >= (RARE_SECONDS if self.cheering else SECONDS):
            self.shown = None
        if self.shown or not self._waiting:
            return
        self.shown = min(self._waiting, key=lambda entry: entry.rarity.number)
        self._count, self._waiting, self._since = len(self._waiting), [], clock
        tier, (last, last_tier) = self.shown.rarity.tier, self._cheered
        if tier >= Tier.RARE and (tier > last_tier or clock - last >= QUIET_SECONDS):
            self._cheered = clock, tier
            self._context.sound("grand_fanfare" if tier is Tier.LEGENDARY else "fanfare")
        elif tier < Tier.RARE:
            self._context.sound("entry")

    @property
    def cheering(self) -> bool:
        return self._cheered[0] == self._since

    def frame_key(self) -> object:
        context = self._context
        moving = not context.settings.calm and (self.cheering or context.clock - self._since < 2 * SLIDE)
        return self.shown and (self._since, context.clock if moving else beat_of(context))

    def draw(self, canvas: Canvas, area: Rect) -> None:
        """At the top right of the area, through which a rare find's confetti falls."""
        if (entry := self.shown) is None:
            return
        seconds, theme, tier = self._context.clock - self._since, canvas.theme, entry.rarity.tier
        card = canvas.grown(canvas.rect(COLUMNS, LINES, topright=canvas.grown(area, -8).topright), 4)
        if not self._context.settings.calm:
            card.x += round(card.width * max(0.0, 1 - seconds / SLIDE) ** 2)
        with canvas.clipped(area):
            if self.cheering:
                draw_confetti(canvas, area, seconds)
            canvas.plate(
                card, theme.panel, tier_color(canvas, tier), canvas.scale * (1 + (tier >= Tier.RARE))
            )
            canvas.in_use.append(card)
            inside = canvas.grown(card, -4)
            picture = inside.move_to(width=inside.height)
            draw_portrait(canvas, picture, entry.apgcode, entry.rule, beat_of(self._context))
            if area.contains(card):
                left = picture.right + canvas.column
                self._draw_words(canvas, inside.move_to(left=left, width=inside.right - left), entry)

    def _draw_words(self, canvas: Canvas, room: Rect, entry: Entry) -> None:
        theme, last = canvas.theme, text_line(canvas, room, 2)
        heading = f"{self._count:,} new in your guide!" if self._count > 1 else "New in your field guide!"
        canvas.label(
            "Seen in your own game!" if entry.hunted and entry.played else heading,
            text_line(canvas, room, 0),
            theme.hot,
        )
        canvas.label(entry.name, text_line(canvas, room, 1))
        left = draw_tier(canvas, last, entry.rarity.tier).right + canvas.column // 2
        canvas.label(self.footer, last.move_to(left=left, width=last.right - left), theme.dim, "right")
