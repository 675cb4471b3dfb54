"""Picks the engine for a pattern."""

from dataclasses import replace

from game.base.errors import InputError
from game.engines import bits
from game.engines.arrays.choose import numpy_world
from game.engines.cube import CubeWorld
from game.engines.habitat.idle import IdleHabitat
from game.engines.habitat.world import HabitatWorld
from game.engines.hash.auto import AutoWorld
from game.engines.hash.tree import FoldedWorld, is_bulky
from game.engines.hash.world import can_hash, hash_world
from game.engines.options import DEFAULT_OPTIONS, EngineOptions
from game.engines.world import World
from game.life.cells import NO_CELLS
from game.life.environment import NO_ENVIRONMENT
from game.life.pattern import Pattern
from game.life.rules.cubic import CubeRule
from game.native.library import Kernel, kernels


def make_world(pattern: Pattern, options: EngineOptions = DEFAULT_OPTIONS) -> World:
    """Raises InputError if the engine asked for cannot run the pattern's rule or matrix."""
    if pattern.matrix.depth or isinstance(pattern.rule, CubeRule):
        return CubeWorld.from_pattern(pattern, options.memory_mb)
    if pattern.environment != NO_ENVIRONMENT:
        return _habitat_world(pattern, options)
    if options.engine in ("auto", "hash") and kernels() and can_hash(pattern):
        if options.engine == "auto" and bits.runs_rule(pattern.rule):
            return AutoWorld.from_pattern(pattern, kernels()[0], options.memory_mb)
        return hash_world(pattern, kernels()[0], options.memory_mb)
    if is_bulky(pattern.cells, options.memory_mb):
        # A wrong choice of engine is refused now, not at the first step.
        _spelled_world(replace(pattern, cells=NO_CELLS), options)
        return FoldedWorld(pattern, lambda spelled: _spelled_world(spelled, options), options.memory_mb)
    return _spelled_world(pattern, options)


def _habitat_world(pattern: Pattern, options: EngineOptions) -> World:
    if not pattern.environment.in_force:
        plain = make_world(replace(pattern, environment=NO_ENVIRONMENT), options)
        return IdleHabitat(plain, pattern.environment)
    if options.engine in ("tiles", "hash") and pattern.matrix.infinite:
        raise InputError(f"The {options.engine} engine cannot run environmental factors. Use --engine auto.")
    if is_bulky(pattern.cells):
        raise InputError("The pattern is too large for environmental factors, which act on every cell.")
    return HabitatWorld.of(pattern, options.memory_mb)


def _spelled_world(pattern: Pattern, options: EngineOptions) -> World:
    """An engine that holds every cell."""
    if options.engine == "numpy":
        return numpy_world(pattern, options.memory_mb)
    if not kernels():
        if options.engine == "auto":
            return numpy_world(pattern, options.memory_mb)
        raise InputError(
            f"The {options.engine} engine is part of the C core, which this installation lacks. "
            "Use --engine auto, or install again with a C compiler."
        )
    kernel = kernels()[0]
    if not pattern.matrix.infinite:
        # Tiles and HashLife are for endless space, so between edges both names mean the best matrix.
        return _bit_world(pattern, options, kernel) or numpy_world(pattern, options.memory_mb)
    return _infinite_world(pattern, options, kernel)


def _infinite_world(pattern: Pattern, options: EngineOptions, kernel: Kernel) -> World:
    if world := _bit_world(pattern, options, kernel):
        return world
    if options.engine == "auto":
        return numpy_world(pattern, options.memory_mb)
    raise InputError(
        f"The {options.engine} engine cannot run the rule {pattern.rule.notation}. Use --engine auto."
    )


def _bit_world(pattern: Pattern, options: EngineOptions, kernel: Kernel) -> World | None:
    if bits.runs_rule(pattern.rule) and bits.runs_matrix(pattern.matrix):
        return bits.BitWorld.from_pattern(pattern, kernel, options.memory_mb)
    return None
