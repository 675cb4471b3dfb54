"""The commands that work on every screen. Their scenes are imported on first use, for a quick first frame."""

from game.app.input import groups_of, is_shut_out
from game.commands import table as cmd
from game.ui.context import Context
from game.ui.scene import Push, Stack
from game.ui.transitions import Bindings, Quit, Transition


def bindings_in_force(stack: Stack) -> Bindings:
    """The top scene's own handlers come before these."""
    context = stack.top.context
    return {
        cmd.HELP: lambda: _help(stack),
        cmd.COMMAND_MENU: lambda: _command_menu(stack),
        cmd.SETTINGS: lambda: _settings(stack),
        cmd.FULL_SCREEN: lambda: context.change_settings(full_screen=not context.settings.full_screen),
        cmd.MUTE: lambda: _mute(context),
        cmd.QUIT: Quit,
        **stack.top.bindings(),
    }


def _help(stack: Stack) -> Transition:
    from game.scenes.help import HelpScene

    scene, keymap = stack.top, stack.top.context.keymap
    commands = [
        command
        for command in bindings_in_force(stack)
        if not any(is_shut_out(command, key, scene) for key in keymap.keys(command)[:1])
    ]
    return Push(HelpScene(scene.context, groups_of(scene), commands, scene.rules_summary))


def _command_menu(stack: Stack) -> Transition | None:
    from game.scenes.help import CommandMenu

    if any(isinstance(scene, CommandMenu) for scene in stack):
        return None
    return Push(CommandMenu(stack.top.context, groups_of(stack.top), bindings_in_force(stack)))


def _settings(stack: Stack) -> Transition | None:
    from game.scenes.settings import SettingsScene

    if any(isinstance(scene, SettingsScene) for scene in stack):
        return None
    return Push(SettingsScene(stack.top.context))


def _mute(context: Context) -> None:
    context.change_settings(sound=not context.settings.sound)
    context.announce_switch("Sound", context.settings.sound)
