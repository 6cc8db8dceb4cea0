"""Base composition, alone and against the isolate's own chromosome."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from plasweave.features.depth import weighted_median
from plasweave.records.arrays import Floats, Ints
from plasweave.sequence.bases import encode
from plasweave.sequence.kmers import octamers, reverse_octamers
from plasweave.sequence.runs import expand_ranges

GC_LEVELS = np.linspace(0, 1, 17)

_WORD_SIZES = (2, 4, 6)
_GC_WINDOW, _GC_STEP = 96, 16
_BACKGROUND_SHARE = 0.7  # the longest contigs that hold this share of the bases stand for the host


def gc_content(sequences: Sequence[bytes]) -> Floats:
    """Of the unambiguous bases; a half where there are none."""
    codes, starts = encode(sequences)
    strong = np.add.reduceat((codes == 1) | (codes == 2), starts[:-1], dtype=np.int32)
    known = np.add.reduceat(codes < 4, starts[:-1], dtype=np.int32)
    return np.where(known > 0, strong / np.maximum(known, 1), 0.5)


def gc_windows(sequences: Sequence[bytes]) -> Floats:
    """A row each: the share of its read-sized windows that is nearest to each of `GC_LEVELS`."""
    codes, starts = encode(sequences)
    strong = np.zeros(len(codes) + 1, dtype=np.int32)
    np.cumsum((codes == 1) | (codes == 2), out=strong[1:])
    lengths = np.diff(starts) - 1
    sizes = np.minimum(lengths, _GC_WINDOW)
    counts = (lengths - sizes) // _GC_STEP + 1
    owners, turns = expand_ranges(0, counts)
    first = starts[owners] + _GC_STEP * turns
    gc = (strong[first + sizes[owners]] - strong[first]) / np.maximum(sizes[owners], 1)
    cells = owners * len(GC_LEVELS) + np.rint(gc * (len(GC_LEVELS) - 1)).astype(int)
    found = np.bincount(cells, minlength=len(sequences) * len(GC_LEVELS))
    return found.reshape(-1, len(GC_LEVELS)) / counts[:, None]


def composition(sequences: Sequence[bytes], lengths: Floats) -> tuple[Ints, dict[str, Floats]]:
    """Canonical 4-mer counts, and traits, of sequences that stand for contigs of these lengths.

    The contigs come longest first.
    """
    codes, starts = encode([*sequences, b"N" * 8])
    hexamers = octamers(codes) >> 4
    spans = [hexamers[start : max(end - 6, start)] for start, end in _bounds(starts[:-1])]
    host = slice(np.cumsum(lengths).searchsorted(_BACKGROUND_SHARE * lengths.sum()) + 1)
    host_counts = np.bincount(np.concatenate(spans[host]), minlength=4096)
    host_counts = host_counts + host_counts[reverse_octamers()[:4096] >> 4] + 2.0
    scores = np.stack([_word_scores(host_counts, size) for size in _WORD_SIZES], axis=1)

    tetramers = np.zeros((len(spans), 256), dtype=np.int32)
    likeness = np.zeros((len(spans), len(_WORD_SIZES)))
    for contig, span in enumerate(spans):
        counts = np.bincount(span, minlength=4096)
        tetramers[contig] = counts.reshape(256, 16).sum(axis=1)
        likeness[contig] = counts @ scores / max(len(span), 1)

    gc = gc_content(sequences)
    host_gc = weighted_median(gc[host], lengths[host])
    traits = {"gc_offset": gc - host_gc, "gc_toward_even": abs(host_gc - 0.5) - abs(gc - 0.5)}
    for size, column in zip(_WORD_SIZES, likeness.T, strict=True):
        usual = weighted_median(column[host], lengths[host])
        traits[f"host_{size}mers"] = column / max(usual, 1e-4)
    return (tetramers @ _tetramer_folding()).astype(np.int32), traits


def _bounds(starts: Ints) -> list[tuple[int, int]]:
    return list(zip(starts[:-1].tolist(), starts[1:].tolist(), strict=True))


def _word_scores(hexamer_counts: Floats, size: int) -> Floats:
    """How much more often the host uses each hexamer's first word than shorter words predict."""

    def log_share(length: int, offset: int) -> Floats:
        words = np.arange(4096) >> 2 * (6 - offset - length) & 4**length - 1
        return np.log(np.bincount(words, hexamer_counts) / hexamer_counts.sum())[words]

    half = size // 2
    return log_share(size, 0) - log_share(half, 0) - log_share(half, half)


@cache
def _tetramer_folding() -> Floats:
    """The matrix that adds each 4-mer's count to its reverse complement's."""
    canonical = np.minimum(np.arange(256), reverse_octamers()[:256] >> 8)
    return np.eye(136, dtype=np.float32)[np.unique(canonical, return_inverse=True)[1]]
