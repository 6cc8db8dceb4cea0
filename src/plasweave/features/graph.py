"""The assembly graph without its sequences, as the models see it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from plasweave.features.depth import depth_noise
from plasweave.records.arrays import Bools, Floats, Ints

_FINISHED_SHARE = 0.75
_LEAST_DEPTH = 0.02
_LIKE_DEPTH = np.log(1.25)

MIN_ANCHOR = 400
"""Shorter contigs' depth is too noisy to tell one copy from two."""
MIN_FORKED_ANCHOR = 2_000
MIN_TWICE_FORKED_ANCHOR = 15_000
MIN_CONFLUENT_ANCHOR = 50_000


@dataclass(frozen=True, eq=False)
class Graph:
    lengths: Floats
    """Without overlaps."""
    depth: Floats
    """Relative to the chromosome; NaN where unknown."""
    links: Ints
    """A row a link: the two ends that it joins."""
    has_graph: bool
    whole: Bools
    """Contigs that are a whole molecule each."""
    flanks: Ints
    """A row an end: the bases around it, in which target-site duplications show."""

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def arcs(self) -> Ints:
        """Each link in both directions, sorted: the end left, and the end entered."""
        return distinct_pairs(np.concatenate([self.links, self.links[:, ::-1]]))[0]

    @cached_property
    def degrees(self) -> Ints:
        """A row a contig: the links at each of its ends."""
        return np.bincount(self.arcs[:, 0], minlength=2 * len(self)).reshape(-1, 2)

    @cached_property
    def successors(self) -> list[list[int]]:
        """For each end, the ends linked to it."""
        linked: list[list[int]] = [[] for _ in range(2 * len(self))]
        for left, entered in self.arcs.tolist():
            linked[left].append(entered)
        return linked

    @cached_property
    def self_linked(self) -> Bools:
        first, second = self.links.T
        return np.isin(np.arange(len(self)), first[first == second ^ 1] >> 1)

    @property
    def finished(self) -> bool:
        """Whether one contig is most of the assembly, as a chromosome in one piece would be."""
        return bool(self.lengths.max() >= _FINISHED_SHARE * self.lengths.sum())

    @cached_property
    def components(self) -> Ints:
        """Each contig's connected component, named by its lowest contig."""
        return connected(len(self), self.links >> 1)

    @cached_property
    def known_depth(self) -> Floats:
        """Depth that is safe to divide by. Where unknown, a fork is taken for a repeat."""
        guess = np.maximum(self.degrees.max(axis=1), 1)
        return np.maximum(np.where(np.isnan(self.depth), guess, self.depth), _LEAST_DEPTH)

    @cached_property
    def log_depth(self) -> Floats:
        """NaN where unknown."""
        return np.log(np.maximum(self.depth, _LEAST_DEPTH))

    @cached_property
    def noise(self) -> Floats:
        """The expected standard deviation of each contig's log depth."""
        return depth_noise(self.depth, self.lengths)

    @cached_property
    def anchors(self) -> Bools:
        """Contigs that probably occur once, in one molecule. The rest is repeats and scraps."""
        forks = (self.degrees > 1).sum(axis=1)
        needed = np.array([MIN_ANCHOR, MIN_FORKED_ANCHOR, MIN_TWICE_FORKED_ANCHOR])[forks]
        return self.lengths >= np.where(self._between_confluences(), MIN_CONFLUENT_ANCHOR, needed)

    def _between_confluences(self) -> Bools:
        """Whether, at each end, two shallower contigs run in and none of like depth goes on."""
        left, entered = self.arcs.T
        rise = self.log_depth[entered >> 1] - self.log_depth[left >> 1]
        shallower, alike = (
            np.bincount(left, found, 2 * len(self)).reshape(-1, 2)
            for found in (rise < -_LIKE_DEPTH, np.abs(rise) <= _LIKE_DEPTH)
        )
        return np.logical_and(shallower > 1, alike == 0).all(axis=1)


def connected(count: int, pairs: Ints) -> Ints:
    """For each of `count` items, the lowest item that `pairs` connect it to."""
    roots = np.arange(count)
    while True:
        first, second = roots[pairs].T
        if (first == second).all():
            return roots
        np.minimum.at(roots, np.maximum(first, second), np.minimum(first, second))
        while (roots != roots[roots]).any():
            roots = roots[roots]


def distinct_pairs(pairs: Ints) -> tuple[Ints, Ints]:
    """Each distinct row once, in order, and for each given row its place among those."""
    packed, places = np.unique(
        pairs[:, 0].astype(np.int64) << 32 | pairs[:, 1], return_inverse=True
    )
    return np.stack([packed >> 32, packed & 0xFFFFFFFF], axis=1), places
