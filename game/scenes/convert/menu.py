"""Convert: the same game in another matrix."""

from functools import partial

from game.base.numbers import brief
from game.life.matrix import NAMED_MATRICES, Matrix
from game.life.matrix_notation import parse_matrix
from game.life.pattern import Pattern
from game.scenes.convert.cutting import CutQuestion
from game.scenes.game.stage import Stage
from game.scenes.game.status import matrix_words
from game.sim.refitting import Refit, best_refit
from game.ui.dialogs import Ask
from game.ui.menu_scene import MenuScene
from game.ui.transitions import Pop, Push, Replace, Transition
from game.ui.widgets.menu import Choice, Heading, Item, Row
from game.ui.working import Working

SIZE_HELP = (
    "Width and height, such as 300x200, up to 16,384 a side. Golly's grids, such as K40*,30, work too."
)
# M mutes, everywhere.
HOT_LETTERS = {"small": "S", "medium": "d", "large": "L", "infinite": "I"}
EDGES_HELP = "Dead edges are walls. Wrapping ones join up. Set this, then choose a size."


class ConvertMenu(MenuScene):
    name = "convert"

    def __init__(self, stage: Stage) -> None:
        self.stage, now = stage, stage.sim.world.matrix
        self.wrap = now.wraps
        kept = "Cells, colors and generation are kept, and it can be undone."
        rows: list[Row] = [Choice("Edges", self._edge_words, self._turn_edges, EDGES_HELP), Heading()]
        for name, matrix in NAMED_MATRICES.items():
            note = "no edges" if matrix.infinite else f"{matrix.width}×{matrix.height}"
            rows.append(Item(name.capitalize(), partial(self._pick, matrix), kept, HOT_LETTERS[name], note))
        rows.append(Item("Custom size…", self._ask_size, "Any width and height.", "C"))
        if not now.infinite:
            rows.append(Item("Keep this size", partial(self._pick, now), "Change the edges alone.", "K"))
        super().__init__(stage.context, f"Convert from {matrix_words(now)}", rows)
        names = list(NAMED_MATRICES)
        self.menu.mark(2 + names.index(now.name) if now.name in names else len(rows) - 1)

    def _edge_words(self) -> str:
        return "Wrapping" if self.wrap else "Dead"

    def _turn_edges(self, steps: int) -> None:
        self.wrap = not self.wrap

    def _turn(self, steps: int) -> None:
        """The edges are all that there is to turn, so left and right do it from any row."""
        self.context.sound("move")
        self._turn_edges(steps)

    def unbound_key(self, key: str) -> Transition | None:
        if key in ("w", "e"):
            self._turn(1)
            return None
        return super().unbound_key(key)

    def _pick(self, matrix: Matrix) -> Transition:
        return Pop(convert_to(self.stage, self._edged(matrix)))

    def _edged(self, matrix: Matrix) -> Matrix:
        return matrix if matrix.wraps and self.wrap else matrix.wrapped(self.wrap)

    def _ask_size(self) -> Transition:
        now = self.stage.sim.world.matrix

        def answer(text: str) -> Transition | None:
            matrix = parse_matrix("x".join(text.split()) if text.replace(" ", "").isdigit() else text)
            return convert_to(self.stage, matrix if matrix.wraps else self._edged(matrix))

        suggestion = f"{now.width}x{now.height}" if now.box else "300x200"
        return Replace(Ask(self.context, "Custom size", answer, suggestion, SIZE_HELP))


def convert_to(stage: Stage, matrix: Matrix) -> Transition | None:
    """Asks first if cells would be cut off. Raises InputError if the rule cannot run in that matrix."""
    world, context, middle = stage.sim.world, stage.context, stage.view.middle
    if matrix == world.matrix:
        context.notify(f"The matrix is {matrix_words(matrix)} already")
        return None
    for rule in (world.rule, *world.environment.painted_zones.values()):
        rule.check_matrix(matrix)

    def decide(refit: Refit) -> Transition | None:
        return (
            Push(CutQuestion(stage, refit, partial(_convert, stage)))
            if refit.losses
            else _convert(stage, refit)
        )

    return Push(
        Working(context, "Converting", lambda task: best_refit(world.pattern(), matrix, middle), decide)
    )


def _convert(stage: Stage, refit: Refit) -> Transition:
    def done(pattern: Pattern) -> None:
        stage.sim.change(pattern, refit.offset)
        stage.selection = None
        stage.camera.converted()
        lost = f", without {brief(refit.lost)} cell{'s' * (refit.lost != 1)}" if refit.lost else ""
        undo = stage.context.keymap.label("undo")
        stage.context.notify(f"Converted to {matrix_words(refit.matrix)}{lost}. {undo} undoes it")

    return Push(Working(stage.context, "Converting", lambda task: refit.result(), done))
