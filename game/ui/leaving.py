"""Before a game is replaced or the program ends: keeps what was drawn, and asks if that fails."""

from collections.abc import Callable
from functools import partial

from game.base.errors import WorkError
from game.commands import table as cmd
from game.ui.context import Context
from game.ui.dialogs import Confirm, ProgressDialog
from game.ui.scene import Push, Stack
from game.ui.transitions import Begin, Quit, Transition


class LossQuestion(Confirm):
    name = "unkept"

    def __init__(
        self, context: Context, trouble: str, request: Begin | Quit, give_up: Callable[[], None]
    ) -> None:
        def go_on() -> Transition:
            give_up()
            return request

        self.exiting = isinstance(request, Quit)
        question = f"{'Exit' if self.exiting else 'Go on'} and lose it? (Y/N)"
        super().__init__(context, f"What you drew could not be kept.\n{trouble}\n\n{question}", go_on)

    def entered(self) -> None:
        self.context.sound("error")


def keep_first(context: Context, stack: Stack, request: Begin | Quit) -> Transition | None:
    """None if nothing drawn is at stake. Else a transition that ends in the request, or in a refusal."""
    if isinstance(request, Begin):
        return _keep_game(context, stack, request)
    if isinstance(stack.top, LossQuestion) and stack.top.exiting:
        return None  # To be told twice is an answer.
    return _keep_game(context, stack, request) or _keep_sketches(context, stack, request)


def _keep_game(context: Context, stack: Stack, request: Begin | Quit) -> Transition | None:
    writer = context.continue_writer
    on_screen = next(filter(None, (scene.game_in_progress() for scene in stack)), None)
    game = on_screen or writer.unwritten
    if game is None or not writer.has_unsaved_edits(game):
        return None
    if isinstance(request, Begin) and request.game.identity == game.identity:
        return None
    writer.keep(game, quietly=True)

    def ask_if_failed(_: None) -> Transition:
        if not writer.has_unsaved_edits(game):
            return request
        save = context.keymap.label(cmd.SAVE)
        way = f"To save it in another place, answer N{'' if on_screen else ', continue it'} and press {save}."
        return Push(
            LossQuestion(context, f"{writer.failure}\n\n{way}", request, partial(writer.mark_safe, game))
        )

    return Push(ProgressDialog(context, "Keeping your game", lambda _: writer.wait(), ask_if_failed))


def _keep_sketches(context: Context, stack: Stack, request: Quit) -> Transition | None:
    for scene in stack:
        scene.hand_in_sketches()
    try:
        context.sketches.write()
    except WorkError as error:
        return Push(LossQuestion(context, str(error), request, context.sketches.unwritten.clear))
    return None
