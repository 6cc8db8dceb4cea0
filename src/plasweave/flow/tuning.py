"""PlasBin-flow's tuning: a gene set, GC intervals and seed thresholds, from reference isolates."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

import numpy as np

from plasweave.assembly.model import Assembly
from plasweave.features.composition import gc_content
from plasweave.features.genes import find_genes
from plasweave.records.arrays import Bools, Floats, Ints
from plasweave.sequence.bases import reverse_complement
from plasweave.tables import format_table

SEED_LENGTHS = np.arange(50, 5001, 50)
SEED_SCORES = np.arange(1, 101) / 100

_MIN_GENE_CODONS = 100


@dataclass(frozen=True, eq=False)
class Reference:
    """What is known of one isolate's contigs."""

    lengths: Ints
    plasmids: tuple[list[int], ...]
    chromosomal: Bools
    """On the chromosome alone."""


def plasmid_genes(assembly: Assembly, plasmids: Iterable[list[int]]) -> list[bytes]:
    """The long genes, each on its coding strand."""
    sequences = [assembly.sequences[c] for c in sorted({c for p in plasmids for c in p})]
    if not sequences:
        return []
    frames, found = find_genes(sequences)
    genes = []
    for frame in found[frames.sizes[found] >= _MIN_GENE_CODONS]:
        start = frames.starts[frame]
        bases = sequences[frames.owners[frame]][start : start + 3 * frames.sizes[frame]]
        genes.append(reverse_complement(bases) if frames.reverse[frame] else bases)
    return genes


def plasmid_gc(assembly: Assembly, plasmids: Iterable[list[int]]) -> list[float]:
    joined = [b"".join(assembly.sequences[contig] for contig in plasmid) for plasmid in plasmids]
    return gc_content(joined).tolist() if joined else []


def gc_boundaries(contents: Collection[float], intervals: int) -> list[float]:
    """Equal inner intervals that cover the plasmids' GC contents, and one beyond on each side."""
    low, high = min(contents), max(contents)
    margin = (high - low) / (intervals - 2) / 2
    inner = np.linspace(low - margin, high + margin, intervals - 1).round(3).clip(0, 1)
    return sorted({0.0, *inner.tolist(), 1.0})


class SeedGrid:
    """For each least length and score of a seed: the plasmids seeded, and the false seeds."""

    def __init__(self) -> None:
        self.plasmids = 0
        self.seeded = np.zeros((len(SEED_LENGTHS), len(SEED_SCORES)), dtype=np.int64)
        self.false = np.zeros_like(self.seeded)

    def add(self, reference: Reference, scores: Floats) -> None:
        long = (reference.lengths >= SEED_LENGTHS[:, None]).astype(float)
        high = (scores[:, None] >= SEED_SCORES).astype(float)
        self.false += (long[:, reference.chromosomal] @ high[reference.chromosomal]).astype(int)
        for plasmid in reference.plasmids:
            self.seeded += long[:, plasmid] @ high[plasmid] > 0
        self.plasmids += len(reference.plasmids)

    def best(self) -> tuple[int, float]:
        """The middle one of the pairs with the most seeded plasmids less false seeds."""
        merit = self.seeded - self.false
        ties = np.argwhere(merit == merit.max())
        row, column = ties[np.abs(ties - np.median(ties, axis=0)).sum(axis=1).argmin()]
        return int(SEED_LENGTHS[row]), float(SEED_SCORES[column])

    def table(self) -> str:
        """Every pair, best first, in the columns of PlasBin-flow's `seeds.tsv`."""
        rows = [
            (length, score, seeded - false, seeded, false, self.plasmids - seeded)
            for length, *counts in zip(SEED_LENGTHS, self.seeded, self.false, strict=True)
            for score, seeded, false in zip(SEED_SCORES, *counts, strict=True)
        ]
        columns = (
            "contig_length",
            "plasmid_score",
            "seed_score",
            "plasmids_with_seed",
            "false_seeds",
            "plasmids_without_seed",
        )
        return format_table(columns, sorted(rows, key=lambda row: -row[2]))
