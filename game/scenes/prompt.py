"""The run-time prompt: a new game, a saved one, or the last one."""

from pygame import Rect

from game.board.cells import draw_thumbnail
from game.commands import table as cmd
from game.life.cells import NO_CELLS, Cells
from game.life.geometry import Box
from game.life.matrix import NAMED_MATRICES, Matrix
from game.life.pattern import Pattern
from game.life.saved_game import DEFAULT_DELAY, MAX_DELAY, SavedGame
from game.scenes.opening import opening_bindings
from game.sim.soup import soup
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.dialogs import ProgressDialog
from game.ui.frames import draw_page, draw_panel, text_line
from game.ui.hints import CHANGE, MOVE_IN_MENU, Hint, Hints
from game.ui.menu import Choice, Heading, Item, MenuScene, Row, cycled
from game.ui.scene import Push
from game.ui.transitions import Begin, Bindings, Perform, Transition

SOUP, EMPTY = "Random soup", "Empty: draw it"
SHAPES = {"R-pentomino": ".** **. .*.", "Pi": "*** *.* *.*"}
STARTS = (SOUP, *SHAPES, EMPTY)
SOUP_IN_INFINITY = Box.centered(96, 64)
MENU_COLUMNS = 36
PREVIEW_COLUMNS = 36
DELAY_HELP = "The wait between generations. 0 is fastest."
RESTORE_HELP = "Open a saved game or any pattern file."


class PromptScene(MenuScene):
    name = "prompt"
    enter_starts = True
    groups = ("menu", "files")
    see_through = False

    def __init__(self, context: Context) -> None:
        self.start, self.size, self.wrap, self.delay = SOUP, "small", False, DEFAULT_DELAY
        super().__init__(context, "Play", self._rows(), MENU_COLUMNS)
        self.seed = context.new_seed()
        self.cells = self._starting_cells()

    def bindings(self) -> Bindings:
        return {**super().bindings(), **opening_bindings(self.context)}

    def _rows(self) -> list[Row]:
        return [
            Item("New game", self.new_game, "Start a game with these choices.", "N"),
            Choice("Start", lambda: self.start, self._turn_start, "The cells that the game begins with."),
            Choice("Matrix", self._size_words, self._turn_size, "How much room the cells have."),
            Choice(
                "Edges", self._edge_words, self._turn_edges, "Dead edges are walls. Wrapping ones join up."
            ),
            Choice("Delay", lambda: str(self.delay), self._turn_delay, DELAY_HELP),
            Heading(),
            Item("Restore a saved game", lambda: Perform(cmd.OPEN_FILE), RESTORE_HELP, "R"),
            Item("Continue the last game", self.continue_game, "Go on where you left off.", "C"),
        ]

    @property
    def matrix(self) -> Matrix:
        return NAMED_MATRICES[self.size].wrapped(self.wrap)

    def _size_words(self) -> str:
        matrix = self.matrix
        return self.size.capitalize() + ("" if matrix.infinite else f" {matrix.width}×{matrix.height}")

    def _edge_words(self) -> str:
        return "None" if self.matrix.infinite else "Wrapping" if self.wrap else "Dead"

    def _turn_start(self, steps: int) -> None:
        self.start = cycled(STARTS, self.start, steps)
        self.cells = self._starting_cells()

    def _turn_size(self, steps: int) -> None:
        self.size = cycled(list(NAMED_MATRICES), self.size, steps)
        self.cells = self._starting_cells()

    def _turn_edges(self, steps: int) -> None:
        self.wrap = not self.wrap

    def _turn_delay(self, steps: int) -> None:
        self.delay = min(max(self.delay + steps, 0), MAX_DELAY)

    def _starting_cells(self) -> Cells:
        if self.start == SOUP:
            return soup(self.matrix.box or SOUP_IN_INFINITY, self.seed)
        return Cells.from_picture(SHAPES[self.start]).centered() if self.start in SHAPES else NO_CELLS

    def new_game(self) -> Transition:
        pattern = Pattern(self.cells, matrix=self.matrix, name="" if self.start == EMPTY else self.start)
        self.seed = self.context.new_seed()
        self.cells = self._starting_cells()
        return Begin(SavedGame(pattern, delay=self.delay), edit=self.start == EMPTY, surprise=True)

    def continue_game(self) -> Transition:
        def begin(game: SavedGame | None) -> Transition | None:
            if game is None:
                self.context.notify("There is no game to continue yet")
            return Begin(game, surprise=True) if game else None

        last_game = self.context.continue_writer.last_game
        return Push(ProgressDialog(self.context, "Opening the last game", lambda _: last_game(), begin))

    def hints(self) -> Hints:
        starts = self.menu.index == 0 or isinstance(self.menu.row, Choice)
        change = [CHANGE] if isinstance(self.menu.row, Choice) else []
        return (Hint(cmd.CHOOSE, "Start" if starts else "Choose"), MOVE_IN_MENU, *change, cmd.HELP, cmd.BACK)

    def draw(self, canvas: Canvas) -> None:
        page, line, column = draw_page(canvas, "Play"), canvas.line, canvas.column
        pitch = line + line // 3
        height = len(self.menu.rows) * pitch + 2 * line
        both = Rect(0, 0, (MENU_COLUMNS + PREVIEW_COLUMNS + 6) * column, height)
        both.center = page.centerx, page.centery - line
        panel = Rect(both.topleft, ((MENU_COLUMNS + 4) * column, both.height))
        self.menu.draw(canvas, draw_panel(canvas, panel), self.click_row, pitch)
        preview = Rect(both.right - PREVIEW_COLUMNS * column, both.top, PREVIEW_COLUMNS * column, both.height)
        preview.inflate_ip(0, -12 * canvas.scale)
        draw_thumbnail(canvas, self.cells, preview)
        if self.start == EMPTY:
            canvas.label("You draw the cells", preview, canvas.theme.dim, "center")
        canvas.outline(preview, canvas.theme.good if self.matrix.wraps else canvas.theme.frame)
        canvas.zone(preview, self.new_game)
        below = Rect(page.left, both.bottom, page.width, 2 * line)
        canvas.label(self.menu.row.help, text_line(canvas, below, 1), align="center")
