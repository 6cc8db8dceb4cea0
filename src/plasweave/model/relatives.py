"""The reference plasmids, and those among them that are related to an assembly's."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from plasweave.features.graph import distinct_pairs
from plasweave.features.words import DNA_ONE_IN
from plasweave.model.index import WordIndex
from plasweave.records.arrays import Bools, Floats, Ints
from plasweave.records.features import Profile

_MOST_RELATIVES = 96
_SAME_GENE = 0.3  # the share of its words that a gene has in common with a close homolog


@dataclass(frozen=True, eq=False)
class Relatives:
    """The reference plasmids that best fit some of an assembly's contigs."""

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
        # Not `distinct_pairs`: counts alone spare it an indirect sort of every hit.
        packed = words.contigs[hits].astype(np.int64) * len(self.sizes) + plasmids
        packed, found = np.unique(packed, return_counts=True)
        contigs, plasmids = np.divmod(packed, len(self.sizes))
        shares = found / (np.bincount(words.contigs, minlength=count) + 1)[contigs]
        covers = found / profile.sampled[contigs] / self.sizes[plasmids]
        present = np.bincount(plasmids, covers, len(self.sizes)).clip(max=1)
        fit = shares**2 * np.sqrt(present * (1 if allowed is None else allowed))[plasmids]
        best = _most_telling(contigs, plasmids, fit * np.sqrt(profile.graph.lengths)[contigs])
        # The last column takes the other plasmids' hits and is then emptied: there is always one.
        columns = np.full(len(self.sizes), len(best))
        columns[best] = np.arange(len(best))

        def table(rows: Ints, holders: Ints, values: Floats | bool, dtype: type) -> NDArray[Any]:
            cells: NDArray[Any] = np.zeros((count, len(best) + 1), dtype)
            cells[rows, columns[holders]] = values
            cells[:, -1] = 0
            return cells

        return Relatives(
            shares=table(contigs, plasmids, shares, np.float32),
            covers=table(contigs, plasmids, covers, np.float32),
            backbones=table(*self._same_backbones(profile), True, bool),
            lengths=np.append(self.sizes[best], [1]).astype(np.float32) * DNA_ONE_IN,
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


def _most_telling(contigs: Ints, plasmids: Ints, fit: Floats) -> Ints:
    """Each contig votes for the plasmids that fit it, for its nth best with an nth of the weight.

    So the many relatives of one large plasmid cannot crowd out the few of a small one.
    `contigs` is sorted.
    """
    order = np.lexsort((-fit, contigs))
    ranks = 1 + np.arange(len(contigs)) - contigs.searchsorted(contigs)
    votes = np.bincount(plasmids[order], fit[order] / ranks)
    return np.argsort(-votes, kind="stable")[: min(_MOST_RELATIVES, np.count_nonzero(votes))]
