"""Lineages, species and families of the training sources, found from their chromosomes."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from plasweave.features.graph import connected
from plasweave.records.arrays import Floats, Ints
from plasweave.sequence.runs import distinct
from plasweave.train.sources import NO_KEYS, Source


class Rank(IntEnum):
    LINEAGE = 0
    SPECIES = 1
    FAMILY = 2


_LEAST_SHARED = {Rank.LINEAGE: 0.97, Rank.SPECIES: 0.15, Rank.FAMILY: 0.012}
"""Shares of 20-mers: about 99.9%, 91% and 80% identity."""
_SLICES, _SLICE_WIDTH = 16, 1 << 24  # together a sixteenth of the words


def kin_groups(sources: Sequence[Source]) -> Ints:
    """A row a rank: each source's group, named by its first member. Groups nest.

    Plasmids with no chromosome are each a lineage, and all one species.
    """
    hosted = np.array([len(source.host) > 0 for source in sources])
    hosts, strays = np.flatnonzero(hosted), np.flatnonzero(~hosted)
    shared = _shared_words([sources[host].host for host in hosts.tolist()])
    firsts: dict[str, int] = {}
    pairs = np.array(
        [
            (at, firsts.setdefault(s.lineage, at) if s.lineage else at)
            for at, s in enumerate(sources)
        ]
    )
    unnamed = np.array([not source.lineage for source in sources])
    groups = []
    for rank, least in _LEAST_SHARED.items():
        close = hosts[np.argwhere(shared >= least)]
        if rank == Rank.LINEAGE:
            close = close[unnamed[close].any(axis=1)]
        else:
            close = np.concatenate([close, np.stack([strays, np.roll(strays, 1)], axis=1)])
        pairs = np.concatenate([pairs, close])
        groups.append(connected(len(sources), pairs))
    return np.array(groups)


def _shared_words(vocabularies: Sequence[Ints]) -> Floats:
    """For each two, the words in common as a share of the larger one's."""
    common = np.zeros((len(vocabularies), len(vocabularies)), dtype=np.float32)
    for low in range(0, _SLICES * _SLICE_WIDTH, _SLICE_WIDTH):
        bounds = np.array([low, low + _SLICE_WIDTH], dtype=np.uint32)
        slices = [keys[slice(*keys.searchsorted(bounds))] for keys in vocabularies]
        words = distinct(np.sort(np.concatenate([NO_KEYS, *slices])))
        holds = np.zeros((len(slices), len(words)), dtype=np.float32)
        for row, keys in zip(holds, slices, strict=True):
            row[words.searchsorted(keys)] = 1
        common += holds @ holds.T
    sizes = common.diagonal() + 1
    return common / np.maximum(sizes[:, None], sizes)
