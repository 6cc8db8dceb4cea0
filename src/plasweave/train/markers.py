"""The words of the bundled replicons, and of the marker genes on the training plasmids."""

from collections.abc import Sequence

import numpy as np

from plasweave.model.index import WordIndex
from plasweave.model.markers import MARKER_BITS, MarkerWords
from plasweave.sequence.runs import distinct
from plasweave.train.families import bundled_replicons
from plasweave.train.sources import Source, vocabulary


def replicon_words() -> MarkerWords:
    words = vocabulary(bundled_replicons())
    dna, protein = (
        WordIndex.build(keys, np.full(len(keys), MARKER_BITS["replicon"], dtype=np.uint8))
        for keys in (words.dna, words.protein)
    )
    return MarkerWords(dna, protein)


def marker_words(sources: Sequence[Source], known: MarkerWords) -> MarkerWords:
    marked = [pair for source in sources for pair in source.markers.items()]
    keys = distinct(np.sort(np.concatenate([known.protein.keys, *(words for _, words in marked)])))
    bits = known.protein.get(keys)
    for kind, words in marked:
        bits[keys.searchsorted(words)] |= MARKER_BITS[kind]
    return MarkerWords(known.replicon_dna, WordIndex.build(keys, bits))
