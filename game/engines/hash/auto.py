"""A world that runs on tiles or on HashLife, whichever it measures to be faster.

Tiles are quick from the first generation; HashLife is slow until it has learned the pattern, and then may be
faster without limit. So each turn of tiles saves up a share of its time as a balance for trying HashLife.
HashLife's work is charged to that balance, and each step earns what tiles would have taken. It runs until the
balance is spent. Every generation that either engine computes is kept.
"""

from __future__ import annotations

import weakref
from collections.abc import Callable
from dataclasses import dataclass, replace
from math import inf
from time import perf_counter

from game.base.errors import StoppedError, WorkError
from game.base.jobs import Task
from game.engines.bits import BitWorld
from game.engines.hash.tree import BYTES_A_SPELLED_BLOCK
from game.engines.hash.world import HashWorld
from game.engines.world import World
from game.engines.wrapper import WrapperWorld
from game.life.cells import Edit
from game.life.pattern import Pattern
from game.life.quadtree import Quadtree
from game.native.hashlife import HashStore
from game.native.library import Kernel

Clock = Callable[[], float]

FIRST_TURN, LONGEST_TURN = 0.004, 0.25
# An advance that tiles finish in this many seconds is not worth a change.
QUICK_ENOUGH = 0.001
# Nor is a whole run, past and ahead, of this many: a cold HashLife would not earn back its start.
SHORT_RUN = 0.06
# What a turn of tiles saves up, as a share of its time: more when they still have far to go.
LEAST_SHARE, MOST_SHARE = 0.05, 4.0
# The speed of tiles counts for half once HashLife has run for this many turns, so it is measured anew.
TURNS_TO_DOUBT = 30
# Guesses, in seconds: to step an 8x8 block on tiles, to carry one to the other engine, and any change at all.
BLOCK_STEP, BLOCK_MOVE, LEAST_MOVE = 4e-9, 5e-7, 5e-4
CELLS_A_BLOCK = 10
# Floats end near 2**1024, and no plan changes beyond this.
FAR = 1 << 200


@dataclass
class Account:
    """What has been measured so far. Each advance works on its own copy and leaves it to the new world."""

    kernel: Kernel
    memory_mb: int
    clock: Clock
    tile_pace: float = 0.0  # seconds a generation
    turn: float = FIRST_TURN
    spent: float = 0.0  # by the present engine, in its present turn
    balance: float = 0.0
    granted: float = 0.0  # to the last try of HashLife, unless that paid. The next gets twice as much.
    store: weakref.ref[HashStore] | None = None

    def worth(self, generations: int) -> float:
        return self.tile_pace * min(generations, FAR) / (1 + self.spent / (TURNS_TO_DOUBT * self.turn))


class _Turn(Task):
    """A task that also stops at a time."""

    def __init__(self, task: Task, clock: Clock, seconds: float) -> None:
        super().__init__()
        self._task = task
        self._clock = clock
        self._ends = clock() + seconds

    @property
    def stopped(self) -> bool:
        return self._task.stopped or self._clock() > self._ends

    @property
    def flag_address(self) -> int:
        return self._task.flag_address


class AutoWorld(WrapperWorld):
    def __init__(self, inner: World, account: Account) -> None:
        super().__init__(inner)
        self._account = account

    @classmethod
    def from_pattern(
        cls, pattern: Pattern, kernel: Kernel, memory_mb: int, clock: Clock = perf_counter
    ) -> AutoWorld:
        """For a pattern that both engines can run. It starts on the one that takes it as it is."""
        account = Account(kernel, memory_mb, clock)
        if isinstance(pattern.cells, Quadtree):
            account.tile_pace = BLOCK_STEP * min(pattern.cells.block_count, FAR)
            account.balance = FIRST_TURN
            return cls(_on_hash(pattern, account), account)
        return cls(BitWorld.from_pattern(pattern, kernel, memory_mb), account)

    def edited(self, edit: Edit) -> AutoWorld:
        return AutoWorld(self._inner.edited(edit), self._account)

    def holding(self, tree: Quadtree) -> AutoWorld | None:
        inner = self._inner.holding(tree)
        return AutoWorld(inner, self._account) if inner else None

    def advanced(self, generations: int, task: Task | None = None) -> AutoWorld:
        advance = _Advance(self._inner, generations, replace(self._account), task or Task())
        advance.run()
        return AutoWorld(advance.world, advance.account)


class _Advance:
    """One call of `advanced`, in which the engines take turns."""

    def __init__(self, world: World, generations: int, account: Account, task: Task) -> None:
        self.world = world
        self.account = account
        self._generations = generations
        self._end = world.generation + generations
        self._task = task
        self._tiles_are_full = False  # then HashLife has to finish

    @property
    def _left(self) -> int:
        return self._end - self.world.generation

    def run(self) -> None:
        started = perf_counter()
        while self._left > 0 and not self._task.stopped:
            world = self.world
            try:
                if isinstance(world, HashWorld):
                    self._step_hash(world)
                else:
                    self._step_tiles()
            except WorkError:
                if self._tiles_are_full or not (self._change() or self._task.stopped):
                    raise
                self._tiles_are_full = not isinstance(world, HashWorld)
            self._task.progress = 1 - self._left / self._generations
        if isinstance(self.world, HashWorld):
            self.world.prepare_reading(perf_counter() - started, self._task)

    def _step_tiles(self) -> None:
        account, before = self.account, self.world.generation
        # A turn too short to pay for a change would only leave one more copy of a big world in memory.
        account.turn = max(account.turn, 3 * self._cost_of_changing() / MOST_SHARE)
        started = account.clock()
        turn = _Turn(self._task, account.clock, max(account.turn - account.spent, account.turn / 4))
        self.world = self.world.advanced(self._left, turn)
        seconds = account.clock() - started
        account.spent += seconds
        if self.world.generation > before:
            account.tile_pace = seconds / min(self.world.generation - before, FAR)
        if account.spent < account.turn or self._task.stopped:
            return
        ahead = account.tile_pace * min(self._left, FAR)
        earned = max(account.spent, ahead) * LEAST_SHARE
        if account.tile_pace * min(self._generations, FAR) > QUICK_ENOUGH:
            account.balance += min(earned, MOST_SHARE * account.spent)
        account.turn, account.spent = min(2 * account.turn, LONGEST_TURN), 0.0
        # Turns double, so the next one is about as long as all before it.
        long_run = account.turn + ahead > SHORT_RUN
        if long_run and account.balance > max(2 * account.granted, 3 * self._cost_of_changing()):
            account.granted = account.balance
            self._change()

    def _step_hash(self, world: HashWorld) -> None:
        account = self.account
        started, length = account.clock(), world.next_step(self._left)
        # A step may borrow against what it will earn, but no more than it has.
        allowed = account.balance + min(account.worth(length), account.balance)
        stepped = world.stepped(
            length, _Turn(self._task, account.clock, inf if self._tiles_are_full else allowed)
        )
        seconds = account.clock() - started
        account.spent += seconds
        account.balance -= seconds
        if stepped:
            self.world = stepped
            # Old gains must not pay for long after the pattern has turned to chaos.
            ceiling = max(account.balance, MOST_SHARE * max(account.turn, seconds))
            account.balance = min(account.balance + account.worth(length), ceiling)
        if (stepped and account.balance > 0) or self._task.stopped or self._tiles_are_full:
            return
        # A change must be cheap beside the time that it may save.
        debt = 4 * self._cost_of_changing() - account.spent
        if debt > 0 or not self._change():
            account.balance = max(min(debt, 4 * account.spent), account.spent, FIRST_TURN)

    def _cost_of_changing(self) -> float:
        world = self.world
        blocks = world.tree.block_count if isinstance(world, HashWorld) else world.population // CELLS_A_BLOCK
        return LEAST_MOVE + BLOCK_MOVE * min(blocks, FAR)

    def _change(self) -> bool:
        """Goes over to the other engine, if the pattern fits there."""
        world, account = self.world, self.account
        try:
            if not isinstance(world, HashWorld):
                self.world = _on_hash(world.pattern(), account, self._task)
            elif world.tree.block_count * BYTES_A_SPELLED_BLOCK <= account.memory_mb << 20:
                self.world = BitWorld.from_pattern(world.pattern(), account.kernel, account.memory_mb)
        except (WorkError, StoppedError):
            return False
        if self.world is world:
            return False
        if isinstance(world, HashWorld):
            account.balance = 0.0
            if account.spent > MOST_SHARE * account.granted:
                account.granted = 0.0
        account.spent = 0.0
        return True


def _on_hash(pattern: Pattern, account: Account, task: Task | None = None) -> HashWorld:
    """While history keeps an earlier store alive it is used again, so that there is never a second."""
    store = (account.store and account.store()) or HashStore(pattern.rule, account.kernel, account.memory_mb)
    account.store = weakref.ref(store)
    return HashWorld.of(Quadtree.of(pattern.cells, task, account.memory_mb), pattern.generation, store)
