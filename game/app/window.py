"""The window. The system measures it in points, and on a high-DPI screen each point is several pixels."""

import ctypes
import os

import pygame

from game.base.assets import asset_path
from game.base.errors import WorkError
from game.life.geometry import Point
from game.ui.metrics import LEAST_ROOM, SMALLEST_WINDOW
from game.ui.sdl import sdl_library

Size = tuple[int, int]

REPLAY_SIZE = (1280, 720)
# The first window takes up to this much of the desktop's width and height.
FIRST_SHARE = 0.75
KEY_REPEAT_MS = (300, 40)
TITLE_BAR_LIBRARY = "libdecor-0.so.0"
# SDL falls back to these when there is no screen, and the game would then run where nobody sees it.
UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")
NO_DISPLAY = (
    "There is no display to open a window on. "
    'Without one, "vgalife run FILE -g 100 --show" steps a pattern in the terminal.'
)


class Window:
    def __init__(self, size: Size, high_dpi: bool = False) -> None:
        self._window = pygame.Window(
            "VGALIFE", _at_least_smallest(size), resizable=True, allow_high_dpi=high_dpi
        )
        self._window.minimum_size = SMALLEST_WINDOW
        self._window.set_icon(pygame.image.load(asset_path("icon.png")))
        self.is_full_screen = False
        pygame.key.set_repeat(*KEY_REPEAT_MS)

    @property
    def surface(self) -> pygame.Surface:
        return self._window.get_surface()

    @property
    def size(self) -> Size:
        """In points."""
        return self._window.size

    @property
    def _density(self) -> float:
        return self.surface.width / self.size[0]

    def pixel_at(self, point: tuple[float, float]) -> Point:
        return int(point[0] * self._density), int(point[1] * self._density)

    def show_candidates_at(self, caret: pygame.Rect) -> None:
        """Tells an input method where its list belongs. The caret is in pixels."""
        pygame.key.set_text_input_rect([int(pixels / self._density) for pixels in caret])

    def flip(self, caption: str) -> None:
        title = f"{caption} - VGALIFE" if caption else "VGALIFE"
        if title != self._window.title:
            self._window.title = title
        self._window.flip()

    def resize(self, size: Size) -> None:
        self._window.size = _at_least_smallest(size)

    def show_full_screen(self, full: bool) -> None:
        try:
            if full:
                self._window.set_fullscreen(desktop=True)
            else:
                self._window.set_windowed()
        except pygame.error as error:
            raise WorkError(f"The screen could not be switched: {error}") from error
        self.is_full_screen = full

    def close(self) -> None:
        self._window.destroy()


def replay_window() -> Window:
    """The same pixels on every screen, since a script's clicks count them."""
    _start_video()
    return Window(REPLAY_SIZE)


def player_window(last_size: Size) -> Window:
    """With a size of 0 x 0, one that suits the desktop."""
    if os.environ.get("WAYLAND_DISPLAY") and not os.environ.get("SDL_VIDEODRIVER"):
        # SDL would choose X11, whose windows a scaled desktop stretches.
        # Its own Wayland window needs OpenGL, and on GNOME has no title bar without libdecor.
        try:
            ctypes.CDLL(TITLE_BAR_LIBRARY)
            return _window_on_desktop(last_size, "wayland")
        except (OSError, pygame.error, WorkError):
            pygame.display.quit()
    return _window_on_desktop(last_size)


def _window_on_desktop(last_size: Size, driver: str = "") -> Window:
    _start_video(driver)
    width, height = pygame.display.get_desktop_sizes()[0]
    scale = max(2, int(FIRST_SHARE * min(width / LEAST_ROOM[0], height / LEAST_ROOM[1])))
    wanted = last_size if any(last_size) else (scale * LEAST_ROOM[0], scale * LEAST_ROOM[1])
    window = Window((min(wanted[0], width), min(wanted[1], height * 15 // 16)), high_dpi=True)
    _ = window.surface  # Fails here if nothing can be drawn.
    return window


def has_screen() -> bool:
    return pygame.display.get_init() and pygame.display.get_driver() not in UNSEEN_DRIVERS


def _at_least_smallest(size: Size) -> Size:
    return max(size[0], SMALLEST_WINDOW[0]), max(size[1], SMALLEST_WINDOW[1])


def _start_video(driver: str = "") -> None:
    # The picture is drawn in software, and copying it through OpenGL only adds time.
    if not os.environ.get("WAYLAND_DISPLAY") and os.environ.get("DISPLAY"):
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "vgalife")
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    sdl_library().SDL_SetHint(b"SDL_VIDEODRIVER", driver.encode())
    sdl_library().SDL_SetHint(b"SDL_IME_SHOW_UI", b"1")
    try:
        pygame.display.init()
    except pygame.error as error:
        raise WorkError(NO_DISPLAY) from error
    if not has_screen() and not os.environ.get("SDL_VIDEODRIVER"):
        raise WorkError(NO_DISPLAY)
