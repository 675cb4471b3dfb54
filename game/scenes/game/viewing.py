"""The commands that change how a game is seen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.base.numbers import brief
from game.life.geometry import Box
from game.scenes.game.board import SMALLEST_GRID_CELL
from game.sim.action import action_box
from game.sim.overview import LARGEST_SEEN_AT_ONCE
from game.ui.transitions import Push, Transition
from game.ui.working import Working

if TYPE_CHECKING:
    from game.scenes.game.scene import GameScene


def zoom_in(scene: GameScene) -> None:
    _zoom(scene, closer=True)


def zoom_out(scene: GameScene) -> None:
    _zoom(scene, closer=False)


def _zoom(scene: GameScene, closer: bool) -> None:
    scene.stage.camera.zoom(closer, scene.focus)
    size, zoom = scene.view.size, scene.view.zoom
    scene.context.notify(f"Zoom 1:{brief(1 << zoom)}" if zoom else f"Zoom {size}:1")


def fit(scene: GameScene) -> Transition | None:
    """Frames the action, or everything if the action is framed already."""
    camera, world = scene.stage.camera, scene.sim.world

    def show(action: Box | None) -> None:
        scene.context.notify(f"Showing {camera.fit(action)}")

    if not camera.on_action and world.nbytes > LARGEST_SEEN_AT_ONCE:
        return Push(Working(scene.context, "Finding the action", lambda task: action_box(world), show))
    show(None if camera.on_action else action_box(world))
    return None


def follow(scene: GameScene) -> None:
    camera = scene.stage.camera
    camera.following = not camera.following
    scene.context.announce_switch("Follow", camera.following)


def grid(scene: GameScene) -> None:
    scene.stage.grid = not scene.stage.grid
    if scene.shows_grid and scene.view.size < SMALLEST_GRID_CELL:
        scene.context.notify("Grid lines on: zoom in to see them")
    else:
        scene.context.announce_switch("Grid lines", scene.shows_grid)


def pacer(scene: GameScene) -> None:
    look = scene.sim.look = scene.sim.look._replace(pacer=not scene.sim.look.pacer)
    scene.context.announce_switch("Pacer", look.pacer)
