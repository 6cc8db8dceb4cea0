"""Graphs small enough to draw, and records to go with them.

assembly = graph({"chr": (5000, 1), "p": (800, 4)}, "chr+ chr+", "p+ p+")
found = binning(assembly, "p+")
"""

import io
import zlib
from dataclasses import replace
from itertools import product

import numpy as np
from pyhmmer.plan7 import HMMFile

from plasweave.assembly.model import Assembly
from plasweave.features.stage import compute_features
from plasweave.records.binning import Binning
from plasweave.records.bins import Bin, classes_given_bins, name_plasmids
from plasweave.records.classes import Classes

CODE = "FFLLSSSSYY**CC*WLLLLPPPPHHQQRRRRIIIMTTTTNNKKSSRRVVVVAAAADDEEGGGG"
CODONS = np.array(list(map("".join, product("TCAG", repeat=3))))


def dna(length, seed=0, gc=0.5):
    """Random bases. The seed is a number or a name."""
    random = np.random.default_rng(zlib.crc32(str(seed).encode()))
    odds = [(1 - gc) / 2, gc / 2, gc / 2, (1 - gc) / 2]
    return random.choice(np.frombuffer(b"ACGT", np.uint8), length, p=odds).tobytes()


def coding(protein):
    """A gene for the protein, between stop codons. Mixed codons put stops in the other frames."""
    choose, residues = np.random.default_rng(0).choice, np.array(list(CODE))
    return "".join(choose(CODONS[residues == residue]) for residue in f"*{protein}*").encode()


def consensus(profile):
    [hmm] = HMMFile(io.BytesIO(profile))
    return hmm.consensus.upper()


def steps(names, walk):
    """A walk such as "a+ b-" as the ends by which it enters its contigs."""
    return tuple(2 * list(names).index(step[:-1]) + (step[-1] == "-") for step in walk.split())


def graph(contigs, *walks, overlap=0, **fields):
    """An assembly from {name: (length or bases, depth)}, linked along walks such as "a+ b- a+"."""
    ends = set()
    for walk in walks:
        path = steps(contigs, walk)
        ends |= {tuple(sorted((path[at - 1] ^ 1, path[at]))) for at in range(1, len(path))}
    return Assembly(
        names=tuple(contigs),
        sequences=tuple(
            bases if isinstance(bases, bytes) else dna(bases, name)
            for name, (bases, _) in contigs.items()
        ),
        depth=np.array([depth for _, depth in contigs.values()], dtype=float),
        links=np.array([(*pair, overlap) for pair in sorted(ends)], dtype=np.int64).reshape(-1, 3),
        **fields,
    )


def gfa(assembly):
    """The assembly as the text of a GFA file in Unicycler's style."""
    names = assembly.names
    segments = [
        f"S\t{name}\t{bases.decode()}" + ("" if np.isnan(depth) else f"\tdp:f:{depth}")
        for name, bases, depth in zip(names, assembly.sequences, assembly.depth, strict=True)
    ]
    links = [
        f"L\t{names[left >> 1]}\t{'-+'[left & 1]}\t{names[right >> 1]}\t{'+-'[right & 1]}\t{size}M"
        for left, right, size in assembly.links.tolist()
    ]
    return "\n".join([*segments, *links, ""])


def features(assembly, flags=()):
    """Features that take the assembly's depths as already relative to the chromosome."""
    clean = np.zeros(len(assembly), dtype=bool)
    measured = compute_features(assembly)
    return replace(measured, relative_depth=assembly.depth, contaminant=clean, flags=flags)


def classes(assembly, plasmid=()):
    """Classes from the names of the plasmid contigs, or from {name: probability}."""
    given = plasmid if isinstance(plasmid, dict) else dict.fromkeys(plasmid, 0.99)
    probability = np.array([given.get(name, 0.01) for name in assembly.names])
    labels = tuple("plasmid" if chance > 0.5 else "chromosome" for chance in probability)
    return Classes(
        probability, labels, ("built for a test",) * len(assembly), {"test": probability}
    )


def binning(assembly, *groups, method="weave"):
    """Plasmids from groups of contigs: "a b" is a loose bin, "a+ b-" a closed walk."""
    bins = []
    for group in groups:
        walk = steps(assembly.names, group) if group[-1] in "+-" else ()
        contigs = [step >> 1 for step in walk] or [assembly.index[name] for name in group.split()]
        depth = float(assembly.depth[contigs].min())
        copies = {contig: float(contigs.count(contig)) for contig in contigs}
        bins.append(Bin(copies, None if np.isnan(depth) else depth, bool(walk), 0.9, walk))
    plasmids = name_plasmids(assembly, bins)
    binned = {assembly.names[contig] for plasmid in plasmids for contig in plasmid.contigs}
    return Binning(method, plasmids, classes_given_bins(classes(assembly, binned), plasmids))
