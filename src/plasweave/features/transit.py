"""How the ends of anchors reach each other through the repeats between them.

A walker leaves each anchor end and follows links in proportion to the depth that they carry until
it enters another anchor. Its distribution is computed, not sampled. In the real molecules each
anchor end has exactly one partner, so the ends then compete for each other in a soft matching.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from plasweave.features.depth import MAD_TO_SD, sampling_noise, weighted_median
from plasweave.features.graph import Graph, distinct_pairs
from plasweave.features.target_sites import partner_odds
from plasweave.records.arrays import Floats, Ints
from plasweave.sequence.runs import expand_ranges

_BALANCING_ROUNDS = 8
_MOST_STEPS = 40
_LEAST_MASS = 5e-4
_MATCHING_ROUNDS = 25
_UNMATCHED_WEIGHT = 4e-4  # of leaving two ends without a partner
_USUAL_EXCESS, _USUAL_WEIGHT, _EXCESS_RANGE = 1.4, 2, (0.8, 3)  # of noise, over a good library's
_NOISE_MARGIN = 1.3


@dataclass(frozen=True, eq=False)
class Transit:
    graph: Graph
    sources: Ints
    """With `steps` and `visits`: how often a walker from an anchor end takes a step."""
    steps: Ints
    visits: Floats
    ends: Ints
    """With `partners` and `weights`: anchor ends that reach each other, listed both ways round."""
    partners: Ints
    weights: Floats

    @cached_property
    def depth_agreement(self) -> Floats:
        """For each listed pair, near 1 where the two could be equally deep.

        The noise is measured between neighbours. A growing cell's chromosome is deeper at its
        origin, so the spread of all its contigs is several times as large.
        """
        first, second = self.ends >> 1, self.partners >> 1
        depth, noise = self.graph.log_depth, sampling_noise(self.graph.lengths)
        gaps = np.abs(depth[first] - depth[second]) / np.hypot(noise[first], noise[second])
        excess = weighted_median(
            np.append(MAD_TO_SD * gaps, _USUAL_EXCESS),
            np.append(self.weights**2 * (first != second), _USUAL_WEIGHT),
        )
        z = gaps / (_NOISE_MARGIN * np.clip(excess, *_EXCESS_RANGE))
        return np.nan_to_num((1 + z**2 / 4) ** -2, nan=1)

    @cached_property
    def site_odds(self) -> Floats:
        return partner_odds(self.graph.flanks, self.ends, self.partners)

    @cached_property
    def matching(self) -> Floats:
        return self.match(np.ones(len(self.ends)))

    @cached_property
    def _mirror(self) -> Ints:
        return np.lexsort((self.ends, self.partners))

    def match(self, affinity: Floats) -> Floats:
        """The chance that each listed pair are partners, by belief propagation."""
        weights = (
            self.weights * self.depth_agreement * self.site_odds * affinity / _UNMATCHED_WEIGHT
        )
        free = np.ones(len(weights))
        for _ in range(_MATCHING_ROUNDS):
            offers = weights * free[self._mirror]
            free = np.sqrt(free / (1 + self.total(offers)[self.ends] - offers))
        offers = weights * free[self._mirror]
        return offers / (1 + self.total(offers)[self.ends])

    def total(self, values: Floats) -> Floats:
        """Sums a value of each listed pair by end."""
        return np.bincount(self.ends, values, 2 * len(self.graph)).astype(float)


@lru_cache(maxsize=1)  # classify and weave both ask, one after the other
def find_transit(graph: Graph) -> Transit:
    sources, steps, visits = _walk(graph)
    arrived = graph.anchors[steps >> 1] & (sources != steps)
    left, entered, mass = sources[arrived], steps[arrived], np.sqrt(visits[arrived])
    depth_ratio = graph.known_depth[left >> 1] / graph.known_depth[entered >> 1]
    # By symmetry each direction estimates the same flow; pruning can lose one of them.
    flow = mass**2 * np.sqrt(depth_ratio) / 2
    pairs = _summed(np.append(left, entered), np.append(entered, left), np.tile(flow, 2))
    return Transit(graph, sources, steps, visits, *pairs)


def _arc_flows(graph: Graph) -> Floats:
    """Depth along each arc, such that each end's arcs add up to about its contig's depth."""
    left, entered = graph.arcs.T
    depth = np.repeat(graph.known_depth, 2)
    bottleneck = np.minimum(depth[left], depth[entered])
    flows = bottleneck
    for _ in range(_BALANCING_ROUNDS):
        shortfall = depth / np.maximum(np.bincount(left, flows, len(depth)), 1e-9)
        flows = np.maximum(flows * np.sqrt(shortfall[left] * shortfall[entered]), 0.1 * bottleneck)
    return flows


def _walk(graph: Graph) -> tuple[Ints, Ints, Floats]:
    left, entered = graph.arcs.T
    flows, degrees = _arc_flows(graph), graph.degrees.ravel()
    chances = flows / np.bincount(left, flows, len(degrees))[left]
    first_arcs = np.cumsum(degrees) - degrees
    sources: Ints = np.flatnonzero(np.repeat(graph.anchors, 2))
    exits = sources
    mass: Floats = np.ones(len(sources))
    taken = []
    for _ in range(_MOST_STEPS):
        walkers, arcs = expand_ranges(first_arcs[exits], degrees[exits])
        taken.append(_summed(sources[walkers], entered[arcs], mass[walkers] * chances[arcs]))
        sources, steps, mass = taken[-1]
        going = ~graph.anchors[steps >> 1] & (mass > _LEAST_MASS)
        if not going.any():
            break
        sources, exits, mass = sources[going], steps[going] ^ 1, mass[going]
    return _summed(*(np.concatenate(column) for column in zip(*taken, strict=True)))


def _summed(first: Ints, second: Ints, values: Floats) -> tuple[Ints, Ints, Floats]:
    """Each distinct pair once, in order, with the sum of its values."""
    pairs, places = distinct_pairs(np.stack([first, second], axis=1))
    return pairs[:, 0].copy(), pairs[:, 1].copy(), np.bincount(places, values).astype(float)
