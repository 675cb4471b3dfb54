"""Three dimensions: pick a start, a rule and a size, and watch them beside the menu."""

from collections.abc import Callable

from pygame import Rect

from game.base.errors import InputError
from game.board.cube import DEGREES_A_SECOND, draw_cube
from game.library.cubes import RULES, SIDES, STARTS, Start
from game.life.rules.cubic import CubeRule
from game.life.rules.notation import parse_rule
from game.life.rules.rule import Rule
from game.life.saved_game import SavedGame
from game.render.cube import Angle, View
from game.render.style import style_of
from game.sim.simulation import Simulation
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.dialogs import Ask
from game.ui.frames import draw_page, draw_panel, text_line
from game.ui.menu import Choice, Item, MenuScene, Row, cycled
from game.ui.scene import Push
from game.ui.transitions import Begin, Transition

MENU_COLUMNS = 34
PANEL_LINES = 14
PREVIEW_GENERATIONS = 96
PREVIEW_MEMORY_MB = 64
RULE_HELP = "4555 means: stay alive on 4 to 5 neighbors, be born on 5 to 5. Or list the counts: 3D4,7/5..8."


def ask_rule(context: Context, rule: str, take: Callable[[CubeRule], None]) -> Transition:
    def answer(text: str) -> None:
        typed = parse_rule(text or "4555")
        if not isinstance(typed, CubeRule):
            raise InputError(f"The rule {typed.notation} is for a flat matrix. Try 4555 or 3D5..7/6.")
        take(typed)

    return Push(Ask(context, "The cube's rule", answer, rule, RULE_HELP))


class CubeMenu(MenuScene):
    name = "three_dimensions"
    enter_starts = True
    see_through = False

    def __init__(self, context: Context) -> None:
        rows: list[Row] = [
            Item("Play", self.play, "Drag with the mouse, or use the arrows, to turn the cube.", "P"),
            Choice("Start", lambda: self.start.name, self._turn_start, "Each brings its own rule and size."),
            Choice("Size", lambda: "×".join([str(self.side)] * 3), self._turn_size, "Its walls wrap round."),
            Choice(
                "Rule", self._rule_name, self._turn_rule, "When a cell stays alive, and when one is born."
            ),
            Item(
                "Type a rule…", self.type_rule, "In Bays' notation, as 4555, or in Golly's, as 3D4,5/5.", "T"
            ),
        ]
        super().__init__(context, "Three dimensions", rows, MENU_COLUMNS)
        self.seed, self.angle = context.new_seed(), Angle()
        self._take(STARTS[0])
        self.preview = self._simulation()

    def _take(self, start: Start) -> None:
        self.start, self.side = start, start.side
        self.rule: Rule = parse_rule(start.rule)

    def _game(self) -> SavedGame:
        return SavedGame(self.start.pattern(self.rule, self.side, self.seed))

    def _simulation(self) -> Simulation:
        options = self.context.options._replace(memory_mb=PREVIEW_MEMORY_MB)
        return Simulation(self._game(), options, blocking=self.context.blocking)

    def _show(self) -> None:
        self.preview.cancel()
        self.preview = self._simulation()

    def _rule_name(self) -> str:
        return (isinstance(self.rule, CubeRule) and self.rule.bays) or self.rule.notation

    def _turn_start(self, steps: int) -> None:
        self._take(cycled(STARTS, self.start, steps))
        self._show()

    def _turn_size(self, steps: int) -> None:
        self.side = cycled([side for side in SIDES if side >= self.start.smallest], self.side, steps)
        self._show()

    def _turn_rule(self, steps: int) -> None:
        self._set_rule(parse_rule(cycled(list(RULES), self._rule_name(), steps)))

    def _set_rule(self, rule: Rule) -> None:
        self.rule = rule
        self._show()

    def type_rule(self) -> Transition:
        return ask_rule(self.context, self._rule_name(), self._set_rule)

    def play(self) -> Transition:
        game, self.seed = self._game(), self.context.new_seed()
        self._show()
        return Begin(game, edit=not game.pattern.cells.population, stay=True)

    def removed(self) -> None:
        self.preview.cancel()

    def update(self, dt: float) -> None:
        if self.preview.generation >= PREVIEW_GENERATIONS:
            self._show()
        self.preview.update(dt)
        if not self.context.settings.calm:
            self.angle = self.angle.turned(DEGREES_A_SECOND * dt, 0)

    def frame_key(self) -> object:
        return self.angle, self.preview.revision

    def draw(self, canvas: Canvas) -> None:
        page, line, theme = draw_page(canvas, self.title), canvas.line, canvas.theme
        canvas.label(self.menu.row.help, text_line(canvas, page, -1), theme.dim, "center")
        page.height -= line
        panel = Rect(0, 0, (MENU_COLUMNS + 4) * canvas.column, PANEL_LINES * line)
        room = min(page.width - panel.width - canvas.column, page.height)
        panel.midleft = page.centerx - (panel.width + canvas.column + room) // 2, page.centery
        picture = Rect(panel.right + canvas.column, page.centery - room // 2, room, room)
        draw_cube(canvas, self.preview, style_of(self.preview, canvas.palette), picture, View(self.angle))
        area = draw_panel(canvas, panel)
        self.menu.draw(canvas, text_line(canvas, area, 0, 7), self.click_row, 5 * line // 4)
        own_rule = self.rule == parse_rule(self.start.rule) and self.menu.row.label != "Rule"
        words = self.start.words if own_rule else RULES.get(self._rule_name(), "A rule of your own.")
        canvas.paragraph(words, text_line(canvas, area, 8, 4), theme.accent, "center")

    def state(self) -> dict[str, object]:
        return {"draft": self.rule.notation, "start": self.start.name, "side": self.side}
