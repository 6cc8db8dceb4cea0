"""Profiles of replication proteins, built from the bundled replicons.

The replicons themselves cover few genera, but their proteins' families reach across the bacteria.
"""

import io
from collections.abc import Sequence
from functools import cache
from itertools import islice

from pyhmmer.easel import DigitalSequenceBlock
from pyhmmer.plan7 import Pipeline

from plasweave.annotate.markers import SHIPPED, read_bundle
from plasweave.records.families import Family
from plasweave.sequence.profiles import AMINO, digitized
from plasweave.sequence.translate import reading_frames

_LEAST_CODONS = 70
_LEAST_CODING_SHARE = 0.7  # many replicons are not genes
_USUAL_CODONS = 330  # a whole protein of the usual size starts a family better than a fragment
_ROUNDS = 4
_MEMBER_E_VALUE = 1e-5


def bundled_replicons() -> list[bytes]:
    bundle = read_bundle(SHIPPED)
    genes = zip(bundle.genes, bundle.sequences, strict=True)
    return [sequence for gene, sequence in genes if gene.kind == "replicon"]


@cache
def bundled_families() -> tuple[Family, ...]:
    return (*replication_families(bundled_replicons()), *read_bundle(SHIPPED).profiles)


def replication_families(replicons: Sequence[bytes]) -> list[Family]:
    """Each protein that no family holds yet gathers its relatives, as in jackhmmer.

    One that finds none is dropped: such are often not replication proteins, and match chromosomes.
    """
    proteins = DigitalSequenceBlock(AMINO, digitized(_proteins(replicons)))
    pipeline = Pipeline(AMINO, incE=_MEMBER_E_VALUE, incdomE=_MEMBER_E_VALUE)
    families: list[Family] = []
    gathered: set[str] = set()
    for first in sorted(proteins, key=lambda protein: -min(len(protein), _USUAL_CODONS)):
        if first.name in gathered:
            continue
        pipeline.clear()
        *_, last = islice(pipeline.iterate_seq(first, proteins), _ROUNDS)
        gathered.update(hit.name for hit in last.hits.included)
        if len(last.hits.included) > 1:
            last.hmm.creation_time = last.hmm.command_line = None
            last.hmm.write(model := io.BytesIO(), binary=True)
            families.append(Family("replication", f"Rep{len(families) + 1}", model.getvalue()))
    return families


def _proteins(replicons: Sequence[bytes]) -> list[bytes]:
    frames = reading_frames(replicons, _LEAST_CODONS)
    longest = {int(frames.owners[frame]): frame for frame in frames.sizes.argsort(kind="stable")}
    return [
        frames.protein(frame)
        for owner, frame in sorted(longest.items())
        if 3 * frames.sizes[frame] > _LEAST_CODING_SHARE * len(replicons[owner])
    ]
