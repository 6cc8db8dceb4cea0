from dataclasses import replace
from math import nan
from xml.etree import ElementTree

import numpy as np
import pytest
from builders import classes, features, gfa, graph
from hypothesis import given, settings
from hypothesis import strategies as st

from plasweave.assembly.model import Assembly
from plasweave.classify.majority import majority_vote
from plasweave.cli.main import dispatch
from plasweave.sample import Sample
from plasweave.sequence.bases import reverse_complement
from plasweave.walks.settings import WalksSettings
from plasweave.walks.stage import walks

CHROMOSOME = {"c1": (9000, 0.9), "c2": (8000, 1.0), "c3": (7000, 1.1)}  # a spread of 0.1
SAMPLE = Sample(sample="s", assembly="s.gfa")


def run(assembly, plasmid, contaminants=(), **options):
    measured = replace(features(assembly), contaminant=np.isin(assembly.names, contaminants))
    called = classes(assembly, plasmid.split() if isinstance(plasmid, str) else plasmid)
    return walks(assembly, measured, called, WalksSettings(**options), SAMPLE)


def bins(assembly, binning):
    return sorted(" ".join(sorted(assembly.names[c] for c in p.contigs)) for p in binning.plasmids)


def table(binning, name):
    return [line.split("\t") for line in binning.files[f"walks.{name}.tab"].decode().splitlines()]


def two_plasmids(repeat_depth):
    """Plasmids of depth 2 and 6 and the chromosome, which all touch one repeat."""
    contigs = {"a": (5000, 2), "b": (4000, 2), "x": (3000, 6), "y": (2000, 6)}
    return graph(
        CHROMOSOME | contigs | {"is": (1300, repeat_depth)},
        *("a+ b+ is+ a+", "x+ y+ is+ x+", "c1+ is+ c2+ c3+ c1+"),
    )


def test_a_trace_of_another_sample_and_a_run_of_one_base_start_no_plasmid():
    contigs = {"chr": (600_000, 1), "a": (5000, 2), "trace": (4000, 0.05), "g": (b"G" * 900, 60)}
    assembly = graph(contigs, "a+ a+", "g+ g+")
    found = run(assembly, "a trace g")
    assert bins(assembly, found) == ["a"]
    assert "another sample" in found.flags[0]


def test_depth_parts_plasmids_and_a_deep_repeat_joins_all_three_molecules():
    assembly = two_plasmids(9)
    found = run(assembly, "a b x y")
    assert bins(assembly, found) == ["a b is", "is x y"]
    assert [(p.name, p.copy_number, p.circular) for p in found.plasmids] == [
        ("P1", 2, False),
        ("P2", 6, False),
    ]
    assert found.classes.labels[assembly.index["is"]] == "shared"
    assert table(found, "chromosome_repeats") == [["number", "Bin"], ["is", "Chromosome"]]
    assert " ".join(table(found, "results")[3]) == "0.99 0.01 Repeat Sis_LN:i:1300 is 1300 9.0 1"


@pytest.mark.parametrize(("slack", "expected"), [(2, "a b is"), (0, "a b")])
def test_a_repeat_joins_only_bins_that_its_depth_can_pay_for(slack, expected):
    contigs = {"a": (5000, 2), "b": (4000, 2), "is": (1300, 1.9)}
    assembly = graph(CHROMOSOME | contigs, "a+ is+ b+ is+ a+")
    assert bins(assembly, run(assembly, "a b", walks_repeat_sd=slack)) == [expected]


@pytest.mark.parametrize(("way_back", "expected"), [("", "a b"), ("r+ j2+ a+", "a b r")])
def test_a_distant_repeat_must_reach_the_bin_from_both_ends(way_back, expected):
    contigs = {"a": (5000, 2), "b": (4000, 2), "r": (1300, 4), "j1": (90, 2), "j2": (80, 2)}
    assembly = graph(CHROMOSOME | contigs, "a+ b+ j1+ r+ c1+", "c2+ r+", way_back)
    assert bins(assembly, run(assembly, "a b")) == [expected]


def test_bold_walks_recover_a_seed_of_uneven_depth():
    contigs = {"a": (5000, 2), "b": (4000, 2), "odd": (3000, 2.6)}
    assembly = graph(CHROMOSOME | contigs, "a+ b+ odd+ a+")
    assert bins(assembly, run(assembly, "a b odd")) == ["a b odd"]
    timid = run(assembly, "a b odd", walks_bold_sd=1)
    assert bins(assembly, timid) == ["a b"]
    assert table(timid, "bins")[-1] == ["odd", "Unbinned"]


def test_circles_and_isolated_contigs_are_bins_even_in_a_network_with_no_edge():
    contigs = {"circle": (3000, 20), "alone": (2000, 3), "stub": (1500, 1)}
    assembly = graph(CHROMOSOME | contigs, "circle+ circle+", "c1+ stub+")
    found = run(assembly, "circle alone stub")
    assert table(found, "bins")[1:] == [
        ["circle", "1"],
        ["alone", "Isolated_2"],
        ["stub", "Unbinned"],
    ]
    assert [(p.circular, p.walk) for p in found.plasmids] == [(True, (6,)), (False, ())]


def test_walks_cross_unclassified_contigs_but_not_the_chromosome():
    contigs = {"a": (5000, 1), "gap": (700, 1), "b": (4000, 1), "far": (3000, 1)}
    assembly = graph(CHROMOSOME | contigs, "a+ gap+ b+ c2+ far+")
    assert bins(assembly, run(assembly, "a b far", walks_min_length=1000)) == ["a b"]
    assert bins(assembly, run(assembly, "a gap b far")) == ["a b gap"]


def test_a_seed_is_a_bin_when_enough_of_its_walks_close():
    contigs = {"a": (5000, 3), "r": (100, 4), "in": (70, 1), "out": (80, 1)}
    assembly = graph(CHROMOSOME | contigs, "a+ r+ a+", "in+ r+ out+")
    assert bins(assembly, run(assembly, "a")) == ["a"]
    stub = graph(CHROMOSOME | contigs, "a+ r+ out+", "in+ r+")
    assert bins(stub, run(stub, "a")) == []


@pytest.mark.parametrize(("threshold", "expected"), [(0.1, ["a b"]), (0.9, [])])
def test_seeds_that_few_walks_join_stay_unbinned(threshold, expected):
    tips = {f"t{n}": (60 + n, 1) for n in range(12)}
    contigs = CHROMOSOME | tips | {"a": (5000, 3), "b": (4000, 3), "r": (100, 4)}
    ways = [f"r+ t{n}+" if n % 2 else f"t{n}+ r+" for n in range(12)]
    assembly = graph(contigs, "a+ r+ b+", *ways)
    found = run(assembly, "a b", walks_edge_threshold=threshold, walks_per_seed=200)
    assert bins(assembly, found) == expected


def test_a_long_contig_with_one_forked_end_is_a_seed():
    contigs = {"long": (30_000, 2), "tip1": (60, 1), "tip2": (70, 1), "b": (4000, 2)}
    assembly = graph(CHROMOSOME | contigs, "b+ long+ tip1+", "long+ tip2+")
    assert bins(assembly, run(assembly, "long b")) == ["b long"]


def test_the_threshold_is_inclusive_but_an_unvoted_contig_is_no_seed():
    assembly = graph({"tie": (2000, 3), "unvoted": (2000, 3)})
    called = majority_vote(assembly, {"one": np.array([1, nan]), "two": np.array([0, nan])})
    found = walks(assembly, features(assembly), called, WalksSettings(), SAMPLE)
    assert bins(assembly, found) == ["tie"]


def test_a_contaminant_is_in_no_bin():
    assembly = two_plasmids(9)
    assert bins(assembly, run(assembly, "a b x y is", contaminants=["is", "y"])) == ["a b"]


def test_with_no_depth_the_graph_decides_and_the_result_says_so():
    assembly = two_plasmids(9)
    assembly = replace(assembly, depth=np.full(len(assembly), nan))
    found = run(assembly, "a b x y")
    assert bins(assembly, found) == ["a b is x y"]
    assert found.plasmids[0].copy_number is None
    assert "no depth" in found.flags[0]


def test_with_no_links_each_seed_is_a_bin_and_the_result_says_so():
    assembly = graph(CHROMOSOME | {"a": (5000, 2), "b": (4000, 2)}, has_graph=False)
    found = run(assembly, "a b")
    assert bins(assembly, found) == ["a", "b"]
    assert "no links" in found.flags[0]


def test_a_plasmid_free_isolate_gets_empty_tables_and_a_picture():
    found = run(graph(CHROMOSOME, "c1+ c2+ c3+ c1+"), "")
    assert (found.plasmids, found.flags) == ((), ())
    assert table(found, "bins") == [["number", "Bin"]]
    assert b"No plasmid bins" in found.files["walks.plasmidome_network.svg"]


def test_names_stay_text_in_the_picture():
    assembly = graph({"<a>&": (2000, 2), "b": (2000, 2)}, "<a>&+ b+")
    picture = ElementTree.fromstring(run(assembly, "<a>& b").files["walks.plasmidome_network.svg"])
    assert {text.text for text in picture.findall(".//{*}text")} == {"P1", "<a>&", "b"}
    assert len(picture.findall(".//{*}path")) == 1


@settings(max_examples=40, deadline=None)
@given(
    st.lists(
        st.tuples(st.sampled_from([40, 700, 1500, 2500]), st.sampled_from([0, 1, 1.1, 2, nan])),
        min_size=12,
        max_size=12,
    ),
    st.lists(st.tuples(st.integers(0, 23), st.integers(0, 23)), max_size=20),
)
def test_seeds_are_placed_once_whatever_the_order_and_strand_of_the_file(contigs, ends):
    links = np.array([(*pair, 0) for pair in {tuple(sorted(pair)) for pair in ends}], dtype=int)
    assembly = replace(
        graph(dict(zip("abcdefghijkl", contigs, strict=True))), links=links.reshape(-1, 3)
    )
    mirrored = Assembly(
        names=assembly.names[::-1],
        sequences=tuple(map(reverse_complement, assembly.sequences[::-1])),
        depth=assembly.depth[::-1],
        links=(assembly.links[:, [1, 0, 2]] * -1) + [23, 23, 0],
    )
    found = run(assembly, list("abcdefghi"))
    assert bins(assembly, found) == bins(mirrored, run(mirrored, list("abcdefghi")))
    seeds = [row[4] for row in table(found, "results") if row[2] == "Plasmid"]
    assert len(seeds) == len(set(seeds))


def test_the_command_bins_by_a_prediction_file(tmp_path):
    (tmp_path / "s.gfa").write_text(gfa(two_plasmids(9)))
    (tmp_path / "p.tab").write_text("Contig_name\tProb_Plasmid\nSx_LN:i:3000\t1\ny\t0.9\na\t0\n")
    arguments = [tmp_path / "s.gfa", "--scores", tmp_path / "p.tab", "-o", tmp_path / "out"]
    assert dispatch(["walks", *map(str, arguments)]) == 0
    lines = (tmp_path / "out" / "s" / "s.walks.bins.tab").read_text().splitlines()
    assert sorted(lines) == ["number\tBin", "x\t1", "y\t1"]
