"""The `features` stage."""

from dataclasses import replace

import numpy as np

from plasweave.assembly.model import Assembly
from plasweave.features.canonical import canonical_contigs
from plasweave.features.composition import composition, gc_content
from plasweave.features.depth import relative_depth
from plasweave.features.depth_bias import unbiased_depth
from plasweave.features.genes import find_genes, gene_traits, translated
from plasweave.features.graph import Graph, distinct_pairs
from plasweave.features.pooled_depth import own_depth
from plasweave.features.screen import find_contaminants, flag_sample
from plasweave.features.target_sites import end_flanks
from plasweave.features.words import dna_words, homologs, protein_words
from plasweave.records.arrays import Ints
from plasweave.records.features import Features, Profile

_READ_WHOLE = 100_000
_WINDOW = 4_000
_LEAST_WINDOWS = 10
_MOST_SPACING = 40_000
_HOST_LIKE, _LARGEST_PLASMID = 0.8, 1_000_000
"""A long contig unlike its host may be a plasmid, whose one replicon windows would often miss."""


def compute_features(assembly: Assembly) -> Features:
    depth = relative_depth(assembly.depth, assembly.net_lengths)
    profile, steps = build_profile(assembly)
    gc = gc_content(assembly.sequences)
    return Features(
        relative_depth=depth,
        gc=gc,
        contaminant=find_contaminants(assembly),
        flags=flag_sample(assembly, depth, gc),
        profile=profile,
        steps=steps,
    )


def build_profile(assembly: Assembly) -> tuple[Profile, Ints]:
    """The profile, and the step that reads each of its contigs in the assembly."""
    steps, sequences = canonical_contigs(assembly)
    lengths = assembly.net_lengths[steps >> 1]
    excerpts = [_excerpt(sequence) for sequence in sequences]
    tetramers, traits = composition(excerpts, lengths)
    foreign = (traits["host_6mers"] < _HOST_LIKE) & (lengths <= _LARGEST_PLASMID)
    texts = [(sequences if whole else excerpts)[contig] for contig, whole in enumerate(foreign)]
    read = np.array([len(text) for text in texts])
    frames, coding = find_genes(texts)
    genes = translated(frames, coding)
    protein = protein_words(genes)
    ends = np.stack([steps, steps ^ 1], axis=1).ravel()
    links = np.concatenate([assembly.links[:, :2], assembly.bridges])
    depth = assembly.depth[steps >> 1]
    if assembly.pooled_depth:
        depth = own_depth(sequences, depth)
    graph = Graph(
        lengths=lengths,
        depth=relative_depth(depth, lengths),
        links=distinct_pairs(np.sort(ends.argsort()[links], axis=1))[0],
        has_graph=assembly.has_graph,
        whole=assembly.whole_molecules[steps >> 1],
        flanks=end_flanks(assembly)[ends],
    )
    profile = Profile(
        graph=replace(graph, depth=unbiased_depth(graph, excerpts, traits["gc_offset"], tetramers)),
        genes=genes,
        dna=dna_words(texts),
        protein=protein,
        homologs=homologs(protein),
        sampled=np.maximum(read, 1) / [max(len(sequence), 1) for sequence in sequences],
        tetramers=tetramers,
        traits=traits | gene_traits(frames, coding, read),
    )
    return profile, steps


def _excerpt(sequence: bytes) -> bytes:
    """Evenly spread windows of a long contig, which tell nearly as much as the whole."""
    if len(sequence) <= _READ_WHOLE:
        return sequence
    windows = max(_LEAST_WINDOWS, len(sequence) // _MOST_SPACING)
    starts = np.linspace(0, len(sequence) - _WINDOW, windows).astype(int)
    return b"N".join(sequence[start : start + _WINDOW] for start in starts)
