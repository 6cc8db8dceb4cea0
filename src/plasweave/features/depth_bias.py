"""Takes a library's preference for some sequences out of the depths.

Libraries favour some GC contents, and some words: runs of one base are often read less. Plasmids
differ from the chromosome in both sequence and copy number, so one fit through all contigs would
mistake the one for the other. The fit is to the differences within pairs of contigs instead, each
pair counting as far as it looks like two parts of one molecule.
"""

from collections.abc import Sequence

import numpy as np

from plasweave.features.composition import GC_LEVELS, gc_windows
from plasweave.features.depth import sampling_noise
from plasweave.features.graph import Graph
from plasweave.features.transit import find_transit
from plasweave.records.arrays import Floats, Ints

_SHORTEST_FITTED = 400
_LEAST_FITTED, _MOST_FITTED = 20, 400
"""A few contigs may each be a molecule, whose copy numbers some fit would always explain."""
_MOST_OFFSET = 0.2
_GC_UNIT, _WINDOW_UNIT, _WORD_UNIT = 0.1, 0.2, 0.03
"""Each such step is expected to move log depth by a tenth, or less."""
_FLAT_PRIOR = 100
_ROUNDS, _PARABOLA_ROUNDS, _PARABOLA_TERMS = 9, 3, 2
"""The other terms join late: while the slack is wide, so many could explain a copy number."""
_FIRST_SLACK, _SLACK_KEPT = 0.15**2, 0.4  # a variance that shrinks as the fit settles
_LONG_CONTIG = 60_000
_NEIGHBOURS_SHARE = 0.9
_UNRELATED_DENSITY = 0.3


def unbiased_depth(
    graph: Graph, sequences: Sequence[bytes], gc_offset: Floats, tetramers: Ints
) -> Floats:
    """Contigs come longest first."""
    lengths = graph.lengths
    fitted = np.flatnonzero((lengths >= _SHORTEST_FITTED) & (graph.depth > 0))[:_MOST_FITTED]
    if len(fitted) < _LEAST_FITTED:
        return graph.depth
    terms = _terms(gc_offset, gc_windows(sequences), tetramers)
    terms = terms.clip(terms[fitted].min(axis=0), terms[fitted].max(axis=0))
    terms -= np.average(terms[fitted], axis=0, weights=lengths[fitted])
    prior = _pair_prior(graph, fitted)
    effects = _fit(terms[fitted], np.log(graph.depth[fitted]), lengths[fitted], prior)
    # Rounded, so that the last bits of a linear algebra library do not reach the results.
    return graph.depth * np.exp(-(terms @ effects * lengths / (lengths + 100)).round(4))


def _terms(gc_offset: Floats, windows: Floats, tetramers: Ints) -> Floats:
    """A row a contig: a parabola in GC, then its windows' GC level by level, then its words."""
    offset = gc_offset.clip(-_MOST_OFFSET, _MOST_OFFSET)
    variance = windows @ GC_LEVELS**2 - (windows @ GC_LEVELS) ** 2
    parabola = [offset / _GC_UNIT, (offset**2 + variance) / _GC_UNIT**2]
    usage = tetramers / np.maximum(tetramers.sum(axis=1, keepdims=True), 1)
    return np.column_stack([*parabola, windows / _WINDOW_UNIT, usage / _WORD_UNIT])


def _pair_prior(graph: Graph, fitted: Ints) -> Floats:
    """For each contig (row), which other is likely to be as deep.

    Its neighbours along the molecule are best, as a growing cell's chromosome is deeper at its
    origin. Failing those, contigs of like length are the likelier to share a molecule.
    """
    size = np.log(graph.lengths[fitted].clip(max=_LONG_CONTIG))
    others = 1 - np.eye(len(size))
    alike = (np.exp(-((size[:, None] - size) ** 2) / 2) + 0.02) * others
    transit, place = find_transit(graph), np.full(len(graph), len(fitted))
    place[fitted] = np.arange(len(fitted))
    matched = np.zeros((len(fitted) + 1, len(fitted) + 1))
    np.add.at(matched, (place[transit.ends >> 1], place[transit.partners >> 1]), transit.matching)
    neighbours = _NEIGHBOURS_SHARE * matched[:-1, :-1] * others / 2
    left = 1 - neighbours.sum(axis=1, keepdims=True)
    return neighbours + left * alike / alike.sum(axis=1, keepdims=True)


def _fit(terms: Floats, log_depth: Floats, lengths: Floats, prior: Floats) -> Floats:
    own_variance = sampling_noise(lengths) ** 2
    effects: Floats = np.zeros(terms.shape[1])
    for turn in range(_ROUNDS):
        variance = own_variance[:, None] + own_variance + _FIRST_SLACK * _SLACK_KEPT**turn
        left = log_depth - terms @ effects
        density = prior * np.exp(-((left[:, None] - left) ** 2) / (2 * variance)) / variance**0.5
        weights = density / (density.sum(axis=1, keepdims=True) + _UNRELATED_DENSITY) / variance
        weights = weights + weights.T
        used = terms[:, :_PARABOLA_TERMS] if turn < _PARABOLA_ROUNDS else terms
        contrasts = used.T * weights.sum(axis=1) - used.T @ weights
        gram = contrasts @ used + _FLAT_PRIOR * np.eye(len(contrasts))
        effects[: len(gram)] = np.linalg.solve(gram, contrasts @ log_depth)
    return effects
