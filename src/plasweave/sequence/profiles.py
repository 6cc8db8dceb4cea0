"""Finds the members of protein families, with HMMER."""

import gc
import io
from collections.abc import Sequence
from functools import cache
from typing import cast

from pyhmmer.easel import AA, Alphabet, DigitalSequence, DigitalSequenceBlock, TextSequence
from pyhmmer.plan7 import Alignment, Background, Hit, HMMFile, OptimizedProfile, Pipeline

from plasweave.records.families import Family, Role

AMINO = Alphabet.amino()
LEAST_CODONS: dict[Role, int] = {
    "replication": 100,
    "relaxase": 150,
    "atpase": 450,
    "coupling": 350,
}
_LEAST_BITS = 40
_LEAST_COVERAGE = 30
_SETTLING_BITS = 100  # ATPases and coupling proteins are related, but never this closely


def best_families(
    proteins: Sequence[bytes], families: Sequence[Family]
) -> dict[int, tuple[Family, Hit]]:
    """By the protein's number. Bit scores decide, since E-values depend on the batch."""
    unsettled = dict(enumerate(digitized(proteins)))
    # Far stricter filters than HMMER's own, which are set for hits of under 20 bits.
    pipeline = Pipeline(AMINO, F1=1e-3, F2=1e-5, F3=1e-10, T=_LEAST_BITS, domT=10)
    best: dict[int, tuple[Family, Hit]] = {}
    for family in families:
        least = LEAST_CODONS[family.role]
        long = [one for number, one in unsettled.items() if len(proteins[number]) >= least]
        if not long:
            continue
        block = DigitalSequenceBlock(AMINO, long)
        for hit in pipeline.search_hmm(_optimized(family.model), block).reported:
            number = int(hit.name)
            if coverage(hit) < _LEAST_COVERAGE or (
                number in best and best[number][1].score > hit.score
            ):
                continue
            best[number] = family, hit
            if family.kind == "mating_pair" and hit.score >= _SETTLING_BITS:
                del unsettled[number]
        pipeline.clear()
    del pipeline
    gc.collect(1)  # its megabytes of workspace are in a reference cycle
    return best


def digitized(proteins: Sequence[bytes]) -> "list[DigitalSequence[AA]]":
    """Each is named by its number."""
    return [
        TextSequence(name=str(number), sequence=protein.decode()).digitize(AMINO)
        for number, protein in enumerate(proteins)
    ]


def alignments(hit: Hit) -> list[Alignment]:
    return [domain.alignment for domain in hit.domains.reported or [hit.best_domain]]


def coverage(hit: Hit) -> float:
    """Per cent of the profile."""
    parts = alignments(hit)
    covered = {node for one in parts for node in range(one.hmm_from, one.hmm_to + 1)}
    return 100 * len(covered) / parts[0].hmm_length


@cache
def _optimized(model: bytes) -> "OptimizedProfile[AA]":
    [hmm] = cast("HMMFile[AA]", HMMFile(io.BytesIO(model)))
    return hmm.to_profile(Background(AMINO)).to_optimized()
