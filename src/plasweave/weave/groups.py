"""Groups of seeds, and what is known of each group as a whole."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from plasweave.records.arrays import Bools, Floats, Ints
from plasweave.weave.scene import Scene

_MARKERS = ("replicons", "replication_genes", "relaxase_genes", "mating_pair_genes")
_SURE_LENGTH, _LEAST_DEPTH = 1_000, 0.5


@dataclass(frozen=True, eq=False)
class Groups:
    scene: Scene
    labels: Ints
    """Each seed's group, counted from 0."""

    def __len__(self) -> int:
        return int(self.labels.max(initial=-1)) + 1

    def contigs(self, group: int) -> Ints:
        return self.scene.seeds[self.labels == group]

    @cached_property
    def holds(self) -> Floats:
        """A row a group, a column a seed."""
        return (self.labels == np.arange(len(self))[:, None]).astype(float)

    @cached_property
    def by_length(self) -> Floats:
        """Like `holds`, with each row adding up to 1 in proportion to length."""
        return self.holds * self.scene.graph.lengths[self.scene.seeds] / self.lengths[:, None]

    def total(self, by_contig: Floats) -> Floats:
        return self.holds @ by_contig[self.scene.seeds]

    def mean(self, by_contig: Floats) -> Floats:
        return self.by_length @ by_contig[self.scene.seeds]

    @cached_property
    def lengths(self) -> Floats:
        return self.total(self.scene.graph.lengths)

    @cached_property
    def sizes(self) -> Floats:
        return self.holds.sum(axis=1)

    @cached_property
    def log_depth(self) -> Floats:
        """Of the seeds whose depth is known."""
        known = ~np.isnan(self.scene.graph.log_depth)
        weight = self.mean(known.astype(float))
        return self.mean(np.nan_to_num(self.scene.graph.log_depth)) / np.where(
            weight > 0, weight, np.nan
        )

    @cached_property
    def depth_spread(self) -> Floats:
        squares = self.mean(np.nan_to_num(self.scene.graph.log_depth) ** 2)
        return np.sqrt(np.maximum(squares - self.log_depth**2, 0)).round(4)

    @cached_property
    def depth_gaps(self) -> Floats:
        """The log of each contig's depth (column) over each group's (row)."""
        return self.scene.graph.log_depth - self.log_depth[:, None]

    @cached_property
    def too_shallow(self) -> Bools:
        """Whether depth rules out that each group (row) holds each contig.

        No training graph leads a plasmid through such a contig, so the trees would trust one
        that did.
        """
        return (self.scene.graph.lengths >= _SURE_LENGTH) & (self.depth_gaps < np.log(_LEAST_DEPTH))

    @cached_property
    def ties(self) -> dict[str, Floats]:
        return {name: self.holds @ tie @ self.holds.T for name, tie in self.scene.ties.items()}

    @cached_property
    def open_ends(self) -> Floats:
        """Seed ends with no partner inside the group; near 0 for a closed molecule."""
        return np.maximum(2 * self.sizes - self.ties["matched"].diagonal(), 0)

    @cached_property
    def dead_ends(self) -> Floats:
        return self.total((self.scene.graph.degrees == 0).sum(axis=1))

    @cached_property
    def relative_shares(self) -> Floats:
        """The share of each group that is found in each related reference plasmid."""
        return self.mean(self.scene.matches.relatives.shares)

    @cached_property
    def relative_covers(self) -> Floats:
        """The share of each related reference plasmid that each group holds."""
        return self.total(self.scene.matches.relatives.covers).clip(max=1)

    @cached_property
    def backbones(self) -> Floats:
        """1 where a group has a replication or relaxase gene of a related reference plasmid."""
        return self.total(self.scene.matches.relatives.backbones).clip(max=1)

    @cached_property
    def usual_lengths(self) -> dict[str, Floats]:
        """Of the reference plasmids with each group's backbone, and of those with its bases."""
        usual = self.scene.matches.relatives.usual_length
        return {"backbone": usual(self.backbones), "relative": usual(self.relative_shares**2)}

    @cached_property
    def traits(self) -> dict[str, Floats]:
        scene = self.scene
        unless_graphless = 0 if scene.graph.has_graph else np.nan
        to_chromosome = scene.transit.total(
            scene.matching * (1 - scene.scores[scene.transit.partners >> 1])
        )
        return {
            "length": self.lengths,
            "seeds": self.sizes,
            "depth": self.log_depth,
            "depth_spread": self.depth_spread,
            "score": self.mean(scene.plasmid_only),
            "whole": self.total(scene.graph.whole.astype(float)),
            "open_ends": self.open_ends + unless_graphless,
            "dead_ends": self.dead_ends + unless_graphless,
            "chromosome_ends": self.total(to_chromosome.reshape(-1, 2).sum(1)) + unless_graphless,
            "best_relative": self.relative_shares.max(axis=1),
            "whole_relative": (self.relative_shares * self.relative_covers).max(axis=1),
            **{f"{kind}_fill": self.lengths / usual for kind, usual in self.usual_lengths.items()},
            **{name: self.total(scene.matches.markers[name]) for name in _MARKERS},
        }
