"""Choosing another hunt: the lists of symmetries and rules, and the trial and the question that follow."""

from collections.abc import Callable
from functools import cache, partial

from game.base.errors import GameError, InputError
from game.base.numbers import counted
from game.life.rules.notation import parse_rule, parse_rule_and_matrix
from game.life.rules.rule import Rule
from game.render import inks
from game.scenes.hunt.pots import draw_soup
from game.search.hunt import hunt
from game.search.results import Result
from game.search.soups import SYMMETRIES, Soups, why_not_searchable
from game.storage.own_rules import read_own_rules
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.dialogs import Ask, Confirm, ProgressDialog
from game.ui.frames import draw_dialog, text_line
from game.ui.menu import Item, MenuScene
from game.ui.scene import Push, Replace
from game.ui.transitions import Pop, Transition

Take = Callable[[Soups], Transition | None]

# By the part of a symmetry's name before its last digit, which only says where the middle lies.
SHAPES = {
    "C": "No symmetry",
    "C2_": "Half turn",
    "C4_": "Quarter turn",
    "D2_+": "One mirror",
    "D2_x": "Diagonal mirror",
    "D4_+": "Two mirrors",
    "D4_x": "Two diagonal mirrors",
    "D8_": "Four mirrors",
}
# Rules whose soups settle, by names that can be typed.
RULES = {
    "Life": "Conway's rule, the only one in which finds earn stars",
    "HighLife": "Nearly Life, with a pattern that copies itself",
    "EightLife": "Nearly Life, but a cell with eight neighbors lives",
    "tlife": "Soups calm down soon, and a T of four cells flies",
    "Day & Night": "Live and dead cells behave alike",
    "2x2": "Many small still lifes and oscillators",
    "Morley": "Slow ships, and oscillators with long periods",
    "Just Friends": "Sparse ash of many kinds",
    "Flock": "Soups crumble into tiny pieces",
    "Anneal": "Soups melt into smooth blobs",
}
SYMMETRY_HELP = "Symmetric soups leave large, strange things, but no legendary ones."
RULE_HELP = "Two states, and no B0: such as B36/S23, B3/S2-i34q or a rule's name."
LIST_COLUMNS, PICTURE_COLUMNS, LIST_LINES = 32, 26, 20
# A hunt of more seconds than this is not given up without a question.
WORTH_ASKING = 30


def shape_of(symmetry: str) -> str:
    return SHAPES.get(symmetry.rstrip("124"), "A strip")


@cache
def name_of_rule(rule: Rule) -> str:
    return next((name for name in RULES if parse_rule(name) == rule), rule.notation)


def offer_change(context: Context, present: Result, soups: Soups, start: Callable[[], None]) -> Transition:
    """The present hunt is given up only for one that can run."""

    def tried(_: object) -> Transition | None:
        if present.seconds <= WORTH_ASKING:
            start()
            return None
        so_far = counted(present.findings.count, "soup")
        question = f"Give up this hunt of {so_far}, and start anew? Your field guide keeps its finds."
        return Push(Confirm(context, question, start))

    def refused(error: GameError) -> None:
        context.show_error(InputError(f"{error} The hunt goes on as it was."))

    # A search of no soups does nothing but try whether they explode.
    return Push(ProgressDialog(context, "Trying some soups", partial(hunt, soups, 0, 0), tried, refused))


class SymmetryMenu(MenuScene):
    """Beside the list stands a soup of the marked symmetry."""

    name = "hunt_symmetry"

    def __init__(self, context: Context, soups: Soups, take: Take) -> None:
        def choose(symmetry: str) -> Transition:
            return Pop(take(soups._replace(symmetry=symmetry)))

        rows = [Item(shape_of(symmetry), partial(choose, symmetry), note=symmetry) for symmetry in SYMMETRIES]
        super().__init__(context, "Symmetry", rows)
        self.menu.mark(SYMMETRIES.index(soups.symmetry))
        self._soups = soups

    def draw(self, canvas: Canvas) -> None:
        area = draw_dialog(canvas, self.title, LIST_COLUMNS + 2 + PICTURE_COLUMNS, LIST_LINES)
        self.menu.draw(canvas, area.move_to(width=LIST_COLUMNS * canvas.column), self.click_row)
        side = area.move_to(width=PICTURE_COLUMNS * canvas.column).move_to(right=area.right)
        picture = side.move_to(height=side.width)
        soups = self._soups._replace(symmetry=SYMMETRIES[self.menu.index])
        draw_soup(canvas, picture, soups, 0, inks.CYAN)
        words = text_line(canvas, side.move_to(top=picture.bottom + canvas.line // 2), 0, 3)
        canvas.paragraph(SYMMETRY_HELP, words, canvas.theme.dim, "center")


class HuntRuleMenu(MenuScene):
    name = "hunt_rule"

    def __init__(self, context: Context, soups: Soups, take: Take) -> None:
        self._soups, self._take = soups, take
        own = [
            (named.name, named.notation, "Your own") for named in read_own_rules(context.folders.home).value
        ]
        built_in = [(name, parse_rule(name).notation, words) for name, words in RULES.items()]
        rows = [
            Item(name, partial(self._choose, notation), words, note=notation[:20])
            for name, notation, words in built_in + own
        ]
        typed = Item("Type a rule…", self._ask, "Any B/S or isotropic rule whose soups settle", "T")
        super().__init__(context, "Rule", [*rows, typed], 54)
        notations = [notation for _, notation, _ in built_in + own]
        self.menu.mark([*notations, soups.rule.notation].index(soups.rule.notation))

    def _choose(self, notation: str) -> Transition:
        return Pop(self._take_rule(notation))

    def _ask(self) -> Transition:
        return Replace(Ask(self.context, "Rule", self._take_rule, self._soups.rule.notation, RULE_HELP))

    def _take_rule(self, typed: str) -> Transition | None:
        rule, matrix = parse_rule_and_matrix(typed)
        if refusal := why_not_searchable(rule):
            raise InputError(refusal)
        if matrix:
            raise InputError("Soups run in the infinite matrix, so give the rule without its suffix.")
        return self._take(self._soups._replace(rule=rule))
