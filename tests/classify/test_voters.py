import numpy as np
from builders import graph
from isolates import example

from plasweave.classify.voters import voter_inputs
from plasweave.features.stage import compute_features
from plasweave.model.file import load_model
from plasweave.model.references import look_up


def inputs_of(assembly):
    profile = compute_features(assembly).profile
    return voter_inputs(profile, look_up(load_model().references, profile))["composition"]


def test_traits_of_a_family_are_withheld_from_an_unknown_species_alone():
    known, unknown = inputs_of(example()), inputs_of(graph({"a": (90_000, 1), "b": (5_000, 2)}))
    assert not np.isnan(known["coding_density"]).any()
    assert np.isnan(unknown["coding_density"]).all()
    assert not np.isnan(unknown["host_4mers"]).any()
