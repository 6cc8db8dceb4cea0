"""Redraws a training graph in the shapes that other assemblers give, keeping its truth."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from plasweave.assembly.model import Assembly
from plasweave.evaluate.origins import (
    CHROMOSOME,
    Origin,
    Truth,
    plasmid_names,
    truth_from_replicons,
)
from plasweave.features.depth import weighted_median
from plasweave.records.arrays import Bools, Floats, Ints

Reshaped = tuple[Assembly, Truth]

_CUT_SPACINGS = (5_000, 10_000, 20_000, 30_000)
_SHORT_REPEAT = 40
_LARGEST_PIECE = 100_000
_LEAST_SHARE = 0.15
_SPREADING_ROUNDS = 8


def fragmented(assembly: Assembly, truth: Truth, random: np.random.Generator) -> Reshaped:
    """Like SPAdes's graph: short repeats that read pairs would bridge still break the contigs."""
    sequences, origins = list(assembly.sequences), list(range(len(assembly)))
    links, cuts, spacing = assembly.links.copy(), [], random.choice(_CUT_SPACINGS)
    for contig in np.flatnonzero(assembly.lengths > 2_000).tolist():
        whole, last = sequences[contig], contig
        count = random.poisson(len(whole) / spacing)
        places = np.unique(random.integers(200, len(whole) - 200, count)).tolist()
        sequences[contig], *rest = (
            whole[start:end] for start, end in zip([0, *places], [*places, None], strict=True)
        )
        for piece in rest:
            cuts.append((2 * last + 1, 2 * len(sequences)))
            last = len(sequences)
            sequences.append(piece)
            origins.append(contig)
        links[:, :2][assembly.links[:, :2] == 2 * contig + 1] = 2 * last + 1
    lengths = np.array([len(sequence) for sequence in sequences])
    spread = 0.12 * np.sqrt(1000 / np.maximum(lengths, 200)) * (lengths < assembly.lengths[origins])
    depth = (assembly.depth[origins] * np.exp(random.normal(0, spread))).tolist()

    # Most short repeats have all their copies in one kind of molecule.
    cuts.sort(
        key=lambda cut: (truth.labels[origins[cut[1] >> 1]] == "plasmid") + 1.1 * random.random()
    )
    joins = []
    while cuts:
        copies = [cuts.pop() for _ in range(min(1 + random.geometric(0.7), len(cuts)))]
        repeat = len(sequences)
        sequences.append(sequences[copies[0][1] >> 1][:_SHORT_REPEAT])
        depth.append(sum(depth[after >> 1] for _, after in copies))
        joins += [(before, 2 * repeat, 0) for before, _ in copies]
        joins += [(after, 2 * repeat + 1, 0) for _, after in copies]
    added = len(sequences) - len(origins)
    return (
        _assembly(sequences, np.array(depth), [*links.tolist(), *joins], assembly.has_graph),
        replace(
            truth,
            labels=(*(truth.labels[c] for c in origins), *["unlabeled"] * added),  # type: ignore[arg-type]
            replicons=(*(truth.replicons[c] for c in origins), *[frozenset[str]()] * added),
        ),
    )


def broken(assembly: Assembly, truth: Truth, random: np.random.Generator) -> Reshaped:
    """Like SKESA's graph, or a shallow library's: many contigs stop at dead ends."""
    kept = random.random(len(assembly.links)) > random.uniform(0.05, 0.4)
    return replace(assembly, links=assembly.links[kept]), truth


def partial(assembly: Assembly, truth: Truth, random: np.random.Generator) -> Reshaped:
    """Like a plasmid preparation or a failed assembly: little or none of the chromosome."""
    chromosomal = np.isin(truth.labels, ("chromosome", "unlabeled")) & (assembly.lengths >= 100)
    order = random.permutation(np.flatnonzero(chromosomal & (assembly.lengths < _LARGEST_PIECE)))
    has_plasmids = "plasmid" in truth.labels and random.random() < 0.8
    allowance = random.uniform(0, 2 * _LARGEST_PIECE) * (not has_plasmids or random.random() < 0.3)
    kept = ~chromosomal & (has_plasmids or assembly.lengths < 100)
    kept[order[np.cumsum(assembly.lengths[order]) - assembly.lengths[order] < allowance]] = True
    return _only(kept, assembly, truth)


def cured(assembly: Assembly, truth: Truth, random: np.random.Generator) -> Reshaped:
    """Rid of all or most of its plasmids, so that a species' repeats are seen without them too."""
    truth, lost = _lose_plasmids(truth, random)
    stays = np.array(truth.labels) != "unlabeled"
    # A contig that both a lost and a remaining molecule hold starts at half of its depth.
    share = np.where(lost, stays / 2, 1)
    share = spread_scale(assembly.links, np.nan_to_num(assembly.depth, nan=1), share, stays ^ lost)
    assembly = replace(assembly, depth=assembly.depth * np.maximum(share, _LEAST_SHARE))
    return _only(stays | (share > _LEAST_SHARE), assembly, truth)


def _lose_plasmids(truth: Truth, random: np.random.Generator) -> tuple[Truth, Bools]:
    """The truth that is left, and the contigs that a lost plasmid held."""
    if not truth.has_replicons:
        left: dict[Origin, Origin] = {"plasmid": "unlabeled", "ambiguous": "chromosome"}
        labels = tuple(left.get(label, label) for label in truth.labels)
        return replace(truth, labels=labels), np.isin(truth.labels, list(left))
    names = plasmid_names(truth.replicons)
    lost = set(random.permutation(names)[random.integers(min(len(names), 3)) :].tolist())
    return (
        truth_from_replicons([held - lost for held in truth.replicons], truth.plasmid_lengths),
        np.array([bool(held & lost) for held in truth.replicons]),
    )


def spread_scale(links: Ints, depth: Floats, scale: Floats, known: Bools) -> Floats:
    """Where a contig's change of depth is not known, it follows its neighbours'."""
    left, entered = np.concatenate([links[:, :2], links[:, 1::-1]]).T >> 1
    around = np.bincount(left, depth[entered], len(depth)) + 1e-9
    for _ in range(_SPREADING_ROUNDS):
        scaled = np.bincount(left, (depth * scale)[entered], len(depth)) + 1e-9
        scale = np.where(known, scale, scaled / around)
    return scale


def closed(assembly: Assembly, truth: Truth, random: np.random.Generator) -> Reshaped:
    """Like a long-read assembly or a finished genome: one contig a replicon."""
    names = sorted(frozenset().union(*truth.replicons), key=lambda name: (name != CHROMOSOME, name))
    members = [[c for c, held in enumerate(truth.replicons) if name in held] for name in names]
    sequences = [b"".join(assembly.sequences[c] for c in random.permutation(m)) for m in members]
    depth = np.array([weighted_median(assembly.depth[m], assembly.net_lengths[m]) for m in members])
    has_graph = random.random() < 0.5
    loops = [(2 * contig, 2 * contig + 1, 0) for contig in range(len(names)) if has_graph]
    if random.random() < 0.5:
        depth[:] = np.nan
    replicons = [frozenset([name]) for name in names]
    return (
        _assembly(sequences, depth, loops, has_graph),
        truth_from_replicons(replicons, truth.plasmid_lengths),
    )


def _only(kept: Bools, assembly: Assembly, truth: Truth) -> Reshaped:
    if not kept.any():
        return assembly, truth
    links = assembly.links[kept[assembly.links[:, :2] >> 1].all(axis=1)]
    links[:, :2] -= 2 * np.cumsum(~kept)[links[:, :2] >> 1]
    sequences = list(compress(assembly.sequences, kept))
    return (
        _assembly(sequences, assembly.depth[kept], links.tolist(), assembly.has_graph),
        replace(
            truth,
            labels=tuple(compress(truth.labels, kept)),
            replicons=tuple(compress(truth.replicons, kept)),
        ),
    )


def _assembly(
    sequences: Sequence[bytes], depth: Floats, links: Sequence[Sequence[int]], has_graph: bool
) -> Assembly:
    return Assembly(
        names=tuple(map(str, range(len(sequences)))),
        sequences=tuple(sequences),
        depth=depth,
        links=np.array(links, dtype=np.int64).reshape(-1, 3),
        has_graph=has_graph,
    )
