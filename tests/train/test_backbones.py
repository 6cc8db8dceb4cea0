from dataclasses import replace

import numpy as np
import pytest
from builders import coding, consensus, dna, graph

from plasweave.evaluate.origins import truth_from_replicons
from plasweave.features.stage import build_profile
from plasweave.model.references import look_up
from plasweave.train.census import Census
from plasweave.train.families import bundled_families
from plasweave.train.sources import isolate_source
from plasweave.train.views import make_views

RELAXASE = consensus(next(one for one in bundled_families() if one.role == "relaxase").model)
CARGO = "".join(np.random.default_rng(0).choice(list("ADEGIKLMNTVY"), 300))
PLASMID = [dna(9_000, "backbone") + coding(RELAXASE), dna(9_000, "cargo") + coding(CARGO)]


def relatives(resolved):
    """Of an assembly that has the reference plasmid's two halves, and an unrelated contig."""
    known = graph({"chr": (40_000, 1), "a": (PLASMID[0], 1), "b": (PLASMID[1], 1)}, "a+ b+")
    held = [frozenset([name]) for name in ("chromosome", "p1", "p1")]
    truth = truth_from_replicons(held, {})
    if not resolved:
        truth = replace(truth, replicons=(frozenset(),) * 3)
    plain = make_views(known, truth, np.random.default_rng(0))[0]
    references = Census([isolate_source(known, truth, "")], [plain]).references()
    asked = graph({"a": (PLASMID[0], 1), "b": (PLASMID[1], 1), "other": (5_000, 1)})
    profile, steps = build_profile(asked)
    return look_up(references, profile).relatives, (steps >> 1).argsort()


def test_a_relaxase_is_backbone_and_other_genes_are_not():
    found, rows = relatives(resolved=True)
    assert found.shares[rows, 0] == pytest.approx([1, 1, 0], abs=0.01)
    assert found.backbones[rows, 0].tolist() == [True, False, False]
    assert found.lengths[0] == pytest.approx(sum(map(len, PLASMID)), rel=0.15)


def test_contigs_that_may_be_several_plasmids_have_no_backbone():
    found, rows = relatives(resolved=False)
    assert found.shares[rows, 0] == pytest.approx([1, 1, 0], abs=0.01)
    assert not found.backbones.any()
