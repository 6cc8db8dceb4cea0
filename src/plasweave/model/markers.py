"""Counts of the genes that make a plasmid a plasmid: its replicon, relaxase and mating pair.

Words find those that are close to a known one. Profiles, far slower, search the unfamiliar genes.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from plasweave.model.index import WordIndex
from plasweave.records.arrays import Bools, Floats, Ints
from plasweave.records.families import Family
from plasweave.records.features import Profile
from plasweave.sequence.profiles import best_families

MARKER_BITS = {"replicon": 1, "relaxase": 2, "mating_pair": 4, "replication": 8}
"""A `replicon` is like a bundled one; a `replication` gene is only of the same family."""

Search = Callable[[Sequence[bytes]], Ints]
"""From proteins to `MARKER_BITS`."""

_GENE_HITS = 3


@dataclass(frozen=True, eq=False)
class MarkerWords:
    replicon_dna: WordIndex
    """Many replicons are not genes."""
    protein: WordIndex
    """From words to `MARKER_BITS`."""

    def count(self, profile: Profile, on_plasmids: Bools, searched: Ints) -> dict[str, Floats]:
        """By contig. `searched` holds each gene's bits by the profiles.

        `on_plasmids` marks the protein words that the references have on plasmids. All words but
        the bundled replicons' come from those references, so they count only then.
        """
        words, contigs = profile.protein, len(profile.graph)
        bits = self.protein.get(words.keys) & np.where(on_plasmids, 255, MARKER_BITS["replicon"])
        marked = np.flatnonzero(bits)
        dna_hits = profile.dna.contigs[self.replicon_dna.get(profile.dna.keys) > 0]
        counts = {"replicon_words": np.bincount(dna_hits, minlength=contigs).astype(float)}
        for kind, bit in MARKER_BITS.items():
            hits = np.bincount(words.genes[marked], bits[marked] & bit > 0, len(searched))
            found = (hits >= _GENE_HITS) | (searched & bit > 0)
            counts[f"{kind}_genes"] = np.bincount(profile.genes.contigs, found, contigs)
        counts["replicons"] = np.maximum(counts["replicon_genes"], counts["replicon_words"] >= 2)
        return counts


def marker_bits(proteins: Sequence[bytes], families: Sequence[Family]) -> Ints:
    bits = np.zeros(len(proteins), dtype=np.uint8)
    for number, (family, _) in best_families(proteins, families).items():
        bits[number] = MARKER_BITS["replication" if family.kind == "replicon" else family.kind]
    return bits
