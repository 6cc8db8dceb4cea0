import numpy as np
import pytest
from builders import dna, graph, steps
from hypothesis import given
from hypothesis import strategies as st
from isolates import rewritten

from plasweave.features.composition import gc_spread
from plasweave.features.gc_bias import without_gc_bias
from plasweave.features.graph import connected
from plasweave.features.stage import compute_features
from plasweave.features.transit import find_transit


def test_depth_is_relative_to_most_bases_and_not_most_contigs():
    contigs = {"chr": (50_000, 40), "a": (900, 200), "b": (900, 200), "c": (900, 400)}
    assert compute_features(graph(contigs)).relative_depth.tolist() == [1, 5, 5, 10]


def test_gc_ignores_unknown_bases():
    assembly = graph({"a": (b"GGCANNNN", 1), "empty": (b"", 1), "b": (b"ATAT", 1)})
    assert compute_features(assembly).gc.tolist() == [0.75, 0.5, 0]


def test_gc_spread_tells_a_mosaic_from_an_even_mix():
    assert gc_spread([b"GC" * 500 + b"AT" * 500, b"GCAT" * 500, b""]).tolist() == [0.5, 0, 0]


def corrected(depth, gc_offset):
    count = len(depth)
    return without_gc_bias(depth, gc_offset, np.zeros(count), np.full(count, 20_000.0))


def test_a_curved_gc_bias_is_taken_out_of_depth():
    gc = np.linspace(-0.1, 0.1, 41)
    copies = np.where(np.arange(41) % 10 == 5, 3, 1)
    ratios = corrected(copies * np.exp(2 * gc - 15 * gc**2), gc) / copies
    assert ratios.max() / ratios.min() < 1.03


def test_a_deeper_plasmid_of_lower_gc_is_not_taken_for_gc_bias():
    gc = np.append(np.linspace(-0.02, 0.02, 40), np.linspace(-0.08, -0.03, 20))
    depth = np.repeat([1, 1.4], [40, 20])
    assert corrected(depth, gc) == pytest.approx(depth, rel=0.02)


def test_a_closed_genomes_copy_numbers_are_not_taken_for_gc_bias():
    depth, lengths = np.array([1, 1.3, 1.6]), np.array([5e6, 1e5, 6e4])
    found = without_gc_bias(depth, np.array([0, -0.04, -0.08]), np.full(3, 0.06), lengths)
    assert found == pytest.approx(depth, rel=0.05)


def test_connected_names_each_part_by_its_lowest_item():
    assert connected(6, np.array([[4, 5], [3, 5], [1, 0]])).tolist() == [0, 0, 2, 3, 3, 3]


def partners(contigs, walk_pairs):
    """How surely the ends between each two steps are matched, where all pass the repeat `r`."""
    assembly = graph(contigs, "a+ r+ b+", "c+ r+ d+")
    features = compute_features(assembly)
    transit = find_transit(features.profile.graph)
    ends = np.stack([features.steps, features.steps ^ 1], axis=1).ravel()
    pairs = zip(ends[transit.ends], ends[transit.partners], strict=True)
    matching = dict(zip(pairs, transit.matching, strict=True))
    return [
        matching[left ^ 1, entered] for left, entered in (steps(contigs, w) for w in walk_pairs)
    ]


def test_depth_tells_which_ends_are_partners():
    contigs = {"a": (9000, 1), "b": (9000, 1), "c": (3000, 4), "d": (3000, 4), "r": (900, 5)}
    true, crossed = partners(contigs, ["c+ d+", "c+ b+"])
    assert true > 0.95 > 0.05 > crossed


def test_a_target_site_tells_partners_of_equal_depth():
    site = b"GACCTGCA"
    contigs = {
        "a": (dna(5000, "a") + site, 1),
        "d": (site + dna(5000, "d"), 1),
        "b": (5000, 1),
        "c": (5000, 1),
        "r": (900, 2),
    }
    with_site, by_elimination, crossed = partners(contigs, ["a+ d+", "c+ b+", "a+ b+"])
    assert min(with_site, by_elimination) > 0.9 > 0.1 > crossed


@given(st.integers(0, 10**6))
def test_the_profile_ignores_order_names_strands_and_rotation(seed):
    contigs = {
        "a": (3000, 1),
        "b": (2000, 1),
        "r": (300, 2),
        "twin": (b"A", 1),
        "other_twin": (b"T", 1),
        "empty": (b"", 1),
        "circle": (1500, 7),
    }
    walk = "a+ twin+ r+ b+ empty+ other_twin- r- a+"
    assembly = graph(contigs, walk, "circle+ circle+")
    one, other = (
        compute_features(each).profile for each in (assembly, rewritten(assembly, seed)[0])
    )
    for part in ("lengths", "depth", "links", "flanks"):
        assert np.array_equal(getattr(one.graph, part), getattr(other.graph, part))
    assert np.array_equal(one.dna.keys, other.dna.keys)
    assert np.array_equal(one.protein.keys, other.protein.keys)
    assert np.array_equal(one.tetramers, other.tetramers)
