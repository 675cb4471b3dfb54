"""Mistakes that mypy must catch. Nothing runs this: once one passes, its unused `ignore` fails the lint."""

from game.commands import table as cmd
from game.scenes.game.controls import FlatControls
from game.scenes.title.menus import Destination
from game.ui.hints import Hints
from game.ui.scene import Scene
from game.ui.transitions import Bindings, Perform


def mistakes(controls: FlatControls) -> None:
    _renamed_handler: Bindings = {cmd.FIT: controls.fit_view}  # type: ignore[attr-defined]
    _missing_arguments: Bindings = {cmd.ZOOM_IN: controls.zoom}  # type: ignore[dict-item]
    _wrong_argument: Bindings = {cmd.EXPORT_PNG: lambda: controls.export(7)}  # type: ignore[arg-type]
    _not_for_directions: Bindings = cmd.PAN.to(controls.follow)  # type: ignore[arg-type]
    _misspelled_command: Bindings = {cmd.FTI: controls.fit}  # type: ignore[attr-defined]
    _hint_by_name: Hints = ("fit",)  # type: ignore[assignment]
    _command_by_name = Perform("fit")  # type: ignore[arg-type]
    _scene_by_name = Destination("Play", "P", "", "prompt:PromptScene")  # type: ignore[arg-type]


class MisspelledGroup(Scene):
    groups = ("plya",)  # type: ignore[assignment]
