"""Counts of the genes that make a plasmid a plasmid: its replicon, relaxase and mating pair."""

from dataclasses import dataclass

import numpy as np

from plasweave.model.index import WordIndex
from plasweave.records.arrays import Bools, Floats
from plasweave.records.features import Profile

MARKER_BITS = {"replicon": 1, "relaxase": 2, "mating_pair": 4}

_GENE_HITS = 3


@dataclass(frozen=True, eq=False)
class MarkerWords:
    replicon_dna: WordIndex
    """Many replicons are not genes."""
    protein: WordIndex
    """From words to `MARKER_BITS`."""

    def count(self, profile: Profile, on_plasmids: Bools) -> dict[str, Floats]:
        """By contig. `on_plasmids` marks the protein words that the references have on plasmids.

        Words of relaxases and mating pairs come from those references, so they count only then.
        """
        words, contigs = profile.protein, len(profile.graph)
        bits = self.protein.get(words.keys) & np.where(on_plasmids, 255, MARKER_BITS["replicon"])
        marked = np.flatnonzero(bits)
        dna_hits = profile.dna.contigs[self.replicon_dna.get(profile.dna.keys) > 0]
        counts = {"replicon_words": np.bincount(dna_hits, minlength=contigs).astype(float)}
        for kind, bit in MARKER_BITS.items():
            hits = marked[bits[marked] & bit > 0]
            _, first, sizes = np.unique(words.genes[hits], return_index=True, return_counts=True)
            holders = words.contigs[hits[first[sizes >= _GENE_HITS]]]
            counts[f"{kind}_genes"] = np.bincount(holders, minlength=contigs).astype(float)
        counts["replicons"] = np.maximum(counts["replicon_genes"], counts["replicon_words"] >= 2)
        return counts


def without_replicons(counts: dict[str, Floats]) -> dict[str, Floats]:
    """The counts as they would be in a genus whose replicons are not among the markers."""
    return {name: row * (not name.startswith("replicon")) for name, row in counts.items()}
