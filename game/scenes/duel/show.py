"""A duel between two of the ladder's opponents, for the attract mode. It is silent, and stores nothing."""

from pygame import Rect

from game.modes.duel.match import Match
from game.modes.duel.opponents import LADDER
from game.modes.duel.rules import Duel
from game.scenes.duel.arena import Arena
from game.scenes.duel.bout import Bout
from game.ui.canvas import Canvas
from game.ui.confetti import draw_confetti
from game.ui.context import Context

# Times the pace of a played duel.
SPEED, CALM_SPEED = 2.2, 1.3
# In seconds.
OPENING_HOLD = 1.0
CLOSING_HOLD = 2.5
LONGEST_SHOW = 25.0
# Rungs of the ladder. They are far apart, so that the duel mostly ends within the show.
PAIRS = ((0, 3), (4, 1), (2, 4), (3, 1), (4, 0))


class DuelShow:
    about = "Add a cell or remove one, and a generation passes. Outlive a friend, or five opponents."
    credit = "Press D on the title"

    def __init__(self, context: Context, area: Rect) -> None:
        self.context = context
        # Not a new seed: the soup that the player gets next must not depend on having waited.
        day = context.today.toordinal()
        left, right = (LADDER[rung] for rung in PAIRS[day % len(PAIRS)])
        self.name = f"Duel: {left.name} and {right.name}"
        self.bout = Bout(context, Match(Duel(day), (left, right)))
        self.seconds = 0.0
        self._speed = CALM_SPEED if context.settings.calm else SPEED
        self.place(area)

    def place(self, area: Rect) -> None:
        self.area, self.arena = area, Arena(self.context.metrics, area)

    @property
    def note(self) -> str:
        match, position = self.bout.match, self.bout.position
        if not (result := position.result):
            return match.duel.summary(position)
        return "A draw" if result.winner is None else f"{match.name(result.winner)} wins"

    @property
    def _seconds_since_end(self) -> float:
        return self.bout.seconds / self._speed if self.bout.phase == "over" else 0.0

    @property
    def over(self) -> bool:
        return self.seconds >= LONGEST_SHOW or self._seconds_since_end >= CLOSING_HOLD

    @property
    def key(self) -> object:
        return self.bout.key, self._seconds_since_end

    def update(self, dt: float) -> None:
        self.seconds += dt
        if self.seconds >= OPENING_HOLD:
            self.bout.update(dt * self._speed)

    def close(self) -> None:
        self.bout.close()

    def draw(self, canvas: Canvas) -> None:
        with canvas.clipped(self.area):
            canvas.fill(self.area, canvas.theme.ground)
            self.arena.draw(canvas, self.bout)
            result = self.bout.position.result
            if result and result.winner is not None:
                draw_confetti(canvas, self.arena.panels[result.winner], self._seconds_since_end)
