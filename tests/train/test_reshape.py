import numpy as np
import pytest
from builders import graph

from plasweave.evaluate.origins import Truth, truth_from_replicons
from plasweave.train.reshape import cured

CONTIGS = {"chr": (20_000, 1), "plasmid": (5_000, 3), "repeat": (1_000, 4)}
HOLDERS = [{"chromosome"}, {"p1"}, {"chromosome", "p1"}]


@pytest.mark.parametrize(
    "truth",
    [
        truth_from_replicons(list(map(frozenset, HOLDERS)), {"p1": 6_000}),
        Truth(("chromosome", "plasmid", "ambiguous"), (frozenset(),) * 3, {}),
    ],
)
def test_a_cured_isolates_repeat_loses_the_plasmids_depth(truth):
    assembly = graph(CONTIGS, "chr+ repeat+ chr+", "plasmid+ repeat+ plasmid+")
    left, left_truth = cured(assembly, truth, np.random.default_rng(0))
    assert left.lengths.tolist() == [20_000, 1_000]
    assert left.depth == pytest.approx([1, 1])
    assert left_truth.labels == ("chromosome", "chromosome")
    assert len(left.links) == 2
