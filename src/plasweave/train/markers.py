"""The words of the bundled replicons, and of the marker genes on the training plasmids."""

from collections.abc import Sequence

import numpy as np

from plasweave.model.index import WordIndex
from plasweave.model.markers import MARKER_BITS, MarkerWords
from plasweave.records.arrays import Ints
from plasweave.sequence.runs import distinct
from plasweave.train.families import bundled_replicons
from plasweave.train.sources import Source, vocabulary


def marker_words(sources: Sequence[Source]) -> MarkerWords:
    replicons = vocabulary(bundled_replicons())
    marked: list[tuple[str, Ints]] = [("replicon", replicons.protein)]
    marked += [pair for source in sources for pair in source.markers.items()]
    keys = distinct(np.sort(np.concatenate([words for _, words in marked])))
    bits = np.zeros(len(keys), dtype=np.uint8)
    for kind, words in marked:
        bits[keys.searchsorted(words)] |= MARKER_BITS[kind]
    return MarkerWords(
        replicon_dna=WordIndex.build(replicons.dna, np.ones(len(replicons.dna), dtype=np.uint8)),
        protein=WordIndex.build(keys, bits),
    )
