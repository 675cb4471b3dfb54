"""What Ctrl+P shows: the saved worksheet on a card, which the same key then prints."""

from functools import partial

from game.commands import table as cmd
from game.export.pdf.worksheet import Worksheet
from game.scenes.filing import Filed, chosen_paper, print_file
from game.scenes.worksheet import Preview, WorksheetScene
from game.ui.canvas import Canvas, Pointer
from game.ui.frames import button_rect, draw_button, draw_panel, slots
from game.ui.hints import Hint, Hints
from game.ui.scene import Push, Replace, Scene
from game.ui.transitions import Action, Bindings, Perform, Pop, Transition

CARD_COLUMNS = 48


def offer_to_print(beneath: Scene, sheet: Worksheet) -> Transition:
    preview = Preview(sheet)
    return preview.file(beneath.context, lambda filed: Push(PrintOffer(beneath, preview, filed)))


class PrintOffer(Scene):
    """It is no dialog, since released replays go on from Ctrl+P in the scene that they were in.

    So it goes by that scene's name, and any other command closes it and is given to that scene.
    """

    see_through = True

    def __init__(self, beneath: Scene, preview: Preview, filed: Filed) -> None:
        super().__init__(beneath.context)
        self.name, self.groups = beneath.name, beneath.groups
        self.beneath, self.preview, self.filed = beneath, preview, filed

    def entered(self) -> None:
        self.context.notify(self.filed.whereabouts)
        self.context.sound("choose")

    def bindings(self) -> Bindings:
        passed_on: Bindings = {command: partial(Pop, Perform(command)) for command in self.beneath.bindings()}
        return passed_on | {
            cmd.WORKSHEET: lambda: Pop(print_file(self.context, self.filed)),
            cmd.PREVIEW_WORKSHEET: lambda: Replace(
                WorksheetScene(self.context, self.preview.sheet, answers=True)
            ),
        }

    def unbound_key(self, key: str) -> Transition:
        return Pop()

    def pointer(self, event: Pointer) -> Transition | None:
        passed_on = self.beneath.pointer(event)
        return Pop(passed_on) if event.kind == "press" else None

    def frame_key(self) -> object:
        return None

    def hints(self) -> Hints:
        printing = Hint(cmd.WORKSHEET, "Print"), Hint(cmd.PREVIEW_WORKSHEET, "Answers")
        return *printing, *self.beneath.hints()

    def draw(self, canvas: Canvas) -> None:
        body, key = canvas.grown(canvas.metrics.body, -6), self.context.keymap.label
        width = max(CARD_COLUMNS * canvas.column, body.width // 2)
        card = body.move_to(size=(width, min(body.height, width * 4 // 5)), bottomright=body.bottomright)
        canvas.zone(card, lambda: None)
        inside = draw_panel(canvas, card, "Print this worksheet?")
        row = button_rect(canvas, inside.width, bottomleft=inside.bottomleft)
        above = inside.move_to(height=inside.height - row.height - canvas.column)
        self.preview.draw(canvas, above, chosen_paper(self.context))
        buttons: tuple[tuple[str, Action], ...] = (
            (f"{key(cmd.WORKSHEET)} Print", partial(Perform, cmd.WORKSHEET)),
            (f"{key(cmd.PREVIEW_WORKSHEET)} Answers", partial(Perform, cmd.PREVIEW_WORKSHEET)),
            ("Not now", Pop),
        )
        for slot, (words, click) in zip(slots(row, len(buttons)), buttons, strict=True):
            draw_button(canvas, slot.inflate(-canvas.column // 2, 0), words, click)
