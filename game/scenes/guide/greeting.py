"""The card that greets a new entry in a corner of a game. It takes no input, and stops nothing."""

from pygame import Rect

from game.board.portrait import beat_of
from game.commands import table as cmd
from game.modes.guide.book import Entry
from game.modes.guide.rarity import Tier
from game.modes.guide.specimens import headline
from game.scenes.guide.fanfare import ARRIVING, Fanfare
from game.scenes.guide.portraits import draw_portrait, draw_tier, tier_color
from game.ui.canvas import Canvas
from game.ui.confetti import draw_confetti
from game.ui.context import Context
from game.ui.frames import area_hidden, text_line

COLUMNS, LINES = 36, 3
SLIDE_SECONDS = ARRIVING / 2
# Flakes look like cells, so they keep within so many font pixels of the card.
CONFETTI_REACH = 40


class Greeting:
    def __init__(self, context: Context, fanfare: Fanfare) -> None:
        self._context, self._fanfare = context, fanfare
        self._low = False

    def draw(self, canvas: Canvas, area: Rect, entry: Entry) -> None:
        context, tier = self._context, entry.rarity.tier
        card, seconds = self._place(canvas, area), context.clock - self._fanfare.since
        if self._fanfare.cheering:
            draw_confetti(canvas, canvas.grown(card, CONFETTI_REACH).clip(area), seconds)
        if not context.settings.calm:
            card.x += round(card.width * max(0.0, 1 - seconds / SLIDE_SECONDS) ** 2)
        edge = canvas.scale * (2 if tier >= Tier.RARE else 1)
        canvas.plate(card, canvas.theme.panel, tier_color(canvas, tier), edge)
        canvas.in_use.append(card)
        inside = canvas.grown(card, -4)
        picture = inside.move_to(width=inside.height)
        draw_portrait(canvas, picture, entry.apgcode, entry.rule, tier, beat_of(context))
        if area.contains(card):
            left = picture.right + canvas.column
            self._draw_words(canvas, inside.move_to(left=left, width=inside.right - left), entry)

    def _place(self, canvas: Canvas, area: Rect) -> Rect:
        """On the right, high or low. It stays where it is until the other corner would hide less."""
        room, card = canvas.grown(area, -4), canvas.grown(canvas.rect(COLUMNS, LINES, left=0), 4)
        corners = {
            False: card.move_to(topright=room.topright),
            True: card.move_to(bottomright=room.bottomright),
        }
        self._low = min(self._low, not self._low, key=lambda low: area_hidden(corners[low], canvas.in_use))
        return corners[self._low]

    def _draw_words(self, canvas: Canvas, room: Rect, entry: Entry) -> None:
        context, theme, last = self._context, canvas.theme, text_line(canvas, room, 2)
        canvas.label(self._heading(entry), text_line(canvas, room, 0), theme.hot)
        canvas.label(headline(entry.apgcode, entry.rule), text_line(canvas, room, 1))
        left = draw_tier(canvas, last, entry.rarity.tier).right + canvas.column // 2
        if not context.using_pad:
            key = context.keymap.label(cmd.FIELD_GUIDE)
            canvas.label(key, last.move_to(left=left, width=last.right - left), theme.dim, "right")

    def _heading(self, entry: Entry) -> str:
        count = self._fanfare.count
        if entry.hunted and entry.played:
            return f"♥ {count:,} seen in your own game!" if count > 1 else "♥ Seen in your own game!"
        heart = "♥ " if entry.played else ""
        return heart + (f"{count:,} new in your guide!" if count > 1 else "New in your field guide!")
