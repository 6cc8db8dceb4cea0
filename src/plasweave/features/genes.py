"""Tells genes from the other open reading frames.

Length alone will not do: in GC-rich DNA the frame opposite a gene is often the longer one.
"""

from collections.abc import Sequence

import numpy as np

from plasweave.records.arrays import Floats, Ints
from plasweave.records.features import Genes
from plasweave.sequence.translate import ReadingFrames, reading_frames

_LEAST_CODONS = 70
_RESIDUES = b"ACDEFGHIKLMNPQRSTVWY"
_POINTS = (1, -18, 12, 31, -8, 2, -28, 1, 16, 8, 41, 8, -1, -11, -4, -12, 7, -9, 22, 38)
"""What each residue adds to the log odds of a gene, in hundredths. See docs/classify.md."""
_LEAST_POINTS = 100
_SHADOW_REACH = 4  # how many reading frames on each side can overshadow one


def find_genes(sequences: Sequence[bytes]) -> tuple[ReadingFrames, Ints]:
    """The reading frames, and those that are like proteins and overlap no likelier one by half."""
    frames = reading_frames(sequences, _LEAST_CODONS)
    points, middles = _points(frames), frames.starts + 1.5 * frames.sizes
    beaten = points < _LEAST_POINTS
    for gap in range(1, _SHADOW_REACH + 1):
        longer = np.maximum(frames.sizes[:-gap], frames.sizes[gap:])
        overlap = middles[gap:] - middles[:-gap] < 1.5 * longer
        overlap &= frames.owners[gap:] == frames.owners[:-gap]
        beaten[:-gap] |= overlap & (points[:-gap] < points[gap:])
        beaten[gap:] |= overlap & (points[gap:] < points[:-gap])
    return frames, np.flatnonzero(~beaten)


def translated(frames: ReadingFrames, genes: Ints) -> Genes:
    bounds = np.append(0, np.cumsum(frames.sizes[genes]))
    return Genes(frames.proteins(genes), bounds, frames.owners[genes])


def gene_traits(frames: ReadingFrames, genes: Ints, lengths: Ints) -> dict[str, Floats]:
    """Plasmids' genes are shorter and sparser than a chromosome's, and phages' keep one strand."""
    owners, sizes, reverse = frames.owners[genes], frames.sizes[genes], frames.reverse[genes]
    counts = np.bincount(owners, minlength=len(lengths))
    codons = np.bincount(owners, sizes, minlength=len(lengths))
    switches = (owners[1:] == owners[:-1]) & (reverse[1:] != reverse[:-1])
    return {
        "coding_density": 3 * codons / np.maximum(lengths, 1),
        "gene_size": codons / np.maximum(counts, 1),
        "strand_switches": (np.bincount(owners[1:], switches, len(lengths)) + 0.3)
        / np.maximum(counts, 1),
    }


def _points(frames: ReadingFrames) -> Ints:
    table = bytes.maketrans(_RESIDUES, np.array(_POINTS, dtype=np.int8).tobytes())
    proteins = translated(frames, np.arange(len(frames.sizes)))
    by_residue = np.frombuffer(proteins.residues.translate(table), dtype=np.int8)
    return np.add.reduceat(by_residue, proteins.bounds[:-1], dtype=np.int32)
