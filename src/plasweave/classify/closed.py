"""What a closed chromosome settles, whatever the vote says."""

import numpy as np

from plasweave.features.graph import Graph
from plasweave.records.arrays import Floats

SMALLEST_CHROMOSOME = 400_000
_CHROMOSOME_SHARE = 0.5
SECOND_CHROMOSOME = 1_000_000
SMALLEST_PLASMID = 1_000  # smaller circles are usually collapsed tandem repeats
_CIRCLE_SCORE = 0.8


def settle_closed_genome(
    graph: Graph, scores: Floats, chromosome_too: Floats
) -> tuple[Floats, Floats]:
    """Nothing else is part of a closed chromosome, so other whole molecules are plasmids.

    One as large as a second chromosome could be that too, so it is at least uncertain.
    """
    largest = int(graph.lengths.argmax())
    least = max(SMALLEST_CHROMOSOME, _CHROMOSOME_SHARE * graph.lengths.sum())
    is_plasmid_sized = graph.lengths[largest] < SECOND_CHROMOSOME and scores[largest] > 0.5
    if not graph.whole[largest] or graph.lengths[largest] < least or is_plasmid_sized:
        return scores, chromosome_too
    floors = np.where(graph.lengths < SECOND_CHROMOSOME, _CIRCLE_SCORE, 0.4)
    settled = np.maximum(scores, floors * (graph.whole & (graph.lengths >= SMALLEST_PLASMID)))
    settled[largest] = 0
    return settled, np.zeros(len(graph))
