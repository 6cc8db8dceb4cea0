"""What a closed chromosome settles, whatever the vote says."""

import numpy as np

from plasweave.features.graph import Graph
from plasweave.features.screen import SMALLEST_PLASMID
from plasweave.records.arrays import Floats

SMALLEST_CHROMOSOME = 400_000
_CLOSED_SHARE = 0.5
SECOND_CHROMOSOME = 1_000_000
LARGE_CIRCLE = 250_000
"""Second chromosomes start near this length; the longer a circle, the likelier that it is one."""
_CIRCLE_SCORES = (0.8, 0.35)
"""The least score of a whole molecule up to `LARGE_CIRCLE`, and from `SECOND_CHROMOSOME`."""


def settle_closed_genome(
    graph: Graph, scores: Floats, chromosome_too: Floats
) -> tuple[Floats, Floats]:
    """Nothing else is part of a closed chromosome, so other whole molecules are plasmids.

    A very large one could be a second chromosome, so the vote alone can make it a plasmid.
    """
    largest = int(graph.lengths.argmax())
    mostly_whole = graph.lengths @ graph.whole >= _CLOSED_SHARE * graph.lengths.sum()
    is_closed = graph.whole[largest] and mostly_whole
    is_plasmid_sized = graph.lengths[largest] < SECOND_CHROMOSOME and scores[largest] > 0.5
    if not is_closed or graph.lengths[largest] < SMALLEST_CHROMOSOME or is_plasmid_sized:
        return scores, chromosome_too
    floors = np.interp(graph.lengths, (LARGE_CIRCLE, SECOND_CHROMOSOME), _CIRCLE_SCORES)
    settled = np.maximum(scores, floors * (graph.whole & (graph.lengths >= SMALLEST_PLASMID)))
    settled[largest] = 0
    return settled, np.zeros(len(graph))
