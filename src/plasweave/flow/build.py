"""An isolate's flow network."""

import numpy as np

from plasweave.assembly.model import Assembly
from plasweave.features.artefacts import monotonous
from plasweave.flow.gc import gc_penalties, gc_probabilities
from plasweave.flow.inputs import read_gc_probabilities, read_seeds
from plasweave.flow.network import Network
from plasweave.flow.settings import FlowSettings, parse_boundaries
from plasweave.records.arrays import Floats
from plasweave.records.features import Features
from plasweave.sample import Sample


def build_network(
    assembly: Assembly, features: Features, scores: Floats, settings: FlowSettings, sample: Sample
) -> Network:
    """A contig whose score is NaN is no seed, and its score counts neither way."""
    lengths = assembly.lengths
    if sample.seeds:
        seeds = read_seeds(sample.seeds, assembly)
    else:
        seeds = (lengths >= settings.flow_seed_length) & (scores >= settings.flow_seed_score)
        seeds &= ~features.in_input_order(monotonous(features.profile))
    # The objective ignores length, so it would cross 100 kb of chromosome for two short rewards.
    chromosomal = (lengths >= settings.flow_chromosome_length) & (
        scores < settings.flow_chromosome_score
    )
    kept = (seeds | ~chromosomal) & ~features.contaminant
    contigs = np.flatnonzero(kept).tolist()
    depth = _depth(assembly, features)
    return Network(
        depth={contig: float(depth[contig]) for contig in contigs},
        # An arc from a step to itself uses depth and brings no contig, so no best bin needs it.
        successors={
            step: tuple(
                sorted(s for s in assembly.neighbours[step ^ 1] if kept[s >> 1] and s != step)
            )
            for contig in contigs
            for step in (2 * contig, 2 * contig + 1)
        },
        seeds=frozenset(np.flatnonzero(seeds & kept).tolist()),
        rewards=_rewards(assembly, features, scores, settings, sample),
        flow_weight=settings.flow_weight,
    )


def _depth(assembly: Assembly, features: Features) -> Floats:
    """A contig of unknown depth may be passed once for each link at its busier end."""
    links = np.array([len(linked) for linked in assembly.neighbours]).reshape(-1, 2).max(axis=1)
    return np.where(
        np.isnan(features.relative_depth), np.maximum(links, 1), features.relative_depth
    )


def _rewards(
    assembly: Assembly, features: Features, scores: Floats, settings: FlowSettings, sample: Sample
) -> Floats:
    boundaries = parse_boundaries(settings.flow_gc_intervals)
    if sample.gc_probabilities:
        gc = read_gc_probabilities(sample.gc_probabilities, assembly, len(boundaries) - 1)
    else:
        gc = gc_probabilities(features.gc, assembly.lengths, boundaries, settings.flow_gc_prior)
    counted = (assembly.lengths >= settings.flow_min_contig_length) & ~np.isnan(scores)
    gain = np.where(counted, scores - settings.flow_score_offset, 0)
    return settings.flow_score_weight * gain[:, None] - settings.flow_gc_weight * gc_penalties(gc)
