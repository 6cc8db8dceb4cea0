"""What `features` measures."""

from dataclasses import dataclass

from plasweave.features.graph import Graph
from plasweave.records.arrays import Bools, Floats, Ints


@dataclass(frozen=True, eq=False)
class Words:
    """Hashed k-mers of DNA or protein, sorted by key."""

    keys: Ints
    contigs: Ints
    genes: Ints
    """The gene, or for DNA the contig, that holds each word; numbered over the whole assembly."""


@dataclass(frozen=True, eq=False)
class Genes:
    residues: bytes
    """Their proteins, end to end."""
    bounds: Ints
    contigs: Ints

    def __len__(self) -> int:
        return len(self.contigs)

    def proteins(self, genes: Ints) -> list[bytes]:
        bounds = zip(self.bounds[genes].tolist(), self.bounds[genes + 1].tolist(), strict=True)
        return [self.residues[start:end] for start, end in bounds]


@dataclass(frozen=True, eq=False)
class Profile:
    """The models' view of an assembly: its contigs in canonical order and on canonical strands."""

    graph: Graph
    genes: Genes
    dna: Words
    protein: Words
    homologs: Ints
    """A row for each two related genes: their contigs."""
    sampled: Floats
    """The share of each contig that was read for genes and words."""
    tetramers: Ints
    """Counts of the 136 canonical 4-mers, a row a contig."""
    traits: dict[str, Floats]
    """Composition and gene structure, a value a contig."""


@dataclass(frozen=True, eq=False)
class Features:
    """Arrays follow the assembly's contigs."""

    relative_depth: Floats
    """The chromosome is near 1; NaN where the input has no depth."""
    gc: Floats
    contaminant: Bools
    flags: tuple[str, ...]
    """Why the sample does not look like one whole isolate, if it does not."""
    profile: Profile
    steps: Ints
    """For each contig of the profile, the step that reads it in the assembly."""

    def in_profile_order(self, by_contig: Floats) -> Floats:
        return by_contig[self.steps >> 1]

    def in_input_order(self, by_profile_contig: Floats) -> Floats:
        return by_profile_contig[(self.steps >> 1).argsort()]
