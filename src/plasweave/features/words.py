"""The DNA and protein words by which contigs are looked up in a model's references."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from plasweave.features.graph import distinct_pairs
from plasweave.records.arrays import Bools, Floats, Ints
from plasweave.records.features import Genes, Words
from plasweave.sequence.kmers import scramble, sketch
from plasweave.sequence.translate import ReadingFrames, reading_frames

DNA_ONE_IN = 32
MIN_GENE_CODONS = 70
PROTEIN_ONE_IN = 4
RESIDUE_GROUPS = (b"AST", b"ILMV", b"FYW", b"C", b"DE", b"NH", b"QKR", b"G", b"P")
"""Residues that replace each other freely count as one, so that words survive far divergence."""
PROTEIN_WORD = 12
GENE_HITS = 2
"""One word in common is often chance."""
_SHADOW_REACH = 4  # how many reading frames on each side can overshadow one


def dna_words(sequences: Sequence[bytes]) -> Words:
    found = sketch(sequences, DNA_ONE_IN)
    return _sorted_words(found.kmers, found.owners, np.arange(len(sequences)))


def find_genes(sequences: Sequence[bytes]) -> tuple[ReadingFrames, Ints]:
    """The reading frames, and those among them whose middle lies in no longer one."""
    frames = reading_frames(sequences, MIN_GENE_CODONS)
    middles = frames.starts + 1.5 * frames.sizes
    shadowed = np.zeros(len(middles), dtype=bool)
    for gap in range(1, _SHADOW_REACH + 1):
        left, right = frames.sizes[:-gap], frames.sizes[gap:]
        inside = middles[gap:] - middles[:-gap] < 1.5 * np.maximum(left, right)
        inside &= frames.owners[gap:] == frames.owners[:-gap]
        shadowed[:-gap] |= inside & (left < right)
        shadowed[gap:] |= inside & (right < left)
    return frames, np.flatnonzero(~shadowed)


def translated(frames: ReadingFrames, genes: Ints) -> Genes:
    bounds = np.append(0, np.cumsum(frames.sizes[genes]))
    return Genes(frames.proteins(genes), bounds, frames.owners[genes])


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


def gene_traits(frames: ReadingFrames, genes: Ints, lengths: Ints) -> dict[str, Floats]:
    """Plasmids' genes are shorter and sparser than a chromosome's, and phages' keep one strand."""
    owners, sizes, reverse = frames.owners[genes], frames.sizes[genes], frames.reverse[genes]
    counts = np.bincount(owners, minlength=len(lengths))
    codons = np.bincount(owners, sizes, minlength=len(lengths))
    switches = (owners[1:] == owners[:-1]) & (reverse[1:] != reverse[:-1])
    return {
        "coding_density": 3 * codons / np.maximum(lengths, 1),
        "gene_size": codons / np.maximum(counts, 1),
        "strand_switches": (np.bincount(owners[1:], switches, len(lengths)) + 0.3)
        / np.maximum(counts, 1),
    }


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
