from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from builders import classes, dna, features, graph
from pydantic import ValidationError

from plasweave.errors import PlasweaveError
from plasweave.flow.gc import gc_probabilities
from plasweave.flow.inputs import gene_density, gene_matches, load_genes
from plasweave.flow.settings import FlowSettings
from plasweave.flow.stage import flow
from plasweave.sample import Sample

RING = graph(
    {"chr": (50_000, 1), "a": (6000, 2), "b": (5000, 2), "is": (900, 5), "small": (3000, 20)},
    "a+ is+ b+ is+ a+",
    "chr+ is+ chr+",
    "small+ small+",
)
ON_PLASMIDS = ("a", "b", "is", "small")


def run(assembly, plasmid, *, traits=None, files=None, **settings):
    sample = Sample(sample="s", assembly=Path("s.gfa"), **files or {})
    traits = traits or features(assembly)
    return flow(
        assembly, traits, classes(assembly, list(plasmid)), FlowSettings(**settings), sample
    )


def contents(assembly, binning):
    return [{assembly.names[contig] for contig in p.contigs} for p in binning.plasmids]


def written(tmp_path, text):
    (tmp_path / "table.tsv").write_text(text)
    return tmp_path / "table.tsv"


def test_bins_have_their_flow_and_the_published_format():
    binning = run(RING, ON_PLASMIDS)
    assert contents(RING, binning) == [{"a", "b", "is"}, {"small"}]
    assert [(p.copy_number, p.length) for p in binning.plasmids] == [(2, 11_900), (20, 3000)]
    assert (binning.plasmids[1].circular, binning.plasmids[1].walk) == (True, (8,))
    assert binning.flags == ()
    header, first, _ = (r.split("\t") for r in binning.files["flow.pred.txt"].decode().splitlines())
    assert header == ["#Pls_ID", "Flow", "GC_bin", "Contigs"]
    assert (first[:2], first[3]) == (["P1", "2.0"], "a:1.0,b:1.0,is:1.0")
    assert binning.files["flow.solves.tsv"].decode().count("\toptimal\n") == 2


def test_a_repeat_that_must_be_passed_twice_has_multiplicity_two():
    contigs = {"a": (6000, 2), "b": (5000, 2), "c": (4000, 2), "r": (900, 9)}
    assembly = graph(contigs, "a+ r+ b+ r+ c+")
    assert run(assembly, contigs).plasmids[0].multiplicities == (1, 1, 1, 2)


def test_a_ring_is_spelt():
    contigs = {"a": (6000, 2), "b": (500, 2), "c": (4000, 2)}
    (plasmid,) = run(graph(contigs, "a+ b- c+ a+"), contigs).plasmids
    assert (plasmid.circular, plasmid.walk) == (True, (0, 3, 4))


def test_a_seed_deeper_than_its_bin_yields_no_second_bin():
    contigs = {"a": (6000, 1.9), "b": (5000, 1.2), "c": (5000, 1.2)}
    assembly = graph(contigs, "a+ b+ c+ a+")
    assert contents(assembly, run(assembly, contigs)) == [{"a", "b", "c"}]


def test_long_chromosome_is_crossed_only_on_request():
    contigs = {"a": (6000, 1), "chr": (90_000, 1), "x": (200, 1), "y": (200, 1), "z": (200, 1)}
    assembly = graph(contigs, "a+ chr+ x+ y+ z+")
    assert contents(assembly, run(assembly, "axyz")) == [{"a"}]
    assert contents(assembly, run(assembly, "axyz", flow_chromosome_score=0)) == [set(contigs)]


def test_a_contaminant_is_in_no_bin_even_as_a_named_seed(tmp_path):
    traits = replace(features(RING), contaminant=np.array([0, 0, 0, 0, 1], dtype=bool))
    files = {"seeds": written(tmp_path, "small\na\n")}
    assert contents(RING, run(RING, ON_PLASMIDS, traits=traits, files=files)) == [{"a", "b", "is"}]


def test_a_run_of_one_base_is_no_seed():
    assembly = graph({"a": (5000, 2), "g": (b"G" * 5000, 60)}, "a+ a+", "g+ g+")
    assert [plasmid.contigs for plasmid in run(assembly, "ag").plasmids] == [(0,)]


def test_a_short_bin_is_dropped_and_leaves_the_others_alone():
    binning = run(RING, ON_PLASMIDS, flow_min_plasmid_length=4000)
    assert contents(RING, binning) == [{"a", "b", "is"}]
    assert b"\nNA\t1\t20.0\t" in binning.files["flow.solves.tsv"]


def test_no_seed_gives_headers_only():
    binning = run(RING, ())
    assert binning.plasmids == ()
    assert [text.count(b"\n") for text in binning.files.values()] == [1, 1]


def test_a_seed_too_shallow_for_a_bin_is_flagged():
    binning = run(graph({"a": (6000, 0.1), "b": (6000, 0)}), "ab")
    assert binning.plasmids == ()
    assert "2 seed contigs" in binning.flags[0]


def test_without_depth_there_is_no_copy_number():
    assembly = replace(RING, depth=np.full(len(RING), np.nan))
    binning = run(assembly, ON_PLASMIDS)
    assert contents(assembly, binning) == [{"a", "b", "is"}, {"small"}]
    assert [p.copy_number for p in binning.plasmids] == [None, None]
    assert "no depth" in binning.flags[0]


def test_without_links_only_merging_joins_contigs_of_like_depth_and_gc():
    contigs = {"a": (9000, 2), "b": (8000, 2.2), "deep": (7000, 6), "at": (dna(6000, gc=0.3), 2)}
    assembly = graph(contigs, has_graph=False)
    apart = run(assembly, contigs)
    assert len(apart.plasmids) == 4
    assert "no links" in apart.flags[0]
    merged = run(assembly, contigs, flow_merge=True)
    assert contents(assembly, merged) == [{"a", "b"}, {"deep"}, {"at"}]


def test_closed_bins_are_not_merged():
    assembly = graph({"a": (9000, 2), "b": (8000, 2)}, "a+ a+")
    assert len(run(assembly, "ab", flow_merge=True).plasmids) == 2


@pytest.mark.parametrize(
    ("limit", "settings"), [("work", {"flow_work_limit": 0}), ("time", {"flow_time_limit": 1e-9})]
)
def test_a_limit_keeps_every_bin_and_states_the_gap(limit, settings):
    contigs = {"a": (6000, 1), "x": (900, 1), "y": (900, 1), "small": (3000, 9)}
    assembly = graph(contigs, "a+ x+", "a+ y+", "small+ small+")
    binning = run(assembly, contigs, **settings)
    assert [len(plasmid.contigs) for plasmid in binning.plasmids] == [2, 1]
    assert binning.flags[0].startswith(f"flow reached its {limit} limit: 1 of 2 bins")
    assert "gap up to 2" in binning.flags[0]
    assert run(assembly, contigs).flags == ()


def test_the_order_of_the_contigs_breaks_no_tie():
    twins = dna(900), dna(900)[::-1]
    contigs = {"a": (6000, 1), "x": (twins[0], 1), "y": (twins[1], 1)}
    forward, backward = (
        graph(c, "a+ x+", "a+ y+") for c in (contigs, dict(reversed(contigs.items())))
    )
    assert contents(forward, run(forward, contigs)) == contents(backward, run(backward, contigs))


def test_a_score_file_replaces_the_classifier(tmp_path):
    files = {"scores": written(tmp_path, "chr\t0\nsmall\t0.9\n")}
    assert contents(RING, run(RING, ON_PLASMIDS, files=files)) == [{"small"}]


def test_gene_density_counts_overlaps_once_and_only_whole_genes(tmp_path):
    small = RING.sequences[4]
    genes = [small[:1500], small[1000:2400], RING.sequences[1][:800] + dna(200)]
    path = written(tmp_path, "".join(f">g{n}\n{gene.decode()}\n" for n, gene in enumerate(genes)))
    density = gene_density(RING, gene_matches(RING, *load_genes(path)))
    assert density == pytest.approx([0, 0, 0, 0, 0.8])
    assert contents(RING, run(RING, (), genes=path)) == [{"small"}]


def test_a_gc_file_sets_the_penalties(tmp_path):
    rows = "".join(f"{name}\t{int(name != 'b')}\t{int(name == 'b')}\n" for name in RING.names)
    files = {"gc_probabilities": written(tmp_path, rows)}
    binning = run(RING, ON_PLASMIDS, files=files, flow_gc_intervals="0,0.5,1")
    assert {"a", "is"} in contents(RING, binning)


@pytest.mark.parametrize(
    ("column", "text", "message"),
    [
        ("seeds", "a\nnone\n", "line 2: 'none' matches no contig"),
        ("seeds", "", "names no seed"),
        ("seeds", "a,b\n", "a line of its own"),
        ("gc_probabilities", "a\t0.5\t0.5\n", "lacks 4 of the assembly's contigs"),
        ("gc_probabilities", "a\t0.5\t0.3\t0.2\n", "3 probabilities, but .* 2 intervals"),
        ("gc_probabilities", "a\t0.5\t0.1\n", "add up to 0.6"),
        ("gc_probabilities", "a\t1\t0\na\t0\t1\n", "line 2: 'a' has other probabilities"),
    ],
)
def test_bad_files_name_their_fault(tmp_path, column, text, message):
    with pytest.raises(PlasweaveError, match=message):
        run(RING, (), files={column: written(tmp_path, text)}, flow_gc_intervals="0,0.5,1")


@pytest.mark.parametrize("text", ["", "0.4,0.6", "0,0.6,0.4,1", "0,nan,1", "0,x,1"])
def test_bad_gc_intervals_are_refused(text):
    with pytest.raises(ValidationError):
        FlowSettings(flow_gc_intervals=text)


@pytest.mark.parametrize(
    ("prior", "half"), [("uniform", [0.2464, 0.1199, 0.1337]), ("equal", [0.0542, 0.2107, 0.2351])]
)
def test_gc_probabilities_under_each_prior(prior, half):
    boundaries = [0, 0.4, 0.45, 0.5, 0.55, 0.6, 1]
    found = gc_probabilities(np.array([0.5]), np.array([1000]), boundaries, prior)
    assert found[0] == pytest.approx([*half, *half[::-1]], abs=1e-4)
