"""Splits a repeating region into objects: the smallest parts that would do the same alone.

Two blocks side by side are two blocks. A block on a table is one object, because the table needs the block.
"""

from itertools import combinations

import numpy as np

from game.judge.clusters import Labels, clusters, components
from game.judge.objects import PeriodicObject
from game.life.rules.rule import Rule

# Limits on the work. A region past the first stays whole; a group past the second is not tried in halves.
LARGEST_VOLUME = 8_000_000
MOST_PIECES_TO_TRY = 7


def split(obj: PeriodicObject, rule: Rule, generation: int) -> list[PeriodicObject]:
    """`generation` is that of the first phase. The parts keep their places in the region."""
    width, height = (obj.bounds[1] - obj.bounds[0] + np.abs(obj.shift) + 4 * rule.radius + 1).tolist()
    if width * height * obj.period > LARGEST_VOLUME:
        return [obj]
    labels = _pieces(obj, rule.radius)
    if not labels.any():
        return [obj]
    region = _Region(obj, labels, rule, generation)
    groups = [part for group in region.self_supporting_groups() for part in region.divided(group)]
    parts = [region.part(group) for group in groups]
    # At the corner of a sphere or a cross-surface, a cell can be born with nothing beside it in the frames.
    if not all(len(phase) for part in parts for phase in part.phases):
        return [obj]
    return [part.with_least_period(rule.phases) for part in parts]


def _pieces(obj: PeriodicObject, radius: int) -> Labels:
    """Labels the cells of each phase in turn. Those that touch, even a generation apart, share a label."""
    now = np.concatenate(obj.phases)
    later = now.copy()
    later[: len(obj.phases[0]), :2] += obj.shift
    times = np.repeat(np.arange(obj.period), [len(phase) for phase in obj.phases])
    # Each pair of generations is laid on a sheet of its own, so that one pass clusters them all.
    points, sheets = np.concatenate([now, later]), np.concatenate([times, (times - 1) % obj.period])
    pitch = int(np.ptp(points[:, 1])) + radius + 1
    blobs = clusters(points[:, 0], points[:, 1] + sheets * pitch, radius)
    return components(int(blobs.max()) + 1, blobs[: len(now)], blobs[len(now) :])[blobs[: len(now)]]


class _Region:
    def __init__(self, obj: PeriodicObject, labels: Labels, rule: Rule, generation: int) -> None:
        self._obj, self._rule, self._generation = obj, rule, generation
        self._count = int(labels.max()) + 1
        self._labels = np.split(labels, np.cumsum([len(phase) for phase in obj.phases])[:-1])
        frames = [obj.at(time) for time in range(obj.period + 1)]
        points = np.concatenate(frames)
        times = np.repeat(np.arange(len(frames)), [len(frame) for frame in frames])
        xs, ys = (points - points.min(axis=0) + 2 * rule.radius).T[:2]
        owners = np.concatenate([labels, self._labels[0]])
        margin = 2 * rule.radius + 1
        # [time, y, x]: the piece that each live cell belongs to, or -1.
        self._owners = np.full((len(frames), ys.max() + margin, xs.max() + margin), -1, np.int32)
        self._owners[times, ys, xs] = owners
        self._states = np.zeros(self._owners.shape, np.uint8)
        self._states[times, ys, xs] = points[:, 2] if rule.fades else 1
        self._lows = np.full((self._count, 2), np.iinfo(np.int64).max)
        self._highs = np.zeros((self._count, 2), np.int64)
        np.minimum.at(self._lows, owners, np.stack([ys, xs], axis=1))
        np.maximum.at(self._highs, owners, np.stack([ys, xs], axis=1))

    def part(self, group: frozenset[int]) -> PeriodicObject:
        chosen = self._among(group)
        pairs = zip(self._obj.phases, self._labels, strict=True)
        return PeriodicObject(tuple(phase[chosen[labels]] for phase, labels in pairs), self._obj.shift)

    def self_supporting_groups(self) -> list[frozenset[int]]:
        """Joins each piece that fails alone to the pieces beside the places where it fails."""
        groups = {frozenset([piece]) for piece in range(self._count)}
        untested = sorted(groups, key=min)
        while untested:
            group = untested.pop()
            if group in groups and (needed := self._needed_pieces(group)):
                joined = {other for other in groups if other & needed} | {group}
                groups -= joined
                groups.add(whole := frozenset().union(*joined))
                untested.insert(0, whole)
        return sorted(groups, key=min)

    def divided(self, group: frozenset[int]) -> list[frozenset[int]]:
        """Splits a group further if two halves each work alone: a piece may have been joined needlessly."""
        if 2 < len(group) <= MOST_PIECES_TO_TRY:
            for size in range(1, len(group) // 2 + 1):
                for some in map(frozenset, combinations(sorted(group), size)):
                    if self._needed_pieces(some) is None and self._needed_pieces(group - some) is None:
                        return self.divided(some) + self.divided(group - some)
        return [group]

    def _among(self, group: frozenset[int]) -> np.ndarray:
        chosen = np.zeros(self._count + 1, bool)
        chosen[list(group)] = True
        return chosen

    def _needed_pieces(self, group: frozenset[int]) -> set[int] | None:
        """None if the group does the same alone, else the other pieces beside the cells that go wrong."""
        radius, pieces = self._rule.radius, list(group)
        top, left = self._lows[pieces].min(axis=0) - 2 * radius
        bottom, right = self._highs[pieces].max(axis=0) + 2 * radius + 1
        owners = self._owners[:, top:bottom, left:right]
        alone = self._among(group)[owners] * self._states[:, top:bottom, left:right]
        wrong = alone[1:, radius:-radius, radius:-radius].copy()
        for parity in (0, 1):
            if len(frames := alone[:-1][parity::2]):
                wrong[parity::2] ^= self._rule.step(frames, self._generation + parity)
        if not wrong.any():
            return None
        around = np.lib.stride_tricks.sliding_window_view(owners[:-1], (2 * radius + 1,) * 2, axis=(1, 2))
        return set(np.unique(around[wrong != 0]).tolist()) - group - {-1}
