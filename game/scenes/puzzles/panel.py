"""What stands around a level's board: the goal, the tray, the cases, the buttons and the timeline."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.board.cells import draw_thumbnail
from game.board.view import Viewport
from game.commands import table as cmd
from game.commands.command import Command
from game.life.cells import Cells
from game.life.geometry import Box
from game.modes.puzzles.level import Level
from game.modes.puzzles.pieces import Piece, Placed, box_around
from game.render import inks
from game.render.color import RGB, mix
from game.scenes.puzzles.picture import Ink, Picture
from game.ui.canvas import Canvas
from game.ui.font import columns, wrapped
from game.ui.frames import draw_button, draw_page, slots
from game.ui.metrics import Metrics
from game.ui.stars import draw_stars
from game.ui.transitions import Perform

SIDE_COLUMNS = 23
TRAY_LINES = 3.2
BUTTON_LINES, MAIN_BUTTON_LINES = 1.35, 2.35
STEP_COLUMNS = 8
FIRST_HINT = "Hint 1: "
# In rows.
SMALL_BOARD = 16
WIDEST_TILE = 14

Button = tuple[str, Command]


class Screen(NamedTuple):
    """Where the parts of a level's screen lie."""

    goal: Rect
    board: Rect
    timeline: Rect
    # The part of the timeline that can be dragged along.
    track: Rect
    words: Rect
    side: Rect
    tiles: Mapping[Piece, Rect]

    @classmethod
    def of(cls, metrics: Metrics, level: Level) -> "Screen":
        body, line, column = metrics.body, metrics.line, metrics.column
        # The goal is twice as large where the board can spare the room.
        large = (columns(level.goal) + 1) * 2 * column <= body.width and level.box.height <= SMALL_BOARD
        goal = body.move_to(height=(5 if large else 3) * line // 2)
        side = Rect(
            body.right - SIDE_COLUMNS * column, goal.bottom, SIDE_COLUMNS * column, body.bottom - goal.bottom
        )
        left = body.move_to(width=side.left).inflate(-2 * column, 0)
        sentences = level.tip, level.lesson, FIRST_HINT + level.hint
        lines = max(2, *(len(wrapped(sentence, left.width // column)) for sentence in sentences))
        words = left.move_to(height=lines * line, bottom=body.bottom - line // 6)
        timeline = left.move_to(height=line + line // 6, bottom=words.top - line // 6)
        track = timeline.move_to(
            left=left.left + (2 * STEP_COLUMNS + 1) * column, width=left.width - 29 * column
        )
        board = left.move_to(top=goal.bottom, height=timeline.top - goal.bottom - line // 3)
        tray = side.inflate(-column, -column).move_to(height=round(TRAY_LINES * line))
        tray = tray.move_to(
            width=min(tray.width, WIDEST_TILE * column * len(level.tray)), centerx=side.centerx
        )
        widths = _shares(tray.width, [columns(piece.name) * column for piece in level.tray])
        tiles = (
            tray.move_to(left=tray.left + sum(widths[:index]), width=width).inflate(-2 * metrics.scale, 0)
            for index, width in enumerate(widths)
        )
        return cls(goal, board, timeline, track, words, side, dict(zip(level.tray, tiles, strict=True)))


def _shares(width: int, needs: Sequence[int]) -> list[int]:
    """Each gets the width that its words need, and an equal part of what is spare or lacking."""
    return [need + (width - sum(needs)) // len(needs) for need in needs]


def draw_heading(canvas: Canvas, screen: Screen, level: Level, title: str, summary: str, stars: int) -> None:
    """Clears the window too."""
    draw_page(canvas, title, summary + " " * 9)
    draw_stars(canvas, canvas.metrics.top_bar.inflate(-2 * canvas.column, 0), stars)
    canvas.label(level.goal, screen.goal, canvas.theme.text, "center", screen.goal.height // canvas.line)
    canvas.fill(screen.side, canvas.theme.panel)
    canvas.in_use.append(screen.words)


def draw_tile(canvas: Canvas, tile: Rect, pose: Placed, left: int, chosen: bool) -> None:
    """A kind of piece in the tray, and how many are left."""
    theme, piece = canvas.theme, pose.piece
    hovered = canvas.pointer is not None and tile.collidepoint(canvas.pointer)
    canvas.fill(tile, theme.ground)
    art = canvas.grown(tile.move_to(height=tile.height - canvas.line), -3)
    art.width -= canvas.column
    box = box_around(pose.shape).union(Box.centered(1, 1))
    if piece.cuts:
        canvas.outline(canvas.rect(2, 16 / 18, center=art.center), theme.hot, 2 * canvas.scale)
    else:
        draw_thumbnail(canvas, Cells.from_points(pose.shape), art, inks.YELLOW, box)
    if not left:
        canvas.tint(art, theme.ground, 0.7)
    color = None if left else theme.dim
    canvas.label(piece.name, tile.move_to(top=art.bottom, height=canvas.line), color, "center")
    canvas.label(str(left), canvas.grown(tile, -3).move_to(height=canvas.line), color, "right")
    canvas.outline(tile, theme.hot if chosen or hovered else theme.frame, canvas.scale * (1 + chosen))
    canvas.in_use.append(tile)


class Rows:
    """Fills the side panel with rows of buttons from both ends. `room` is what is left between them."""

    def __init__(self, canvas: Canvas, room: Rect) -> None:
        self._canvas, self.room = canvas, room.copy()

    def at_top(self, buttons: Sequence[Button]) -> None:
        row = self._take(BUTTON_LINES).move_to(top=self.room.top)
        self.room.top = row.bottom
        self._draw(row, buttons, ())

    def at_bottom(self, buttons: Sequence[Button], lit: Sequence[Command] = ()) -> None:
        """Those that are `lit` are switched on."""
        self._draw(self._take(BUTTON_LINES), buttons, lit)

    def main_button(self, label: str, command: Command) -> None:
        rect = self._canvas.grown(self._take(MAIN_BUTTON_LINES), -2)
        draw_button(self._canvas, rect, label, partial(Perform, command), marked=True, size=2)

    def _take(self, lines: float) -> Rect:
        row = self.room.move_to(height=round(lines * self._canvas.line), bottom=self.room.bottom)
        self.room.height -= row.height
        return row

    def _draw(self, row: Rect, buttons: Sequence[Button], lit: Sequence[Command]) -> None:
        canvas = self._canvas
        slot, widths = (
            row.move_to(width=0),
            _shares(row.width, [columns(label) * canvas.column for label, _ in buttons]),
        )
        for width, (label, command) in zip(widths, buttons, strict=True):
            slot = slot.move_to(left=slot.right, width=width)
            face = canvas.theme.chosen if command in lit else None
            draw_button(canvas, canvas.grown(slot, -2), label, partial(Perform, command), color=face)


def draw_cases(
    canvas: Canvas,
    room: Rect,
    level: Level,
    shown: int,
    passed: Mapping[int, bool],
    pick: Callable[[int], None],
) -> None:
    """A table of what each case sends, what must arrive, and how it went."""
    theme, senders, receivers = canvas.theme, level.senders, level.receivers
    lines = len(level.cases) + 1
    pitch = min(canvas.line + 2 * canvas.scale, room.height // lines)
    top = room.move_to(height=pitch, top=room.centery - lines * pitch // 2)
    top.top = min(top.top + canvas.line // 2, room.bottom - lines * pitch)

    def draw_row(row: Rect, sent: Sequence[str], wanted: Sequence[str], mark: str, color: RGB) -> None:
        texts = [*sent, *["→"] * bool(sent), *wanted, mark]
        row = row.move_to(width=min(row.width, 4 * len(texts) * canvas.column), centerx=row.centerx)
        for slot, text in zip(slots(row, len(texts)), texts, strict=True):
            canvas.label(text, slot, {"✓": theme.good, "✗": theme.bad}.get(text, color), "center")

    if top.top - room.top >= canvas.line:
        canvas.label("Sends → Must get", top.move(0, -canvas.line), theme.dim, "center")
    draw_row(top, senders, receivers, "", theme.accent)
    for index, case in enumerate(level.cases):
        row = top.move(0, (index + 1) * top.height)
        hovered = canvas.zone(row, partial(pick, index))
        if index == shown or hovered:
            canvas.plate(row, theme.ground, theme.hot if index == shown else theme.frame)
        sent = [str(case.sent.get(letter, 0)) for letter in senders]
        wanted = [str(case.wanted.get(letter, "–")) for letter in receivers]
        draw_row(row, sent, wanted, {True: "✓", False: "✗", None: ""}[passed.get(index)], theme.text)


def draw_timeline(canvas: Canvas, screen: Screen, generation: int, length: int) -> None:
    theme, row, track = canvas.theme, screen.timeline, screen.track
    back, step = slots(row.move_to(width=2 * STEP_COLUMNS * canvas.column), 2)
    for slot, label, command in ((back, "◄ Back", cmd.REWIND_PUZZLE), (step, "Step ►", cmd.STEP_PUZZLE)):
        draw_button(canvas, slot.inflate(-2 * canvas.scale, 0), label, partial(Perform, command))
    rail = track.inflate(0, 4 * canvas.scale - track.height)
    done = rail.move_to(width=rail.width * generation // length)
    canvas.fill(rail, mix(theme.ground, theme.text, 0.25))
    canvas.fill(done, theme.accent)
    canvas.fill(canvas.rect(0.75, 0.75, center=done.midright), theme.text)
    canvas.label(f"Gen {generation}/{length}", row, theme.dim, "right")


def _key_rows(level: Level, ghost: bool) -> list[tuple[str, int]]:
    if level.wired:
        rows: list[tuple[str, int]] = [("Head", Ink.ALIVE), ("Tail", Ink.ALIVE + 1), ("Wire", Ink.ALIVE + 2)]
    elif ghost and level.counted:
        rows = [("Lives on", Ink.ALIVE), ("Dies next", Ink.DYING), ("Is born next", Ink.BORN)]
    else:
        rows = []
    zones = {
        ("Keep as it is", Ink.GUARDED): level.keep.any(),
        ("Empty at the end", Ink.FORBIDDEN): level.empty.any() and not level.clears_all,
        ("Build here", Ink.FREE): not level.free.all(),
        ("Your pieces", Ink.OWN): True,
    }
    return rows + [row for row, present in zones.items() if present]


def draw_key(canvas: Canvas, room: Rect, level: Level, ghost: bool) -> None:
    """What the colors on this board mean, as far as there is room."""
    rows = _key_rows(level, ghost)[: room.height // canvas.line]
    pitch = min(room.height // max(1, len(rows)), 3 * canvas.line // 2)
    key = canvas.rect(20, 0, centerx=room.centerx, top=room.centery - len(rows) * pitch // 2)
    for index, (words, ink) in enumerate(rows):
        row = key.move_to(top=key.top + index * pitch, height=pitch)
        sample = Picture(
            canvas, Viewport.filling(canvas.grown(row.move_to(width=pitch), -2), Box(0, 0, 1, 1)), level
        )
        canvas.plate(canvas.grown(sample.view.area, 1), canvas.theme.ground, canvas.theme.frame)
        sample.swatch(ink)
        canvas.label(words, row.move(pitch + canvas.column // 2, 0))
