"""The DNA and protein words by which contigs are looked up in a model's references."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from plasweave.features.graph import distinct_pairs
from plasweave.records.arrays import Bools, Ints
from plasweave.records.features import Genes, Words
from plasweave.sequence.kmers import scramble, sketch

DNA_ONE_IN = 32
PROTEIN_ONE_IN = 4
RESIDUE_GROUPS = (b"AST", b"ILMV", b"FYW", b"C", b"DE", b"NH", b"QKR", b"G", b"P")
"""Residues that replace each other freely count as one, so that words survive far divergence."""
PROTEIN_WORD = 12
GENE_HITS = 2
"""One word in common is often chance."""


def dna_words(sequences: Sequence[bytes], one_in: int = DNA_ONE_IN) -> Words:
    found = sketch(sequences, one_in)
    return _sorted_words(found.kmers, found.owners, np.arange(len(sequences)))


def protein_words(genes: Genes) -> Words:
    """As with DNA, a word is kept or not by a few of its letters."""
    text = genes.residues.translate(_group_codes())
    letters = np.frombuffer(text + bytes(PROTEIN_WORD + 3), dtype=np.uint8)
    pairs = letters[:-1] * 16 + letters[1:]
    fours = pairs[:-2].astype(np.uint16) << 8 | pairs[2:]
    at = np.flatnonzero(_kept_openings().take(fours[: len(text)]))
    ends = genes.bounds[1:]
    holders = np.repeat(np.arange(len(genes)), np.diff(at.searchsorted(ends), prepend=0))
    whole = at + PROTEIN_WORD <= ends[holders]
    at, holders = at[whole], holders[whole]
    words = np.zeros(len(at), dtype=np.int64)
    for offset in range(0, PROTEIN_WORD, 4):
        words = words << 16 | fours[at + offset]
    return _sorted_words(words, holders, genes.contigs)


def homologs(words: Words) -> Ints:
    """A row for each two related genes on different contigs: the contigs."""
    repeated = np.flatnonzero(words.keys[1:] == words.keys[:-1])
    repeated = repeated[words.contigs[repeated] != words.contigs[repeated + 1]]
    sides = np.stack([repeated, repeated + 1], axis=1)
    genes, places = distinct_pairs(words.genes[sides])
    contigs = np.zeros_like(genes)
    contigs[places] = words.contigs[sides]
    return contigs[np.bincount(places) >= GENE_HITS]


def _sorted_words(words: Ints, genes: Ints, contig_of_gene: Ints) -> Words:
    packed = np.sort(scramble(words) >> np.uint64(32) << np.uint64(32) | genes.astype(np.uint64))
    holders: NDArray[np.int32] = packed.astype(np.int32)
    keys = (packed >> np.uint64(32)).astype(np.uint32)
    return Words(keys, contig_of_gene.astype(np.int32)[holders], holders)


@cache
def _group_codes() -> bytes:
    codes = bytes(code for code, group in enumerate(RESIDUE_GROUPS) for _ in group)
    return bytes.maketrans(b"".join(RESIDUE_GROUPS), codes)


@cache
def _kept_openings() -> Bools:
    return scramble(np.arange(1, 1 + (1 << 16))) <= np.uint64((2**64 - 1) // PROTEIN_ONE_IN)
