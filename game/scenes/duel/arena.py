"""The picture of a bout: the board under its lead bar, and a duelist at each side."""

from pygame import Rect

from game.board.cursor import draw_cursor
from game.board.sides import draw_field, draw_generation, draw_preview, draw_touch, side_color
from game.board.view import Viewport
from game.modes.duel.boards import BOX
from game.modes.duel.changes import Turn
from game.modes.duel.match import FORESIGHT
from game.modes.duel.rules import Field, Side
from game.render.color import BLACK, RGB, WHITE, mix
from game.scenes.duel.bout import Bout
from game.scenes.duel.faces import draw_face, draw_speech
from game.scenes.duel.portraits import SIZE
from game.ui.canvas import Canvas
from game.ui.frames import text_line
from game.ui.metrics import Metrics

# In columns.
NARROWEST_PANEL, WIDEST_PANEL = 17, 26
# Beside a small board, a panel has this many lines if there is room.
PANEL_LINES = 20
# In font pixels.
GAP = 4
BAR_HEIGHT = 12
# The lines of a panel that its face leaves for the counts, the name, and the speech or the small board.
LINES_BESIDE_FACE = 11
# The part of its aiming in which the computer's sight closes in on the cell.
CLOSING = 0.3


class Arena:
    def __init__(self, metrics: Metrics, area: Rect) -> None:
        gap, bar = GAP * metrics.scale, BAR_HEIGHT * metrics.scale
        room = area.inflate(-2 * (NARROWEST_PANEL * metrics.column + gap), -3 * gap)
        self.view = Viewport.filling(room.move_to(height=room.height - bar - gap, bottom=room.bottom), BOX)
        board = self.view.area
        self.bar = Rect(board.left, board.top - bar - gap, board.width, bar).inflate(2 * metrics.scale, 0)
        width = min(board.left - area.left - 2 * gap, WIDEST_PANEL * metrics.column)
        middle = self.bar.union(board.inflate(0, 2 * metrics.scale))
        height = max(middle.height, min(area.height - 2 * gap, PANEL_LINES * metrics.line))
        panel = Rect(0, 0, width, height).move_to(centery=middle.centery).clamp(area)
        margin = gap + metrics.scale
        self.panels = panel.move_to(right=board.left - margin), panel.move_to(left=board.right + margin)

    def draw(self, canvas: Canvas, bout: Bout, pointed: Turn | None = None) -> None:
        """`pointed` is the move that a person is pointing at."""
        turn = bout.turn or pointed
        following = turn.after if turn else bout.position.field.advanced()
        self._draw_board(canvas, bout, turn, following)
        self._draw_bar(canvas, bout, following)
        for side in Side:
            self._draw_panel(canvas, bout, side, turn, following)

    def _draw_board(self, canvas: Canvas, bout: Bout, turn: Turn | None, following: Field) -> None:
        view = self.view
        if turn is None:
            draw_field(canvas, view, bout.position.field, None if bout.phase == "over" else following)
        elif bout.phase == "touching":
            draw_touch(canvas, view, turn, bout.share)
        elif bout.phase == "passing":
            draw_generation(canvas, view, turn, bout.share)
        else:
            draw_preview(canvas, view, turn)
            self._draw_sight(canvas, turn, bout.share if bout.phase == "aiming" else None)
            self._draw_profit(canvas, turn)

    def _draw_sight(self, canvas: Canvas, turn: Turn, aimed: float | None) -> None:
        """A frame around the cells that the move can change. It closes in as the computer aims."""
        board, color = self.view.area, side_color(canvas, turn.mover)
        far = 0 if aimed is None or canvas.palette.calm else max(0.0, 1 - aimed / CLOSING)
        margin = self.view.size * (1 + 4 * far) + canvas.scale
        sight = self.view.face_of(turn.cell).inflate(2 * margin, 2 * margin)
        with canvas.clipped(board):
            if aimed is not None:
                # Hairlines from the edges lead the eye there.
                across, down = board.move_to(height=canvas.scale), board.move_to(width=canvas.scale)
                canvas.fill(across.move_to(midright=sight.midleft), color)
                canvas.fill(across.move_to(midleft=sight.midright), color)
                canvas.fill(down.move_to(midbottom=sight.midtop), color)
                canvas.fill(down.move_to(midtop=sight.midbottom), color)
            canvas.outline(sight, color)
        draw_cursor(canvas, self.view, turn.cell, lit=True)

    def _draw_profit(self, canvas: Canvas, turn: Turn) -> None:
        """A tag beside the cells that the move can change, so that the eye need not leave them."""
        reach = self.view.face_of(turn.cell).inflate(2 * self.view.size + 4, 2 * self.view.size + 4)
        text, size = _signed(turn.profit), max(1, self.view.size // canvas.line)
        tag = canvas.rect((len(text) + 1) * size, size, midbottom=reach.midtop)
        if tag.top < self.view.area.top:
            tag.top = reach.bottom
        tag.clamp_ip(self.view.area)
        color = profit_color(canvas, turn.profit)
        face, ink = (color, canvas.theme.ground) if turn.profit > 0 else (canvas.theme.ground, color)
        canvas.plate(tag, face, ink)
        canvas.label(text, tag, ink, "center", size)

    def _draw_bar(self, canvas: Canvas, bout: Bout, following: Field) -> None:
        """Each side has its share of the bar. The notch marks the middle."""
        theme, bar, scale = canvas.theme, self.bar, canvas.scale
        now, then = _round_share(bout.position.field), _round_share(following)
        share = now + (then - now) * bout.share if bout.phase == "passing" else now
        meeting = bar.left + round(bar.width * share)
        parts = bar.move_to(width=meeting - bar.left), Rect(meeting, bar.top, bar.right - meeting, bar.height)
        for side, part in zip(Side, parts, strict=True):
            color = side_color(canvas, side)
            canvas.fill(part, color)
            canvas.fill(part.move_to(height=2 * scale), mix(color, WHITE, 0.65))
            canvas.fill(part.move_to(height=2 * scale, bottom=bar.bottom), mix(color, BLACK, 0.4))
            with canvas.clipped(part):
                signs = side.sign * (3 if bout.position.field.lead(side) > 0 else 1)
                ends = bar.inflate(-canvas.column, 0).move(0, -scale)
                canvas.label(signs, ends, theme.ground, "right" if side else "left")
        canvas.fill(Rect(bar.centerx - scale, bar.top - 3 * scale, 2 * scale, 3 * scale), theme.dim)
        post = Rect(0, bar.top, 2 * scale, bar.height).move_to(centerx=meeting).clamp(bar)
        canvas.fill(canvas.grown(post, 1), theme.ground)
        canvas.fill(post, theme.text)

    def _draw_panel(
        self, canvas: Canvas, bout: Bout, side: Side, turn: Turn | None, following: Field
    ) -> None:
        theme, panel, color = canvas.theme, self.panels[side], side_color(canvas, side)
        to_move = side is bout.position.mover and bout.phase != "over"
        canvas.plate(panel, theme.panel, color if to_move else theme.panel, 2 * canvas.scale)
        canvas.in_use.append(panel)
        room, grain = canvas.grown(panel, -GAP), SIZE * canvas.scale
        count = f"{side.sign} {len(bout.position.field[side])}"
        canvas.label(count, text_line(canvas, room, 0, 2), color, "center", 2)
        if bout.phase != "over":
            change = turn.change(side) if turn else 0
            forecast = f"next {len(following[side])}" + (f" ({_signed(change)})" if change else "")
            line = text_line(canvas, room, 2).move(0, -GAP * canvas.scale)
            canvas.label(forecast, line, theme.text if change else theme.dim, "center")
        spare = min(room.width - 2 * canvas.column, room.height - LINES_BESIDE_FACE * canvas.line)
        face = text_line(canvas, room, 3).move_to(height=max(2, spare // grain) * grain)
        draw_face(canvas, face, bout.match.players[side] or side, bout.mood(side), bout.tick)
        name, plate = bout.match.name(side), face.move_to(top=face.bottom, height=canvas.line)
        canvas.label(f"► {name} ◄" if to_move else name, plate, align="center")
        rest = Rect(plate.bottomleft, (room.width, room.bottom - plate.bottom))
        if bout.match.players[side]:
            draw_speech(canvas, rest, bout.words[side])
        elif to_move and bout.phase == "choosing":
            _draw_future(canvas, rest, following, min(FORESIGHT, bout.position.moves_left))


def _draw_future(canvas: Canvas, room: Rect, following: Field, generations: int) -> None:
    """A small board with what the move that is pointed at leads to, if nobody moves again."""
    future = following.advanced(generations - 1)
    view = Viewport.filling(room.inflate(-2 * canvas.scale, -2 * canvas.line - 4 * canvas.scale), BOX)
    around = canvas.grown(view.area, 2).inflate(0, 2 * canvas.line).move_to(left=room.left, width=room.width)
    draw_field(canvas, view, future)
    canvas.label(f"{generations} ahead:", text_line(canvas, around, 0), canvas.theme.dim, "center")
    counts = text_line(canvas, around, -1).move_to(left=view.area.left, width=view.area.width)
    for side in Side:
        text = f"{side.sign}{len(future[side])}"
        canvas.label(text, counts, side_color(canvas, side), "right" if side else "left")


def _round_share(field: Field) -> float:
    rounds, squares = field.counts
    return rounds / (rounds + squares) if rounds + squares else 0.5


def _signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def profit_color(canvas: Canvas, profit: int) -> RGB:
    theme = canvas.theme
    return theme.good if profit > 0 else theme.bad if profit < 0 else theme.dim
