"""Takes a library's preference for GC out of the depths.

Plasmids differ from the chromosome in both GC and copy number, so one curve through all contigs
would mistake the one for the other. The curve is fitted to the differences within pairs of contigs
instead, each pair counting as far as it looks like two parts of one molecule.
"""

import numpy as np

from plasweave.features.depth import sampling_noise
from plasweave.records.arrays import Floats

_SHORTEST_FITTED = 400
_LEAST_FITTED, _MOST_FITTED = 20, 400
"""A few contigs may each be a molecule, whose copy numbers some curve would always explain."""
_GC_UNIT, _MOST_OFFSET = 0.1, 0.2
_ROUNDS = 8
_FIRST_SLACK, _SLACK_KEPT = 0.15**2, 0.4  # a variance that shrinks as the curve settles
_LONG_CONTIG = 60_000
_UNRELATED_DENSITY = 0.3
_FLAT_PRIOR = 100


def without_gc_bias(depth: Floats, gc_offset: Floats, gc_spread: Floats, lengths: Floats) -> Floats:
    """Contigs come longest first. GC is from the host's, and spreads over read-sized windows."""
    fitted = np.flatnonzero((lengths >= _SHORTEST_FITTED) & (depth > 0))[:_MOST_FITTED]
    if len(fitted) < _LEAST_FITTED:
        return depth
    offset = gc_offset.clip(-_MOST_OFFSET, _MOST_OFFSET) / _GC_UNIT
    terms = np.stack([offset, offset**2 + (gc_spread / _GC_UNIT) ** 2], axis=1)
    terms = terms.clip(terms[fitted].min(axis=0), terms[fitted].max(axis=0))
    terms -= np.average(terms[fitted], axis=0, weights=lengths[fitted])
    curve = _fit_curve(terms[fitted], np.log(depth[fitted]), lengths[fitted])
    return depth * np.exp(-(terms @ curve) * lengths / (lengths + 100))


def _fit_curve(terms: Floats, log_depth: Floats, lengths: Floats) -> Floats:
    own_variance = sampling_noise(lengths) ** 2
    # Contigs of like length are the likelier to share a molecule.
    size = np.log(lengths.clip(max=_LONG_CONTIG))
    prior = (np.exp(-((size[:, None] - size) ** 2) / 2) + 0.02) * (1 - np.eye(len(size)))
    prior /= prior.sum(axis=1, keepdims=True)
    curve: Floats = np.zeros(terms.shape[1])
    for turn in range(_ROUNDS):
        variance = own_variance[:, None] + own_variance + _FIRST_SLACK * _SLACK_KEPT**turn
        left = log_depth - terms @ curve
        density = prior * np.exp(-((left[:, None] - left) ** 2) / (2 * variance)) / variance**0.5
        weights = density / (density.sum(axis=1, keepdims=True) + _UNRELATED_DENSITY) / variance
        weights = weights + weights.T
        contrasts = terms.T * weights.sum(axis=1) - terms.T @ weights
        gram = contrasts @ terms + _FLAT_PRIOR * np.eye(len(curve))
        curve = np.linalg.solve(gram, contrasts @ log_depth)
    # Rounded, so that the last bits of a linear algebra library do not reach the results.
    return curve.round(4)
