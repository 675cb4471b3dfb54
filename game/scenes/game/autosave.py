"""Keeps the game for "continue" now and then, so that a power cut takes little."""

from game.scenes.game.stage import Overlay, Stage

# In seconds. Only time is lost with a game that has merely run on.
INTERVAL = 30.0
INTERVAL_WHILE_EDITED = 5.0


class Autosave(Overlay):
    """It draws nothing. The frame only takes a snapshot; the keeper's thread does the rest."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._waited = 0.0
        self._kept: object = None

    def update(self, dt: float) -> None:
        self._waited += dt
        sim, context = self.stage.sim, self.stage.context
        if self._waited < INTERVAL_WHILE_EDITED or context.keeper.busy:
            return
        if self._waited < INTERVAL and (
            context.keeper.failure or not context.keeper.at_stake(sim.snapshot())
        ):
            return
        state = sim.revision, sim.pace
        if state != self._kept or context.keeper.failure:
            self._waited, self._kept = 0.0, state
            context.keeper.keep(sim.snapshot(), quietly=bool(context.keeper.failure))
            if context.blocking:
                context.keeper.wait()
