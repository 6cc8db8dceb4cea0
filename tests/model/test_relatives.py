import numpy as np
import pytest
from builders import dna, graph

from plasweave.features.stage import build_profile
from plasweave.features.words import dna_words
from plasweave.model.index import WordIndex
from plasweave.model.relatives import PlasmidCollection

LARGE, SMALL = dna(60_000, "large"), dna(3_000, "small")


def relatives(references, allowed=None):
    """The rows are the large contig, then the small."""
    keys = [dna_words([bases]).keys for bases in references]
    sizes, numbers = np.array(list(map(len, keys))), np.arange(len(keys))
    index = WordIndex.from_unsorted(np.concatenate(keys), np.repeat(numbers, sizes))
    profile, _ = build_profile(graph({"large": (LARGE, 1), "small": (SMALL, 1)}))
    return PlasmidCollection(index, sizes, numbers).relatives(profile, allowed)


def test_many_relatives_of_a_large_plasmid_leave_room_for_a_small_one():
    found = relatives([LARGE] * 300 + [SMALL])
    assert found.shares.shape[1] < 300
    assert found.shares.max(axis=1) == pytest.approx([1, 1], abs=0.02)


def test_a_plasmid_that_is_not_allowed_is_no_relative():
    found = relatives([LARGE, SMALL], np.array([False, True]))
    assert found.shares.max(axis=1) == pytest.approx([0, 1], abs=0.02)
    assert found.isolates.tolist() == [1, -1]


def test_an_assembly_may_have_no_relative():
    assert relatives([dna(9_000, "other")]).shares.tolist() == [[0], [0]]
