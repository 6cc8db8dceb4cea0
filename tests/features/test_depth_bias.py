import numpy as np
import pytest
from builders import dna, graph

from plasweave.features.composition import gc_content
from plasweave.features.stage import compute_features


def corrected(sequences, depths, *walks):
    contigs = {f"c{at}": pair for at, pair in enumerate(zip(sequences, depths, strict=True))}
    features = compute_features(graph(contigs, *walks))
    return features.in_input_order(features.profile.graph.depth)


def with_gc(contents, length=20_000):
    return [dna(length, seed, gc) for seed, gc in enumerate(contents)]


def with_runs(shares):
    """Of even GC, with that share of each in runs of one base."""
    return [
        dna(20_000 - 12 * runs, seed) + b"AAAAAACCCCCC" * runs
        for seed, runs in enumerate((shares * 20_000 / 12).astype(int).tolist())
    ]


def test_a_curved_gc_bias_is_taken_out():
    sequences = with_gc(np.linspace(0.4, 0.6, 41))
    gc = gc_content(sequences) - 0.5
    copies = np.where(np.arange(41) % 10 == 5, 3, 1)
    ratios = corrected(sequences, copies * np.exp(2 * gc - 15 * gc**2)) / copies
    assert ratios.max() / ratios.min() < 1.02


def test_a_dislike_of_runs_is_taken_out():
    shares = np.linspace(0, 0.2, 40)
    found = corrected(with_runs(shares), np.exp(-2 * shares))
    assert found.max() / found.min() < 1.05


def test_neighbours_tell_a_bias_from_a_chromosome_that_is_deeper_at_its_origin():
    shares = np.random.default_rng(0).uniform(0, 0.2, 30)
    growth = np.linspace(1, 2.5, 30)
    walk = " ".join(f"c{at}+" for at in range(30))
    ratios = corrected(with_runs(shares), growth * np.exp(-2 * shares), walk) / growth
    assert ratios.max() / ratios.min() < 1.05


def test_a_deeper_plasmid_of_lower_gc_is_not_taken_for_bias():
    gc = np.append(np.linspace(0.48, 0.52, 40), np.linspace(0.42, 0.47, 20))
    depth = np.repeat([1, 1.4], [40, 20])
    assert corrected(with_gc(gc), depth) == pytest.approx(depth, rel=0.02)


def test_a_closed_genomes_copy_numbers_are_not_taken_for_bias():
    sequences = [dna(500_000), *with_gc([0.46, 0.42])]
    assert corrected(sequences, [1, 1.3, 1.6]).tolist() == [1, 1.3, 1.6]
