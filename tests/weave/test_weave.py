from dataclasses import replace
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest
from builders import classes, dna, graph
from isolates import SAMPLE, example, rewritten, woven

from plasweave.classify.settings import ModelSettings
from plasweave.features.stage import compute_features
from plasweave.model.file import load_model
from plasweave.sequence.bases import reverse_complement
from plasweave.weave.stage import weave

HS11286_PLASMIDS = [122_799, 111_195, 105_974, 3_751, 3_353, 1_308]


def binned(contigs, plasmid, *walks):
    """Weaves a drawn graph whose plasmid contigs are given."""
    assembly = graph({"chr": (1_200_000, 1), **contigs}, *walks)
    given = classes(assembly, plasmid)
    found = weave(assembly, compute_features(assembly), given, ModelSettings(), SAMPLE).plasmids
    return assembly, {"".join(sorted(assembly.names[c] for c in p.contigs)): p for p in found}


def test_the_example_has_its_six_plasmids():
    found = woven(example()).plasmids
    assert [plasmid.length for plasmid in found] == pytest.approx(HS11286_PLASMIDS, rel=0.03)
    spelt = {plasmid.length for plasmid in found if plasmid.walk}
    assert set(HS11286_PLASMIDS[3:]) <= spelt <= set(HS11286_PLASMIDS)


@pytest.mark.parametrize("seed", range(3))
def test_results_ignore_order_names_strands_and_rotation(seed):
    changed, old_index = rewritten(example(), seed)
    before, after = woven(example()), woven(changed)
    assert after.classes.probability.tolist() == before.classes.probability[old_index].tolist()
    assert after.classes.labels == tuple(before.classes.labels[old] for old in old_index)
    for one, other in zip(before.plasmids, after.plasmids, strict=True):
        assert one.contigs == tuple(old_index[list(other.contigs)])
        assert replace(one, contigs=(), walk=()) == replace(other, contigs=(), walk=())


def test_a_repeat_joins_both_plasmids_that_need_it():
    contigs = {"a": (40_000, 2), "b": (30_000, 8), "r": (1_200, 10)}
    assembly, found = binned(contigs, "abr", "a+ r+ a+", "b- r+ b-")
    assert {name: p.length for name, p in found.items()} == {"ar": 41_200, "br": 31_200}
    assert found["br"].copy_number == pytest.approx(8, rel=0.02)
    circle = assembly.spell(found["br"].walk, closed=True)
    expected = assembly.sequences[2] + reverse_complement(assembly.sequences[3])
    assert circle in expected * 2 or reverse_complement(circle) in expected * 2


def test_a_repeat_passed_twice_counts_twice_and_leaves_the_order_open():
    contigs = {"a": (40_000, 3), "b": (9_000, 3), "r": (1_200, 6)}
    _, found = binned(contigs, "abr", "a+ r+ b+ r- a+")
    assert (found["abr"].length, found["abr"].circular, found["abr"].walk) == (51_400, True, ())


def test_a_loop_that_may_be_part_of_a_larger_plasmid_is_not_spelt():
    spelt = {}
    for depth in (3.2, 3.6, 4, 7, 9):
        contigs = {"a": (40_000, 2), "b": (6_000, depth), "r": (1_200, 2 + depth)}
        found = binned(contigs, "abr", "a+ r+ a+", "b+ r+ b+")[1]
        spelt[depth] = any(plasmid.walk for plasmid in found.values())
    assert spelt == {3.2: False, 3.6: False, 4: False, 7: True, 9: True}


@pytest.mark.parametrize(("confidence", "spelt"), [(0.89, {"c"}), (0.91, {"ar", "br", "c"})])
def test_a_loop_of_several_contigs_is_spelt_only_with_confidence(monkeypatch, confidence, spelt):
    shipped = load_model()
    judge = SimpleNamespace(probability=lambda inputs: confidence)
    model = replace(shipped, forests=shipped.forests | {"confidence": judge})
    monkeypatch.setattr("plasweave.weave.stage.load_model", lambda path: model)
    contigs = {"a": (40_000, 2), "b": (30_000, 8), "r": (1_200, 10), "c": (5_000, 20)}
    _, found = binned(contigs, "abcr", "a+ r+ a+", "b- r+ b-", "c+ c+")
    assert all(plasmid.circular for plasmid in found.values())
    assert {name for name, plasmid in found.items() if plasmid.walk} == spelt


def test_a_bubble_leaves_no_single_sequence():
    contigs = {"a": (40_000, 3), "x": (60, 2.5), "y": (60, 2)}
    _, found = binned(contigs, "axy", "a+ x+ a+", "a+ y+ a+")
    assert [(plasmid.circular, plasmid.walk) for plasmid in found.values()] == [(True, ())]


def test_a_way_round_through_several_scraps_leaves_no_single_sequence():
    contigs = {"a": (40_000, 3), "x": (60, 2.5), "y": (30, 2), "z": (30, 2)}
    _, found = binned(contigs, "axyz", "a+ x+ a+", "a+ y+ z+ a+")
    assert [(plasmid.circular, plasmid.walk) for plasmid in found.values()] == [(True, ())]


def test_a_contig_far_shallower_than_a_plasmid_does_not_close_it():
    found = {}
    for depth in (1.2, 4):
        contigs = {"a": (60_000, 4), "s": (3_000, depth), **dict.fromkeys("wxyz", (40, 2))}
        plasmids = binned(contigs, contigs.keys(), "a+ w+ s+ y+ a+", "a+ x+ s+ z+ a+")[1]
        found[depth] = [
            ("s" in name, one.circular) for name, one in plasmids.items() if "a" in name
        ]
    assert found == {1.2: [(False, False)], 4: [(True, True)]}


def test_a_dead_end_is_not_circular():
    _, found = binned({"a": (40_000, 3), "b": (9_000, 3)}, "ab", "a+ b+")
    assert (found["ab"].circular, found["ab"].walk) == (False, ())


def test_a_long_stretch_that_two_plasmids_share_is_in_both_and_is_no_third():
    contigs = {"a": (90_000, 1.4), "b": (60_000, 2.5), "tra": (30_000, 3.9)}
    assert sorted(binned(contigs, contigs.keys(), "a+ tra+ a+", "b+ tra+ b+")[1]) == [
        "atra",
        "btra",
    ]


def test_each_circle_beside_a_closed_chromosome_is_its_own_plasmid():
    assembly = example()
    own = b"".join(bases for bases in assembly.sequences if len(bases) > 130_000)
    contigs = {"chr": (own[500_000:], 1), "mega": (own[:500_000], 1), "a": (dna(5_000), 1)}
    found = woven(graph(contigs, "chr+ chr+", "mega+ mega+", "a+ a+"))
    assert [(p.contigs, p.circular) for p in found.plasmids] == [((1,), True), ((2,), True)]
    assert found.classes.labels == ("chromosome", "plasmid", "plasmid")
    assert found.plasmids[0].confidence < 0.7


@pytest.mark.parametrize("cuts", [[800_000], [1_100_000], [1_100_000, 2_200_000]])
def test_further_chromosomes_are_uncertain_and_flagged(cuts):
    own = b"".join(bases for bases in example().sequences if len(bases) > 60_000)
    contigs = {f"c{start}": (own[start:end], 1) for start, end in pairwise([0, *cuts, None])}
    contigs["a"] = (dna(5_000), 9)
    found = woven(graph(contigs, *(f"{name}+ {name}+" for name in contigs)))
    assert [plasmid.contigs for plasmid in found.plasmids] == [(len(cuts) + 1,)]
    assert found.classes.labels == ("uncertain",) * len(cuts) + ("chromosome", "plasmid")
    assert "second chromosome" in found.flags[0]


def test_a_megaplasmid_that_the_vote_knows_is_a_plasmid():
    assert list(binned({"a": (1_100_000, 1)}, "a", "a+ a+")[1]) == ["a"]


def test_a_chromosome_alone_has_no_plasmid():
    long = [bases for bases in example().sequences if len(bases) > 130_000]
    found = woven(graph({str(number): (bases, 1) for number, bases in enumerate(long)}))
    assert (found.plasmids, found.flags) == ((), ())
    assert set(found.classes.labels) == {"chromosome"}


def test_no_plasmid_but_much_doubt_is_flagged():
    assembly = graph({"chr": (1_200_000, 1), "a": (20_000, 1)}, "chr+ a+ chr+")
    doubtful = replace(classes(assembly, {"a": 0.4}), chromosome_too=np.array([0, 0.9]))
    found = weave(assembly, compute_features(assembly), doubtful, ModelSettings(), SAMPLE)
    assert (found.plasmids, found.classes.labels[1]) == ((), "uncertain")
    assert "uncertain contigs may be one" in found.flags[0]


def test_a_trace_of_another_sample_is_flagged_and_is_no_plasmid():
    contigs = {"a": (40_000, 2), "b": (800, 0.05), "c": (600, 0.05), "d": (6_000, 0.05)}
    assembly = graph({"chr": (1_200_000, 1), **contigs}, "a+ a+")
    given = replace(classes(assembly, "abc"), chromosome_too=np.zeros(5))
    found = weave(assembly, compute_features(assembly), given, ModelSettings(), SAMPLE)
    assert [plasmid.contigs for plasmid in found.plasmids] == [(1,)]
    assert found.classes.labels == ("chromosome", "plasmid", "plasmid", "plasmid", "uncertain")
    assert "so shallow" in found.classes.evidence[2]
    assert "another sample" in found.flags[0]


def test_a_shallow_circle_is_still_a_plasmid():
    assert list(binned({"a": (4_000, 0.05)}, "a", "a+ a+")[1]) == ["a"]


def test_no_plasmid_is_too_shallow_where_there_is_no_chromosome():
    assembly = graph({"a": (90_000, 1), "b": (30_000, 0.1), "r": (900, 0.1)}, "a+ a+", "b+ r+ b+")
    given = classes(assembly, "abr")
    found = weave(assembly, compute_features(assembly), given, ModelSettings(), SAMPLE)
    assert ([plasmid.contigs for plasmid in found.plasmids], found.flags) == ([(0,), (1, 2)], ())


@pytest.mark.parametrize("unit", [b"G", b"AT", b"GGAAT"])
def test_a_circle_of_one_repeated_word_is_no_plasmid(unit):
    contigs = {"a": (1_000, 60), "b": (unit * 1_000, 60)}
    assert list(binned(contigs, "ab", "a+ a+", "b+ b+")[1]) == ["a"]


def test_without_depth_the_calls_hold_and_copy_numbers_are_unknown():
    assembly = example()
    blind = woven(replace(assembly, depth=np.full(len(assembly), np.nan)))
    assert {plasmid.copy_number for plasmid in blind.plasmids} == {None}
    called = np.array([each.classes.probability > 0.5 for each in (blind, woven(assembly))])
    assert assembly.lengths[called[0] != called[1]].sum() < 0.1 * sum(HS11286_PLASMIDS)


def test_only_binned_contigs_are_called_plasmid():
    found = woven(example())
    called = {c for c, label in enumerate(found.classes.labels) if label in ("plasmid", "shared")}
    assert called == {contig for plasmid in found.plasmids for contig in plasmid.contigs}


def test_the_majority_vote_is_two_of_three():
    voted = woven(example(), vote="majority").classes
    assert list(voted.votes) == ["reference", "protein", "composition"]
    for_plasmid = (np.array(list(voted.votes.values())) > 0.5).sum(axis=0)
    assert [label == "plasmid" for label in voted.labels] == (for_plasmid >= 2).tolist()


@pytest.mark.parametrize("bases", [b"A", b"N" * 500, b"ACGT" * 5, b"A" * 30_000])
@pytest.mark.parametrize("depth", [0, 1, float("nan")])
@pytest.mark.parametrize("walks", [(), ("a+ a+",), ("a+ a-",), ("a+ b+ a+",)])
@pytest.mark.filterwarnings("error")
def test_degenerate_graphs_get_probabilities(bases, depth, walks):
    found = woven(graph({"a": (bases, depth), "b": (b"", depth)}, *walks))
    assert ((found.classes.probability >= 0) & (found.classes.probability <= 1)).all()
