import random

import numpy as np
import pytest

from plasweave.features.genes import find_genes, translated
from plasweave.sequence.bases import reverse_complement
from plasweave.sequence.translate import reading_frames

GC_RICH_CODONS = {
    "A": "GCC", "C": "TGC", "D": "GAC", "E": "GAG", "F": "TTC", "G": "GGC", "H": "CAC",
    "I": "ATC", "K": "AAG", "L": "CTG", "M": "ATG", "N": "AAC", "P": "CCG", "Q": "CAG",
    "R": "CGC", "S": "TCG", "T": "ACC", "V": "GTG", "W": "TGG", "Y": "TAC", "*": "TGA",
}  # fmt: skip
USUAL_RESIDUES = "AAAAACDDDEEEFFGGGGHIIKKLLLLLMNPPPQQRRRRSSSTTVVVVWY"


def gc_rich_gene(seed):
    """A protein, and its gene between stops that leave the opposite frame open for longer."""
    protein = "".join(random.Random(seed).choices(USUAL_RESIDUES, k=300))
    flank = "AGP" * 5
    codons = (GC_RICH_CODONS[residue] for residue in f"{flank}*{protein}*{flank}")
    return protein.encode(), "".join(codons).encode()


def proteins(sequences):
    genes = translated(*find_genes(sequences))
    return genes.proteins(np.arange(len(genes)))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("strand", [bytes, reverse_complement])
def test_a_gc_rich_gene_beats_the_longer_frame_opposite(seed, strand):
    protein, bases = gc_rich_gene(seed)
    assert reading_frames([bases], 1).sizes.max() > len(protein)
    assert proteins([strand(bases)]) == [protein]


def test_genes_on_different_contigs_do_not_compete():
    first, second = gc_rich_gene(1), gc_rich_gene(2)
    assert proteins([first[1][:400], second[1]])[-1] == second[0]
    assert first[0].startswith(proteins([first[1][:400], second[1]])[0])


@pytest.mark.parametrize(
    ("codons", "residues", "genes"),
    [(b"TTAAATTACTTTAAA", b"LNYFK", 1), (b"AGTCACCTAAAACTT", b"SHLKL", 0)],
)
def test_a_frame_with_no_rival_must_still_be_like_a_protein(codons, residues, genes):
    assert reading_frames([codons * 16], 70).sizes.tolist() == [80]
    assert proteins([codons * 16]) == [residues * 16] * genes


def test_contigs_too_short_for_a_gene_have_none():
    assert proteins([b"", b"ATGGAAAAA"]) == []
