"""The words that one training isolate, closed genome or reference plasmid contributes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path

import numpy as np

from plasweave.assembly.model import Assembly
from plasweave.evaluate.closed import read_closed_genome
from plasweave.evaluate.origins import Origin, Truth, plasmid_names
from plasweave.features.genes import find_genes, translated
from plasweave.features.graph import connected
from plasweave.features.words import dna_words, protein_words
from plasweave.model.markers import MARKER_BITS, marker_bits
from plasweave.records.arrays import Ints
from plasweave.records.families import Family
from plasweave.sequence.runs import distinct
from plasweave.train.families import bundled_families

NO_KEYS = np.empty(0, dtype=np.uint32)


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Distinct keys, sorted."""

    dna: Ints
    protein: Ints


@dataclass(frozen=True, eq=False)
class Source:
    lineage: str
    """Empty where it is to be found from the sequence."""
    host: Ints
    """The DNA words of all that is not known to be plasmid, by which kin are found."""
    chromosome: Vocabulary
    plasmids: tuple[Vocabulary, ...]
    markers: dict[str, Ints]
    """The protein words of the plasmids' marker genes, by kind."""
    resolved: bool = True
    """Whether each of `plasmids` is known to be one molecule."""

    @property
    def plasmid_signs(self) -> tuple[Vocabulary, ...]:
        """The words that are to count as signs of a plasmid.

        With no chromosome to compare with, only the marker genes' do. Transposons and islands
        would otherwise pass for plasmid wherever they lie.
        """
        if len(self.host):
            return self.plasmids
        return tuple(Vocabulary(NO_KEYS, words) for words in self.markers.values())


def isolate_source(assembly: Assembly, truth: Truth, lineage: str) -> Source:
    def labelled(*labels: Origin) -> list[bytes]:
        return list(compress(assembly.sequences, np.isin(truth.labels, labels)))

    plasmids = [[assembly.sequences[c] for c in held] for held in _plasmid_contigs(assembly, truth)]
    source = _source(labelled("chromosome", "ambiguous"), plasmids, bundled_families())
    host = distinct(np.sort(np.append(source.host, dna_words(labelled("unlabeled")).keys)))
    return replace(source, lineage=lineage, host=host, resolved=truth.has_replicons)


def genome_source(path: Path, families: Sequence[Family]) -> Source:
    replicons = read_closed_genome(path)
    chromosome = [each.sequence for each in replicons if each.kind == "chromosome"]
    plasmids = [[each.sequence] for each in replicons if each.kind == "plasmid"]
    return _source(chromosome, plasmids, families)


def plasmid_source(sequence: bytes, families: Sequence[Family]) -> Source:
    return _source([], [[sequence]], families)


def _source(
    chromosome: Sequence[bytes], plasmids: Sequence[Sequence[bytes]], families: Sequence[Family]
) -> Source:
    genes = translated(*find_genes([contig for plasmid in plasmids for contig in plasmid]))
    protein = protein_words(genes)
    bits = marker_bits(genes.proteins(np.arange(len(genes))), families)[protein.genes]
    markers = {kind: distinct(protein.keys[bits == bit]) for kind, bit in MARKER_BITS.items()}
    words = vocabulary(chromosome)
    return Source("", words.dna, words, tuple(map(vocabulary, plasmids)), markers)


def vocabulary(sequences: Sequence[bytes]) -> Vocabulary:
    proteins = protein_words(translated(*find_genes(sequences)))
    return Vocabulary(distinct(dna_words(sequences).keys), distinct(proteins.keys))


def _plasmid_contigs(assembly: Assembly, truth: Truth) -> list[list[int]]:
    """Where only classes are known, plasmid contigs that the graph connects stand for a plasmid."""
    if truth.has_replicons:
        names = plasmid_names(truth.replicons)
        return [[c for c, held in enumerate(truth.replicons) if name in held] for name in names]
    labels, pairs = np.array(truth.labels), assembly.links[:, :2] >> 1
    parts = connected(len(assembly), pairs[(labels[pairs] != "chromosome").all(axis=1)])
    on_plasmid = np.isin(labels, ("plasmid", "ambiguous"))
    return [
        np.flatnonzero(on_plasmid & (parts == part)).tolist()
        for part in np.unique(parts[on_plasmid])
    ]
