"""Finds relaxases and the core of mating-pair systems among reading frames."""

from collections.abc import Sequence
from dataclasses import dataclass

from pyhmmer.plan7 import Hit

from plasweave.records.families import Family
from plasweave.sequence.profiles import LEAST_CODONS, alignments, best_families, coverage
from plasweave.sequence.translate import ReadingFrames, reading_frames


@dataclass(frozen=True)
class ProteinMatch:
    profile: Family
    target: int
    start: int
    end: int
    reverse: bool
    bits: float
    identity: float
    """Per cent, to the profile's consensus."""
    coverage: float
    """Per cent of the profile."""


def find_proteins(targets: Sequence[bytes], profiles: Sequence[Family]) -> list[ProteinMatch]:
    """At most one match a reading frame."""
    frames = reading_frames(targets, min(LEAST_CODONS[profile.role] for profile in profiles))
    best = best_families([frames.protein(frame) for frame in range(len(frames.sizes))], profiles)
    return [_as_match(hit, profile, frames, frame) for frame, (profile, hit) in best.items()]


def _as_match(hit: Hit, profile: Family, frames: ReadingFrames, frame: int) -> ProteinMatch:
    parts = alignments(hit)
    columns = "".join(one.identity_sequence for one in parts)
    low = 3 * (min(one.target_from for one in parts) - 1)
    high = 3 * max(one.target_to for one in parts)
    start, reverse = int(frames.starts[frame]), bool(frames.reverse[frame])
    end = start + 3 * int(frames.sizes[frame])
    return ProteinMatch(
        profile=profile,
        target=int(frames.owners[frame]),
        start=end - high if reverse else start + low,
        end=end - low if reverse else start + high,
        reverse=reverse,
        bits=hit.score,
        identity=100 * sum(map(str.isalpha, columns)) / len(columns),
        coverage=coverage(hit),
    )
