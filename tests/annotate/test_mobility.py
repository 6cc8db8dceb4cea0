import subprocess
import sys
from functools import cache

import pytest
from builders import binning, coding, consensus, dna, graph

from plasweave.annotate.stage import load_markers
from plasweave.sequence.bases import reverse_complement


@cache
def gene(profile):
    """A gene for the profile's consensus, between stop codons."""
    [model] = [one.model for one in load_markers().profiles if one.name == profile]
    return coding(consensus(model))


@pytest.mark.parametrize(
    ("profiles", "mobility", "named"),
    [
        ((), "non-mobilizable", []),
        (("MOBPB",), "mobilizable", ["MOBP"]),
        (("MOBF", "MPFF_T4CP_1"), "mobilizable", ["MOBF", "T4CP"]),
        (("MOBF", "MPFT_ATPase"), "mobilizable", ["MOBF", "VirB4"]),
        (("MOBH", "MPFT_ATPase", "MPFI_T4CP_1"), "conjugative", ["MOBH", "T4CP", "VirB4"]),
        (("MPFF_ATPase", "MPFF_T4CP_1"), "non-mobilizable", []),
    ],
)
def test_mobility(run, profiles, mobility, named):
    assembly = graph({"p": (dna(2000) + b"".join(map(gene, profiles)), 2)})
    found = run(assembly, binning(assembly, "p"))
    assert found.mobility == {"P1": mobility}
    assert [hit.gene for hit in found.hits] == named


def test_other_molecules_lend_no_genes(run):
    machinery = gene("MPFF_ATPase") + gene("MPFF_T4CP_1")
    contigs = {"chr": (gene("MOBF") + machinery, 1), "p": (machinery, 2), "q": (gene("MOBQ"), 9)}
    assembly = graph(contigs)
    found = run(assembly, binning(assembly, "p", "q"))
    assert found.mobility == {"P1": "non-mobilizable", "P2": "mobilizable"}
    assert [(hit.gene, list(hit.placements)) for hit in found.hits] == [("MOBQ", ["P2"])]


@pytest.mark.parametrize("plasmid", ["p", "p+", "p-"])
def test_a_relaxase_across_the_origin_is_found_once_and_whole(run, plasmid):
    assembly = graph({"p": (gene("MOBF")[450:] + dna(999) + gene("MOBF")[:450], 9)}, "p+ p+")
    [hit] = run(assembly, binning(assembly, plasmid)).hits
    assert (hit.gene, len(hit.spans)) == ("MOBF", 2)
    assert hit.coverage > 99


def test_a_relaxase_in_pieces_too_short_to_search(run):
    whole = gene("MOBF")
    pieces = {"a": whole[:300], "b": reverse_complement(whole[300:601]), "c": whole[601:]}
    assembly = graph({name: (bases, 9) for name, bases in pieces.items()}, "a+ b- c+")
    [hit] = run(assembly, binning(assembly, "b c a")).hits
    assert [(span.contig, span.reverse) for span in hit.spans] == [(0, 0), (1, 1), (2, 0)]


def test_the_stage_loads_without_pyhmmer():
    code = "import sys, plasweave.annotate.stage as s; s.load_markers(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "plasweave.annotate.search" in modules
    assert "pyhmmer" not in modules
