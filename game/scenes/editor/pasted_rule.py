"""The offer to switch to the rule of a pattern that was pasted or stamped. It asks no question."""

from functools import partial

from pygame import Rect

from game.base.jobs import Task
from game.base.numbers import counted
from game.commands import table as cmd
from game.life.conversion import dropped_by, switched
from game.life.pattern import Pattern
from game.modes.free_play import FreeMove
from game.scenes.editor.hand import Ghost, Hand
from game.scenes.game.game import Game
from game.sim.editing import Conversion
from game.sim.moment import Moment
from game.ui.canvas import Canvas
from game.ui.dialogs import Confirm, ProgressDialog
from game.ui.font import columns, shortened
from game.ui.frames import draw_backing, draw_button
from game.ui.scene import Push
from game.ui.transitions import Perform, Transition

LONGEST_RULE = 18


def use_pasted_rule(game: Game, hand: Hand) -> Transition | None:
    """One undo step. It asks first if the game has cells in states that the rule lacks."""
    pattern, now, color = hand.foreign, game.sim.history.now, game.sim.look.color
    if pattern is None:
        return None
    rule, context = pattern.rule, game.context
    rule.check_matrix(now.world.matrix)

    def work(task: Task) -> tuple[Moment, Ghost, int]:
        present = now.world.pattern()
        moment = game.mode.after(now, FreeMove(Conversion(switched(present, rule)), color))
        return moment, Ghost.of(pattern, moment.world), dropped_by(present, rule)

    def switch(moment: Moment, fresh: Ghost) -> None:
        ghost = hand.ghost
        game.sim.adopt(moment)
        # One that has the right states already stays as the player has turned it.
        kept = ghost and rule.legend == now.world.rule.legend and not ghost.age
        hand.hold(
            ghost._replace(world=moment.world, earliest=None, chosen_age=0) if ghost and kept else fresh
        )
        undo = context.keymap.label(cmd.UNDO)
        context.notify(f"The rule is now {shortened(rule.notation, 50)}. {undo} goes back")

    def done(outcome: tuple[Moment, Ghost, int]) -> Transition | None:
        moment, fresh, dropped = outcome
        if not dropped:
            switch(moment, fresh)
            return None
        cause, loss = (
            f"{rule.notation} lacks the states of {now.world.rule.notation}.",
            counted(dropped, "cell"),
        )
        question = f"{cause}\n{loss} would be dropped.\nChange the rule? (Y/N)"
        return Push(Confirm(context, question, partial(switch, moment, fresh)))

    return Push(ProgressDialog(context, "Changing the rule", work, done))


def draw_offer(canvas: Canvas, game: Game, pattern: Pattern, room: Rect) -> Rect:
    """At the top of the room, where it holds still for a click. Gives the room that is left."""
    words = f"Made for {shortened(pattern.rule.notation, LONGEST_RULE)}"
    offer = f"{game.context.keymap.label(cmd.USE_PASTED_RULE)} Use its rule"
    plate = canvas.rect(columns(words + offer) + 5, 1.5, topleft=room.topleft)
    draw_backing(canvas, plate)
    canvas.label(words, plate.inflate(-2 * canvas.column, 0), canvas.theme.hot)
    inside = canvas.grown(plate, -3)
    button = inside.move_to(width=(columns(offer) + 2) * canvas.column, right=inside.right)
    draw_button(canvas, button, offer, partial(Perform, cmd.USE_PASTED_RULE))
    return room.move_to(height=room.bottom - plate.bottom - 2 * canvas.scale, bottom=room.bottom)
