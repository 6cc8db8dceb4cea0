"""The reference plasmids, and those among them that are related to an assembly's."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from plasweave.features.graph import distinct_pairs
from plasweave.features.words import DNA_ONE_IN
from plasweave.model.index import WordIndex
from plasweave.records.arrays import Bools, Floats, Ints
from plasweave.records.features import Profile

_MOST_RELATIVES = 96
_SAME_GENE = 0.3  # the share of its words that a gene has in common with a close homolog


@dataclass(frozen=True, eq=False)
class Relatives:
    """The reference plasmids that an assembly covers best."""

    shares: Floats
    """The share of each contig (row) that is found in each plasmid (column)."""
    covers: Floats
    """The share of each plasmid that each contig holds."""
    backbones: Bools
    """Whether each contig has a replication or relaxase gene of each plasmid."""
    lengths: Floats
    """Of each plasmid, with its repeats counted once."""
    isolates: Ints
    """The reference isolate of each plasmid."""

    @cached_property
    def siblings(self) -> Bools:
        """Whether each two plasmids are of one isolate."""
        return (self.isolates[:, None] == self.isolates) & ~np.eye(len(self.isolates), dtype=bool)

    def usual_length(self, weights: Floats) -> Floats:
        """The plasmids' geometric mean length under each row of weights; NaN if it has none."""
        total = weights.sum(axis=1)
        return np.exp(weights @ np.log(self.lengths) / np.where(total > 1e-3, total, np.nan))


@dataclass(frozen=True, eq=False)
class PlasmidCollection:
    index: WordIndex
    """From each DNA word, and each protein word of a backbone gene, to the plasmids with it."""
    sizes: Ints
    """In DNA words."""
    isolates: Ints

    def joined(self, other: Self) -> "PlasmidCollection":
        sizes = np.append(self.sizes, other.sizes)
        numbers = np.arange(len(self.sizes), len(sizes), dtype=np.min_scalar_type(len(sizes)))
        index = WordIndex.from_unsorted(
            np.append(self.index.keys, other.index.keys),
            np.append(self.index.values, numbers[other.index.values]),
        )
        isolates = np.append(self.isolates, other.isolates + self.isolates.max() + 1)
        return PlasmidCollection(index, sizes, isolates)

    def relatives(self, profile: Profile, allowed: Bools | None = None) -> Relatives:
        words, count = profile.dna, len(profile.graph)
        hits, plasmids = self.index.get_all(words.keys)
        contigs = words.contigs[hits]
        shared = np.bincount(plasmids, 1 / profile.sampled[contigs], len(self.sizes))
        cover = shared / np.sqrt(self.sizes) * (1 if allowed is None else allowed)
        best = np.argsort(-cover, kind="stable")[: min(_MOST_RELATIVES, np.count_nonzero(cover))]
        # The last column takes the other plasmids' hits and is then emptied: there is always one.
        columns = np.full(len(self.sizes), len(best))
        columns[best] = np.arange(len(best))
        width = len(best) + 1
        found = np.bincount(contigs * width + columns[plasmids], minlength=count * width)
        found = found.reshape(count, width).astype(np.float32)
        backbones = np.zeros((count, width), dtype=bool)
        holders, kin = self._same_backbones(profile)
        backbones[holders, columns[kin]] = True
        found[:, -1] = backbones[:, -1] = 0
        sizes = np.append(self.sizes[best], [1]).astype(np.float32)
        return Relatives(
            shares=found / (np.bincount(words.contigs, minlength=count)[:, None] + np.float32(1)),
            covers=found / profile.sampled[:, None] / sizes,
            backbones=backbones,
            lengths=sizes * DNA_ONE_IN,
            isolates=np.append(self.isolates[best], [-1]),
        )

    def _same_backbones(self, profile: Profile) -> tuple[Ints, Ints]:
        """Contigs, and for each a plasmid with which it shares a backbone gene."""
        words = profile.protein
        hits, plasmids = self.index.get_all(words.keys)
        pairs, places = distinct_pairs(np.stack([words.genes[hits], plasmids], axis=1))
        all_words = np.bincount(words.genes)[pairs[:, 0]] + 1
        genes, kin = pairs[np.bincount(places) >= _SAME_GENE * all_words].T
        return profile.genes.contigs[genes], kin
