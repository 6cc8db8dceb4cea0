"""Takes other contigs' reads out of a depth that is a mean of short k-mers' counts.

Such a count pools every copy of the k-mer in the genome, so a contig that holds an insertion
sequence, or a gene of a deep plasmid, seems deeper than the rest of its molecule.
"""

from collections.abc import Sequence

import numpy as np

from plasweave.records.arrays import Floats
from plasweave.sequence.kmers import sketch

_ONE_IN = 8
_ROUNDS = 20
_LEAST_KEPT = 0.5
"""A contig that shares most of its k-mers is a repeat, whose depth should count all copies. Where
others would explain most of a depth, their noise would swamp the rest."""


def own_depth(sequences: Sequence[bytes], pooled: Floats) -> Floats:
    """The depths which, added up in every shared k-mer, give the pooled means."""
    words = sketch(sequences, _ONE_IN)
    order = words.kmers.argsort()
    repeats = np.diff(words.kmers[order]) == 0
    shared = order[np.append(repeats, False) | np.append(False, repeats)] if len(order) else order
    owners, kinds = words.owners[shared], np.unique(words.kmers[shared], return_inverse=True)[1]
    sampled = np.maximum(np.bincount(words.owners, minlength=len(pooled)), 1)
    unshared = 1 - np.bincount(owners, minlength=len(pooled)) / sampled
    measured = own = np.nan_to_num(pooled)
    for _ in range(_ROUNDS):
        counts = np.bincount(kinds, own[owners])[kinds]
        expected = own * unshared + np.bincount(owners, counts, len(pooled)) / sampled
        own = measured * np.divide(own, expected, out=np.ones(len(own)), where=expected > 0)
    return np.where(unshared < _LEAST_KEPT, pooled, np.maximum(own, _LEAST_KEPT * pooled))
