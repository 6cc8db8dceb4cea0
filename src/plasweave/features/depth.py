"""Depth relative to the chromosome, and how noisy it is."""

import numpy as np

from plasweave.records.arrays import Floats

_LONG_CONTIG = 10_000
_LEAST_SPREAD = 0.05
_SPREAD_AT_1_KB = 0.15
MAD_TO_SD = 1.4826
_BEST_SPREAD, _BEST_SPREAD_AT_1_KB = 0.03, 0.07


def weighted_median(values: Floats, weights: Floats) -> float:
    """NaN values are left out; NaN if nothing is left."""
    known = ~np.isnan(values) & (weights > 0)
    if not known.any():
        return float("nan")
    order = np.argsort(values[known])
    passed = np.cumsum(weights[known][order])
    return float(values[known][order][passed.searchsorted(passed[-1] / 2)])


def relative_depth(depth: Floats, lengths: Floats) -> Floats:
    """Most bases of an isolate are chromosomal, so the median base has the chromosome's depth."""
    return depth / weighted_median(np.where(depth > 0, depth, np.nan), lengths)


def depth_noise(depth: Floats, lengths: Floats) -> Floats:
    """Long contigs show the library's own spread; sampling adds to it in short ones."""
    long = (lengths >= _LONG_CONTIG) & (depth > 0)
    deviations = np.abs(np.log(depth[long]))
    spread = MAD_TO_SD * weighted_median(deviations, np.ones(len(deviations))) if long.any() else 0
    return _noise(lengths, max(spread, _LEAST_SPREAD), _SPREAD_AT_1_KB)


def sampling_noise(lengths: Floats) -> Floats:
    """The spread of log depth within one plasmid, in a good library."""
    return _noise(lengths, _BEST_SPREAD, _BEST_SPREAD_AT_1_KB)


def _noise(lengths: Floats, spread: float, spread_at_1_kb: float) -> Floats:
    return np.sqrt(spread**2 + spread_at_1_kb**2 * 1000 / np.maximum(lengths, 100))
