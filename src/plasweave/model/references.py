"""What the training isolates say about words, and the look-up of an assembly in that."""

from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from plasweave.features.words import GENE_HITS
from plasweave.model.index import WordIndex
from plasweave.model.markers import MarkerWords, Search, marker_bits
from plasweave.model.relatives import PlasmidCollection, Relatives
from plasweave.records.arrays import Bools, Floats, Ints
from plasweave.records.families import Family
from plasweave.records.features import Profile

LINEAGE_LEVELS = np.array([0, 1, 2, 3, 6, 15])
"""A word's code holds, in such steps, how many lineages have it on a plasmid and how many on the
chromosome, then in how many species it is chromosomal."""
SPECIES_LEVELS = np.array([0, 2, 3, 5])
CODE_SHAPE = (len(SPECIES_LEVELS), len(LINEAGE_LEVELS), len(LINEAGE_LEVELS))
"""Axes of the code: species, plasmid lineages, chromosome lineages."""

_HOST_CONTIG = 20_000
_KNOWN_CONTIG, _KNOWN_GENE = 0.3, 0.25
"""Shares of words that the references hold: on chromosomes alone, and anywhere."""


@dataclass(frozen=True, eq=False)
class Matches:
    dna_codes: Ints
    protein_codes: Ints
    relatives: Relatives
    markers: dict[str, Floats]
    tetramer_scores: Floats
    """A column for the contig's own 4-mer usage, and one for its departure from the host's."""


@dataclass(frozen=True, eq=False)
class References:
    dna: WordIndex
    protein: WordIndex
    plasmids: PlasmidCollection
    markers: MarkerWords
    families: tuple[Family, ...]
    tetramer_weights: Floats


@lru_cache(maxsize=1)  # classify and weave both ask, one after the other
def look_up(references: References, profile: Profile) -> Matches:
    dna_codes = references.dna.get(profile.dna.keys)
    protein_codes = references.protein.get(profile.protein.keys)
    search = partial(marker_bits, families=references.families)
    return Matches(
        dna_codes=dna_codes,
        protein_codes=protein_codes,
        relatives=references.plasmids.relatives(profile),
        markers=count_markers(references.markers, search, profile, dna_codes, protein_codes),
        tetramer_scores=tetramer_scores(profile, references.tetramer_weights),
    )


def count_markers(
    words: MarkerWords, search: Search, profile: Profile, dna_codes: Ints, protein_codes: Ints
) -> dict[str, Floats]:
    unfamiliar = _unfamiliar_genes(profile, dna_codes, protein_codes)
    searched = np.zeros(len(profile.genes), dtype=np.uint8)
    searched[unfamiliar] = search(profile.genes.proteins(unfamiliar))
    return words.count(profile, on_plasmids(protein_codes), searched)


def _unfamiliar_genes(profile: Profile, dna_codes: Ints, protein_codes: Ints) -> Ints:
    """Those of which words say little: few in a known species, most in a new one."""
    species, plasmid, chromosome = np.indices(CODE_SHAPE) > 0
    by_contig = partial(np.bincount, profile.dna.contigs, minlength=len(profile.graph))
    by_gene = partial(np.bincount, profile.protein.genes, minlength=len(profile.genes))
    chromosomal = by_contig((chromosome & ~plasmid).take(dna_codes)) > _KNOWN_CONTIG * by_contig()
    known = by_gene(protein_codes > 0) > _KNOWN_GENE * by_gene()
    conserved = by_gene((species & ~plasmid).take(protein_codes)) >= GENE_HITS
    return np.flatnonzero(~(chromosomal[profile.genes.contigs] | known | conserved))


def on_plasmids(codes: Ints) -> Bools:
    return (np.indices(CODE_SHAPE)[1] > 0).take(codes)


def tetramer_usage(profile: Profile) -> Floats:
    """Each contig's 4-mer usage, and that usage less the long contigs'."""
    counts = profile.tetramers + 0.5
    usage = np.sqrt(counts / counts.sum(axis=1, keepdims=True))
    lengths = profile.graph.lengths + 1
    host = np.average(usage, axis=0, weights=lengths * np.minimum(lengths, _HOST_CONTIG))
    return np.stack([usage, usage - host])


def tetramer_scores(profile: Profile, weights: Floats) -> Floats:
    """The last weight of each row is the intercept."""
    return np.einsum("vct,vt->cv", tetramer_usage(profile), weights[:, :-1]) + weights[:, -1]
