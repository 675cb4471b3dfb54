"""The settings of the engines. They are apart so that the title screen need not import any engine."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

from game.life.memory import DEFAULT_MEMORY_MB

if TYPE_CHECKING:
    from game.native.library import Kernel

EngineName = Literal["auto", "numpy", "tiles", "hash"]


class EngineOptions(NamedTuple):
    engine: EngineName = "auto"
    memory_mb: int = DEFAULT_MEMORY_MB
    # The most cores that one store may keep busy. None allows all that the process has.
    cores: int | None = None
    # One of `kernels()`. None takes the fastest.
    kernel: Kernel | None = None


DEFAULT_OPTIONS = EngineOptions()
