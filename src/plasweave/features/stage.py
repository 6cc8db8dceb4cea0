"""The `features` stage."""

import numpy as np

from plasweave.assembly.model import Assembly
from plasweave.features.canonical import canonical_contigs
from plasweave.features.composition import composition, gc_content, gc_spread
from plasweave.features.depth import relative_depth
from plasweave.features.gc_bias import without_gc_bias
from plasweave.features.graph import Graph, distinct_pairs
from plasweave.features.screen import find_contaminants, flag_sample
from plasweave.features.target_sites import end_flanks
from plasweave.features.words import dna_words, find_genes, gene_traits, homologs, protein_words
from plasweave.records.arrays import Ints
from plasweave.records.features import Features, Profile

_READ_WHOLE = 100_000
_WINDOW = 4_000
_LEAST_WINDOWS = 10
_MOST_SPACING = 40_000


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
    read = np.array([len(excerpt) for excerpt in excerpts])
    frames, genes = find_genes(excerpts)
    protein = protein_words(frames, genes)
    tetramers, traits = composition(excerpts, lengths)
    depth = relative_depth(assembly.depth[steps >> 1], lengths)
    ends = np.stack([steps, steps ^ 1], axis=1).ravel()
    links = np.concatenate([assembly.links[:, :2], assembly.bridges])
    graph = Graph(
        lengths=lengths,
        depth=without_gc_bias(depth, traits["gc_offset"], gc_spread(excerpts), lengths),
        links=distinct_pairs(np.sort(ends.argsort()[links], axis=1))[0],
        has_graph=assembly.has_graph,
        whole=assembly.whole_molecules[steps >> 1],
        flanks=end_flanks(assembly)[ends],
    )
    profile = Profile(
        graph=graph,
        dna=dna_words(excerpts),
        protein=protein,
        homologs=homologs(protein),
        sampled=np.maximum(read, 1) / [max(len(sequence), 1) for sequence in sequences],
        tetramers=tetramers,
        traits=traits | gene_traits(frames, genes, read),
    )
    return profile, steps


def _excerpt(sequence: bytes) -> bytes:
    """Evenly spread windows of a long contig, which tell as much as the whole and cost less."""
    if len(sequence) <= _READ_WHOLE:
        return sequence
    windows = max(_LEAST_WINDOWS, len(sequence) // _MOST_SPACING)
    starts = np.linspace(0, len(sequence) - _WINDOW, windows).astype(int)
    return b"N".join(sequence[start : start + _WINDOW] for start in starts)
