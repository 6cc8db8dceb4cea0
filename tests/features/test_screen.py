from importlib.resources import files

import numpy as np
import pytest
from builders import dna, graph

from plasweave.features.depth import relative_depth
from plasweave.features.screen import (
    METAGENOME,
    MIXED_CULTURE,
    NO_CHROMOSOME,
    find_contaminants,
    flag_sample,
)
from plasweave.sequence.bases import reverse_complement

PHIX = b"".join(files("plasweave.features").joinpath("phix174.fasta").read_bytes().split(b"\n")[1:])


def test_phix_is_found_on_either_strand_from_any_origin():
    rotated = reverse_complement(PHIX[2000:] + PHIX[:2077])
    contigs = {"phix": (rotated, 9), "same_length": (5386, 9), "chromosome": (50_000, 1)}
    assert find_contaminants(graph(contigs)).tolist() == [True, False, False]


def test_phix_is_found_in_pieces_with_its_scraps():
    pieces = {"a": (PHIX[:3000], 9), "snp": (b"T", 4), "b": (PHIX[3001:], 9), "other": (b"T", 1)}
    assert find_contaminants(graph(pieces, "a+ snp+ b+ a+")).tolist() == [True, True, True, False]


def test_a_plasmid_with_one_phix_gene_is_no_contaminant():
    assert not find_contaminants(graph({"vector": (dna(3000) + PHIX[560:850], 20)})).any()


@pytest.mark.parametrize(
    ("parts", "flags"),
    [
        ([(50, 100, 1, 0.5), (5, 100, 2.5, 0.44), (3, 100, 0.5, 0.5)], ()),
        ([(100, 100, 1, 0.72)], ()),
        ([(50, 100, np.nan, 0.5)], ()),
        ([(2, 100, 1, 0.5)], (NO_CHROMOSOME,)),
        ([(50, 100, 1, 0.5), (20, 100, 0.3, 0.5)], (MIXED_CULTURE,)),
        ([(50, 100, 1, 0.5), (20, 100, 3, 0.5)], (MIXED_CULTURE,)),
        ([(50, 100, np.nan, 0.5), (28, 100, np.nan, 0.33)], (MIXED_CULTURE,)),
        ([(50, 100, 1, 0.5), (500, 1, 0.05, 0.5)], (MIXED_CULTURE,)),
        ([(100, 100, 1, 0.5)], (MIXED_CULTURE,)),
        ([(30, 100, depth, 0.5) for depth in (1, 3, 9, 27)], (METAGENOME,)),
    ],
)
def test_flags(parts, flags):
    """Each part is a number of contigs, their length in kb, their depth and their GC."""
    rows = [part[1:] for part in parts for _ in range(part[0])]
    assembly = graph({str(n): (b"A" * 1000 * kb, depth) for n, (kb, depth, _) in enumerate(rows)})
    depth = relative_depth(assembly.depth, assembly.net_lengths)
    assert flag_sample(assembly, depth, np.array([gc for *_, gc in rows])) == flags


@pytest.mark.parametrize(
    ("places", "branches", "flags"),
    [(20, (0.6, 0.4), (MIXED_CULTURE,)), (5, (0.6, 0.4), ()), (20, (0.95, 0.05), ())],
)
def test_a_second_strain_is_told_from_a_few_variants_and_from_errors(places, branches, flags):
    contigs = {f"c{n}": (b"A" * 150_000, 1) for n in range(places + 1)}
    walks = []
    for n in range(places):
        for name, depth in zip((f"a{n}", f"b{n}"), branches, strict=True):
            contigs[name] = (b"A" * 200, depth)
            walks.append(f"c{n}+ {name}+ c{n + 1}+")
    assembly = graph(contigs, *walks)
    assert flag_sample(assembly, assembly.depth, np.full(len(assembly), 0.5)) == flags
