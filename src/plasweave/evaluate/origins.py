"""Where each contig truly lies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from plasweave.records.annotation import CHROMOSOME as CHROMOSOME

Origin = Literal["chromosome", "plasmid", "ambiguous", "unlabeled"]


@dataclass(frozen=True)
class Truth:
    """Labels and replicons follow the assembly's contigs."""

    labels: tuple[Origin, ...]
    """`ambiguous` is on both kinds of molecule; `unlabeled` is of unknown origin."""
    replicons: tuple[frozenset[str], ...]
    """`chromosome` and names of plasmids. All empty where only classes are known."""
    plasmid_lengths: dict[str, int]
    flags: tuple[str, ...] = ()

    @cached_property
    def has_replicons(self) -> bool:
        """Whether each plasmid is known, and not only what is plasmid and what is chromosome."""
        return any(self.replicons)


def origin_of(replicons: frozenset[str]) -> Origin:
    if CHROMOSOME in replicons:
        return "ambiguous" if len(replicons) > 1 else "chromosome"
    return "plasmid" if replicons else "unlabeled"


def plasmid_names(replicons: Sequence[frozenset[str]]) -> list[str]:
    return sorted(frozenset().union(*replicons) - {CHROMOSOME})


def truth_from_replicons(
    replicons: Sequence[frozenset[str]], lengths: Mapping[str, int], flags: Sequence[str] = ()
) -> Truth:
    return Truth(tuple(map(origin_of, replicons)), tuple(replicons), dict(lengths), tuple(flags))
