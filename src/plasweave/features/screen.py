"""What does not belong to one whole isolate: the sequencer's control, and other organisms."""

from functools import cache
from importlib.resources import files

import numpy as np

from plasweave.assembly.model import Assembly
from plasweave.features.depth import weighted_median
from plasweave.features.graph import connected
from plasweave.records.arrays import Bools, Floats, Ints
from plasweave.sequence.kmers import K, sketch

NO_CHROMOSOME = "no chromosome to compare with"
MIXED_CULTURE = "looks like a mixed culture"
METAGENOME = "looks like a metagenome"

_ONE_IN = 4
_LONGEST_PHIX = 11_100  # assemblers sometimes write a small circle twice over
_PHIX_SHARE = 0.6  # of a contig's k-mers: about 97% identity over its length

SMALLEST_PLASMID = 1_000  # smaller circles are usually collapsed tandem repeats
SMALLEST_GENOME = 500_000
LARGEST_GENOME = 16_000_000
_LARGEST_GENOME_OF_MODEST_GC = 8_500_000  # larger bacterial genomes are nearly all GC-rich
_HIGH_GC = 0.6
_DEPTH_RANGE = (0.6, 1.6)
_GC_RANGE = 0.04
_MIN_GC_LENGTH = 5_000
_SCRAP_DEPTH, _SCRAP_LENGTH = 0.35, 5_000
# About one and a half times the most that plasmids and prophages come to in a training isolate.
_MOST_SHALLOW, _MOST_DEEP, _MOST_OTHER_GC = 900_000, 1_200_000, 1_400_000
_MOST_SCRAPS = 300_000
_LEAST_HOST_SHARE = 0.35
_MOST_SPLITS = 30  # no training isolate has over 7
_LEAST_SPLITTING, _BRANCH_SHARES = 1_000, (0.15, 0.9)


def find_contaminants(assembly: Assembly) -> Bools:
    """Contigs of phiX174, which Illumina runs carry as a control, whole or in pieces."""
    short = np.flatnonzero(assembly.lengths <= _LONGEST_PHIX)
    sample = sketch([assembly.sequences[contig] for contig in short], _ONE_IN)
    owners, phix = short[sample.owners], _phix_kmers()
    known = phix.take(phix.searchsorted(sample.kmers), mode="clip") == sample.kmers
    sampled = np.bincount(owners, minlength=len(assembly))
    found = np.bincount(owners[known], minlength=len(assembly)) > _PHIX_SHARE * sampled
    if not found.any():
        return found
    # Scraps too short to judge, and variant bubbles, go with a component that is mostly phiX.
    components = connected(len(assembly), assembly.links[:, :2] >> 1)
    share = np.bincount(components, assembly.lengths * (found - _PHIX_SHARE))
    return found | (share[components] > 0)


def flag_sample(assembly: Assembly, relative_depth: Floats, gc: Floats) -> tuple[str, ...]:
    """Why the assembly does not look like one whole isolate, if it does not."""
    lengths = assembly.net_lengths
    total = lengths.sum()
    if total < SMALLEST_GENOME:
        return (NO_CHROMOSOME,)
    host_gc = weighted_median(gc, lengths)
    shallow, deep = relative_depth < _DEPTH_RANGE[0], relative_depth > _DEPTH_RANGE[1]
    other_gc = (abs(gc - host_gc) > _GC_RANGE) & (lengths >= _MIN_GC_LENGTH)
    # An organism at a few percent of the reads assembles only in short, shallow pieces.
    scraps = (relative_depth < _SCRAP_DEPTH) & (lengths < _SCRAP_LENGTH)
    mixed = (
        lengths @ shallow > _MOST_SHALLOW
        or lengths @ deep > _MOST_DEEP
        or lengths @ other_gc > _MOST_OTHER_GC
        or lengths @ scraps > _MOST_SCRAPS
        or _strain_splits(assembly, ~(shallow | deep)) > _MOST_SPLITS
        or (total > _LARGEST_GENOME_OF_MODEST_GC and host_gc < _HIGH_GC)
    )
    host_share = lengths @ ~(shallow | deep | other_gc) / total
    if total > LARGEST_GENOME or (mixed and host_share < _LEAST_HOST_SHARE):
        return (METAGENOME,)
    return (MIXED_CULTURE,) if mixed else ()


def _strain_splits(assembly: Assembly, single_copy: Bools) -> int:
    """Ends at which a contig's depth divides between two ways on, as where two strains differ."""
    left, entered = np.concatenate([assembly.links[:, :2], assembly.links[:, 1::-1]]).T
    degrees = np.bincount(left, minlength=2 * len(assembly))
    least, most = np.outer(_BRANCH_SHARES, assembly.depth[left >> 1])
    onward = assembly.depth[entered >> 1]
    branches = np.bincount(left, (onward > least) & (onward < most) & (degrees[entered] == 1))
    ends = np.flatnonzero(branches == 2)
    judged = single_copy & (assembly.net_lengths >= _LEAST_SPLITTING)
    return int(judged[ends[degrees[ends] == 2] >> 1].sum())


@cache
def _phix_kmers() -> Ints:
    genome = b"".join(files(__package__).joinpath("phix174.fasta").read_bytes().splitlines()[1:])
    return np.unique(sketch([genome + genome[: K - 1]], _ONE_IN).kmers)
