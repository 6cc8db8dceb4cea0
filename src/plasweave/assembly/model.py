"""One bidirected graph model for every assembler's output.

Contig `c` has two ends: `2c` before its first base and `2c + 1` after its last. A link joins two
ends and has no direction. A walk lists the ends by which it enters contigs, so an even step reads
a contig forwards, an odd step reads its reverse complement, and step `s` leaves by end `s ^ 1`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from plasweave.records.arrays import Bools, Floats, Ints
from plasweave.sequence.bases import reverse_complement


@dataclass(frozen=True, eq=False)
class Assembly:
    names: tuple[str, ...]
    sequences: tuple[bytes, ...]
    """Upper case, as stored: overlaps included."""
    depth: Floats
    """On the assembler's own scale; NaN where unknown."""
    links: Ints
    """A row a link, each once: lower end, higher end, overlap in bases."""
    dialect: str = "GFA"
    has_graph: bool = True
    """False for FASTA, where a missing link says nothing about the molecule."""
    paths: dict[str, tuple[int, ...]] = field(default_factory=dict)
    """The steps of each contig in the assembler's FASTA file, where the user gave it.

    Steps either side of a gap are not linked, and a contig that the graph lacks has none.
    """
    bridges: Ints = field(default_factory=lambda: np.empty((0, 2), dtype=np.int64))
    """Ends that scaffold gaps or read pairs show to be near each other: lower end, higher end.

    The bases between them are unknown, so they are not among the links, and are never spelt.
    """
    complete: tuple[int, ...] = ()
    """Contigs that their headers call a whole molecule, without saying whether it is circular."""
    pooled_depth: bool = False
    """Whether depth is a mean of 21-mers' counts over the whole genome, as in SKESA's names."""
    tags: tuple[str, ...] = ()
    """Each GFA segment's length and depth tags as written, tab-separated: gplas names by them."""

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def index(self) -> dict[str, int]:
        return {name: contig for contig, name in enumerate(self.names)}

    @cached_property
    def lengths(self) -> Ints:
        return np.array([len(sequence) for sequence in self.sequences], dtype=np.int64)

    @cached_property
    def neighbours(self) -> list[dict[int, int]]:
        """For each end, the ends linked to it and their overlaps."""
        linked: list[dict[int, int]] = [{} for _ in range(2 * len(self))]
        for first, second, overlap in self.links.tolist():
            linked[first][second] = linked[second][first] = overlap
        return linked

    @cached_property
    def net_lengths(self) -> Floats:
        """Lengths less half the overlap at each end, so that they add up along a walk."""
        overlaps = np.array([max(linked.values(), default=0) for linked in self.neighbours])
        return np.maximum(self.lengths - (overlaps[0::2] + overlaps[1::2]) / 2, 0)

    @cached_property
    def lone_circles(self) -> Bools:
        """Contigs whose two ends are linked to each other and to nothing else."""
        return np.array(
            [
                self.neighbours[end].keys() == {end + 1} and len(self.neighbours[end + 1]) == 1
                for end in range(0, 2 * len(self), 2)
            ],
            dtype=bool,
        )

    @cached_property
    def whole_molecules(self) -> Bools:
        """Contigs that are each a replicon by themselves, circular or not."""
        whole = self.lone_circles.copy()
        whole[list(self.complete)] = True
        return whole

    def oriented(self, step: int) -> bytes:
        sequence = self.sequences[step >> 1]
        return reverse_complement(sequence) if step & 1 else sequence

    def spell(self, walk: Sequence[int], closed: bool = False) -> bytes:
        """The sequence of a walk, with each overlap once."""
        before = [walk[-1] if closed else None, *walk[:-1]]
        return b"".join(
            self.oriented(step)[0 if last is None else self.neighbours[last ^ 1][step] :]
            for last, step in zip(before, walk, strict=True)
        )
