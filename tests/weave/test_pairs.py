from dataclasses import replace

import numpy as np
import pytest
from builders import graph

from plasweave.features.stage import compute_features
from plasweave.features.transit import find_transit
from plasweave.model.file import load_model
from plasweave.model.references import look_up
from plasweave.model.relatives import Relatives
from plasweave.weave.cluster import single_seeds
from plasweave.weave.pairs import pair_inputs
from plasweave.weave.scene import Scene

PAIRS = ("ab", "ac", "ad", "bc", "bd", "cd")


@pytest.fixture(scope="module")
def inputs():
    """One reference isolate has the plasmids a + b + d and c. Only d has no backbone gene."""
    contigs = {"a": (40_000, 1), "b": (30_000, 1), "c": (20_000, 1), "d": (10_000, 1)}
    profile = compute_features(graph(contigs)).profile
    shares, lengths = np.array([[1.0, 0], [1, 0], [0, 1], [1, 0]]), np.array([80_000, 20_000])
    relatives = Relatives(
        shares=shares,
        covers=shares * profile.graph.lengths[:, None] / lengths,
        backbones=np.array([[1, 0], [1, 0], [0, 1], [0, 0]], dtype=bool),
        lengths=lengths,
        isolates=np.array([0, 0]),
    )
    matches = replace(look_up(load_model().references, profile), relatives=relatives)
    scene = Scene(profile, find_transit(profile.graph), matches, np.ones(4), np.zeros(4))
    found = pair_inputs(single_seeds(scene))
    return {name: dict(zip(PAIRS, column, strict=True)) for name, column in found.items()}


def test_backbones_of_one_plasmid_go_together_and_those_of_two_do_not(inputs):
    together, apart = inputs["each_backbone_together_low"], inputs["backbones_apart"]
    assert together["ab"] > 0.5 > together["ac"] == 0
    assert apart["ac"] > 0.5 > apart["ab"]
    assert np.isnan([together["ad"], apart["ad"]]).all()


def test_a_contig_with_no_backbone_goes_with_its_relatives(inputs):
    cargo = inputs["each_cargo_together_high"]
    assert cargo["ad"] > 0.5 > cargo["cd"] == 0


def test_lengths_are_judged_against_the_relatives(inputs):
    assert inputs["backbone_fill_high"]["ac"] == pytest.approx(1)
    assert inputs["each_joined_backbone_fill_high"]["ab"] == pytest.approx(70 / 80)
    assert inputs["each_joined_backbone_fill_high"]["ac"] == pytest.approx(60 / 20)
