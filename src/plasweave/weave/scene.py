"""Everything that weave's steps know of one assembly."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from plasweave.classify.context import informed_matching
from plasweave.features.artefacts import artefacts
from plasweave.features.graph import Graph, connected
from plasweave.features.target_sites import partner_odds
from plasweave.features.transit import Transit
from plasweave.model.references import Matches
from plasweave.records.arrays import Floats, Ints
from plasweave.records.features import Profile

SEED_SCORE = 0.3
"""Low, because a whole bin is easier to judge than a contig: doubtful bins are dropped later."""
_MOST_SEEDS, _MOST_CELLS = 500, 5_000_000
"""Bounds on the tables of seeds by seeds and of seeds by contigs, which no isolate reaches.

Further contigs can still join the bins of the longest.
"""
_LEAST_STRAY_SEED = 700
_CHANCE_SITE = 10  # lower odds than these turn up by chance among many ends


@dataclass(frozen=True, eq=False)
class Scene:
    profile: Profile
    transit: Transit
    matches: Matches
    scores: Floats
    """That each contig lies on a plasmid."""
    chromosome_too: Floats

    @property
    def graph(self) -> Graph:
        return self.transit.graph

    @cached_property
    def plasmid_only(self) -> Floats:
        return self.scores * (1 - self.chromosome_too)

    @cached_property
    def matching(self) -> Floats:
        return informed_matching(self.transit, self.scores)

    @cached_property
    def seeds(self) -> Ints:
        return self.seed_candidates[: min(_MOST_SEEDS, _MOST_CELLS // len(self.graph))]

    @cached_property
    def seed_candidates(self) -> Ints:
        """The contigs to cluster: plasmid anchors, and forked contigs that none of those reach."""
        graph, transit = self.graph, self.transit
        likely = (self.plasmid_only >= SEED_SCORE) & ~artefacts(self.profile)
        anchors = likely & graph.anchors
        visits = transit.visits * anchors[transit.sources >> 1]
        reached = np.bincount(transit.steps >> 1, visits, len(graph)) > 0.2
        strays = likely & ~reached & (graph.lengths >= _LEAST_STRAY_SEED)
        return np.flatnonzero(anchors | strays)

    @cached_property
    def islands(self) -> Ints:
        """Connected components once the chromosome's anchors are taken out."""
        kept = ~self.graph.anchors | (self.scores >= SEED_SCORE)
        pairs = self.graph.links >> 1
        return connected(len(self.graph), pairs[kept[pairs].all(axis=1)])

    def between_ends(self, values: Floats) -> Floats:
        """A value of each of the transit's pairs, as a matrix over the seeds' ends."""
        place = np.full(2 * len(self.graph), -1)
        place[ends_of(self.seeds)] = np.arange(2 * len(self.seeds))
        rows, columns = place[self.transit.ends], place[self.transit.partners]
        kept = (rows >= 0) & (columns >= 0)
        matrix = np.zeros((2 * len(self.seeds), 2 * len(self.seeds)))
        matrix[rows[kept], columns[kept]] = values[kept]
        return matrix

    @cached_property
    def ties(self) -> dict[str, Floats]:
        """Matrices over the seeds: how strongly the graph joins each two, in several senses."""
        count = len(self.seeds)
        matched = self.between_ends(self.matching)
        onward = matched[:, np.arange(2 * count) ^ 1]
        reached, ends = self.between_ends(self.transit.weights), ends_of(self.seeds)
        sites = np.log(partner_odds(self.graph.flanks, ends[:, None], ends) / _CHANCE_SITE).clip(0)
        by_ends = {
            "matched": matched,
            "reached": reached,
            "sites": sites * (reached > 0 if self.graph.has_graph else 1),
            "chained": 0.1 * np.linalg.solve(np.eye(2 * count) - 0.9 * onward, onward),
        }
        return {
            name: matrix.reshape(count, 2, count, 2).sum(axis=(1, 3))
            for name, matrix in by_ends.items()
        }


def ends_of(contigs: Ints) -> Ints:
    return (2 * contigs[:, None] + np.arange(2)).ravel()
