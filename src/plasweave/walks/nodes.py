"""The part that each contig plays in the walks."""

from dataclasses import dataclass

import numpy as np

from plasweave.assembly.model import Assembly
from plasweave.features.artefacts import artefacts
from plasweave.records.arrays import Bools, Floats, Ints
from plasweave.records.features import Features
from plasweave.walks.settings import WalksSettings

SHORT = 500
"""Below this length, neither a contig's depth nor its score is trusted."""
LONG = 10_000
"""From this length, one forked end does not make a contig a repeat."""

SURE_CHROMOSOME = 0.3
SPREAD_MIN_LENGTH = 1000
USUAL_SPREAD = 0.1
LEAST_SPREAD = 0.02


@dataclass(frozen=True, eq=False)
class Nodes:
    """The contigs in canonical order and on canonical strands, so that chance falls the same way
    however a file lists them. Node `n` is walked forwards by step `2n` and backwards by `2n + 1`.
    """

    contig: Ints
    """Each node's index in the assembly."""
    length: Ints
    depth: Floats
    score: Floats
    """The plasmid probability; NaN for a contig that is not classified."""
    repeat: Bools
    barred: Bools
    seed: Bools
    spread: float
    """The standard deviation of the chromosome's depth."""
    successors: Ints
    """The steps that may follow each step, all in one array."""
    first_successor: Ints
    """Where each step's successors start, and at last the length of `successors`."""

    @property
    def classified(self) -> Bools:
        return ~np.isnan(self.score)

    @property
    def linkless(self) -> Bools:
        return np.diff(self.first_successor[::2]) == 0

    @property
    def neutral(self) -> Bools:
        """Contigs that say nothing of the molecule that a walk is on."""
        return self.repeat | (self.length < SHORT)


def describe_nodes(
    assembly: Assembly, features: Features, scores: Floats, settings: WalksSettings
) -> Nodes:
    contig = features.steps >> 1
    length, depth = assembly.lengths[contig], features.relative_depth[contig]
    barred = features.contaminant[contig]
    following = _following(assembly, features.steps)
    degree = np.array([len(steps) for steps in following], dtype=np.int64)
    forked_ends = (degree > 1).reshape(-1, 2).sum(axis=1)
    repeat = forked_ends > (length >= LONG)
    score = np.where((length >= settings.walks_min_length) & ~barred, scores[contig], np.nan)
    chromosomal = ~repeat & (length > SPREAD_MIN_LENGTH) & (score < SURE_CHROMOSOME)
    likely = (score >= settings.walks_threshold) & ~artefacts(features.profile)
    return Nodes(
        contig=contig,
        length=length,
        depth=depth,
        score=score,
        repeat=repeat,
        barred=barred,
        seed=likely & ~repeat & (length > SHORT),
        spread=_spread(depth[chromosomal & ~np.isnan(depth)]),
        successors=np.array([step for steps in following for step in steps], dtype=np.int32),
        first_successor=np.concatenate([[0], degree.cumsum()]),
    )


def _following(assembly: Assembly, forward_steps: Ints) -> list[list[int]]:
    in_assembly = np.stack([forward_steps, forward_steps ^ 1], axis=1).ravel()
    canonical = in_assembly.argsort().tolist()
    return [
        sorted(canonical[following] for following in assembly.neighbours[step ^ 1])
        for step in in_assembly.tolist()
    ]


def _spread(depths: Floats) -> float:
    """A closed chromosome is a single contig, and so gives no estimate."""
    return max(float(depths.std(ddof=1)), LEAST_SPREAD) if len(depths) > 1 else USUAL_SPREAD
