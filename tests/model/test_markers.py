import numpy as np
import pytest
from builders import coding, consensus, dna, graph

from plasweave.features.stage import compute_features
from plasweave.model.file import load_model
from plasweave.model.references import look_up


def distant_member(role):
    """A gene with every third residue of a family's consensus changed, so that no word survives."""
    family = next(one for one in load_model().references.families if one.role == role)
    residues = list(consensus(family.model))
    residues[::3] = ["P" if residue == "G" else "G" for residue in residues[::3]]
    return coding("".join(residues))


def marker_counts(contigs):
    features = compute_features(graph(contigs))
    markers = look_up(load_model().references, features.profile).markers
    return {name: features.in_input_order(row).tolist() for name, row in markers.items()}


@pytest.mark.parametrize(
    ("role", "count"),
    [
        ("replication", "replication_genes"),
        ("relaxase", "relaxase_genes"),
        ("atpase", "mating_pair_genes"),
    ],
)
def test_profiles_find_the_markers_that_words_miss(role, count):
    found = marker_counts({"host": (50_000, 1), "p": (dna(900) + distant_member(role), 1)})
    assert found.pop(count) == [0, 1]
    assert not np.any(list(found.values()))


def test_a_long_contig_unlike_its_host_is_read_whole():
    plasmid = dna(8_000, "before") + distant_member("replication") + dna(150_000, "after")
    host = b"".join(dna(5, word % 300) for word in np.random.default_rng(0).integers(999, size=999))
    found = marker_counts({"host": (host * 200, 1), "p": (plasmid, 1)})
    assert found["replication_genes"] == [0, 1]
