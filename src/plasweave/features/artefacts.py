"""Contigs that look like a plasmid's but must not start one, whichever method bins."""

import numpy as np

from plasweave.features.graph import MIN_ANCHOR, Graph
from plasweave.features.screen import SMALLEST_GENOME, SMALLEST_PLASMID
from plasweave.records.arrays import Bools
from plasweave.records.binning import Plasmid
from plasweave.records.classes import Classes
from plasweave.records.features import Features, Profile

_FAINT_DEPTH = 0.2
"""Of the training plasmids that are known one by one, the shallowest has 0.35."""
_FEW_WORDS, _MONOTONOUS_SHARE = 8, 0.6
"""So few 4-mers make up half, at most, of any training contig that could be a seed."""
_FAINT_FLAG = (
    f"plasmid contigs under {_FAINT_DEPTH} times the chromosome's depth were left unbinned, "
    "as they may come from another sample"
)


def faint(graph: Graph) -> Bools:
    """Too shallow to be in most cells, as a trace of another sample would be.

    Long-read libraries can nearly lose a small plasmid, so a whole molecule never is.
    """
    judged = (graph.lengths >= MIN_ANCHOR) & ~graph.whole & (graph.lengths.sum() >= SMALLEST_GENOME)
    return judged & (graph.depth < _FAINT_DEPTH)


def monotonous(profile: Profile) -> Bools:
    """Runs of one base or word. Sequencers make up some, which assemble into deep circles."""
    counts = np.sort(profile.tetramers, axis=1)
    return counts[:, -_FEW_WORDS:].sum(axis=1) > _MONOTONOUS_SHARE * counts.sum(axis=1)


def artefacts(profile: Profile) -> Bools:
    return faint(profile.graph) | monotonous(profile)


def faint_flags(
    features: Features, classes: Classes, plasmids: tuple[Plasmid, ...]
) -> tuple[str, ...]:
    """A flag if enough for a plasmid was left out for being faint."""
    graph = features.profile.graph
    left = np.array(classes.labels) == "plasmid"
    left[[contig for plasmid in plasmids for contig in plasmid.contigs]] = False
    bases = graph.lengths @ (features.in_profile_order(left) & faint(graph))
    return (_FAINT_FLAG,) if bases >= SMALLEST_PLASMID else ()
