import numpy as np
import pytest
from builders import dna, graph, steps
from hypothesis import given
from hypothesis import strategies as st
from isolates import rewritten

from plasweave.features.composition import gc_windows
from plasweave.features.graph import connected
from plasweave.features.stage import compute_features
from plasweave.features.transit import find_transit


def test_depth_is_relative_to_most_bases_and_not_most_contigs():
    contigs = {"chr": (50_000, 40), "a": (900, 200), "b": (900, 200), "c": (900, 400)}
    assert compute_features(graph(contigs)).relative_depth.tolist() == [1, 5, 5, 10]


def test_gc_ignores_unknown_bases():
    assembly = graph({"a": (b"GGCANNNN", 1), "empty": (b"", 1), "b": (b"ATAT", 1)})
    assert compute_features(assembly).gc.tolist() == [0.75, 0.5, 0]


def test_gc_windows_tell_a_mosaic_from_an_even_mix():
    mosaic, even, short = gc_windows([b"GC" * 5000 + b"AT" * 5000, b"GCAT" * 500, b"GCGC"])
    assert mosaic[[0, -1]] == pytest.approx([0.5, 0.5], abs=0.01)
    assert even[8] == short[-1] == 1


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
