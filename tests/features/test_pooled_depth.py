import numpy as np
import pytest
from builders import dna

from plasweave.assembly.read import read_assembly
from plasweave.features.pooled_depth import own_depth
from plasweave.features.stage import compute_features

SHARED = dna(3_000, "shared")
CONTIGS = [dna(60_000), dna(12_000, "large") + SHARED, dna(7_000, "small") + SHARED]
COPIES = np.array([1, 2, 6])
POOLED = COPIES + np.array([0, 6 * 3 / 15, 2 * 3 / 10])


def features(folder, header):
    records = [
        f">{header.format(at, 30 * depth)}\n{bases.decode()}\n"
        for at, (bases, depth) in enumerate(zip(CONTIGS, POOLED, strict=True), start=1)
    ]
    (folder / "contigs.fa").write_text("".join(records))
    return compute_features(read_assembly(folder / "contigs.fa"))


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("Contig_{0}_{1}", COPIES),
        ("c{0} len=1 cov={1} corr=0 origname=Contig_{0}_{1}_pilon sw=shovill-skesa/1.1.0", COPIES),
        ("NODE_{0}_length_1_cov_{1}", POOLED),
    ],
)
def test_only_skesa_counts_other_contigs_reads(tmp_path, header, expected):
    found = features(tmp_path, header)
    assert found.in_input_order(found.profile.graph.depth) == pytest.approx(expected, rel=0.05)
    assert found.relative_depth == pytest.approx(POOLED)


def test_a_repeat_keeps_the_depth_of_all_its_copies():
    assert own_depth([CONTIGS[1], SHARED], np.array([1.4, 3]))[1] == 3


def test_unknown_depth_stays_unknown_and_spoils_no_other():
    found = own_depth([*CONTIGS, b"ACGT"], np.array([1, 2, np.nan, 0]))
    assert found == pytest.approx([1, 2, np.nan, 0], nan_ok=True, rel=0.01)
    assert own_depth([b"ACGT"], np.array([5.0])).tolist() == [5]
