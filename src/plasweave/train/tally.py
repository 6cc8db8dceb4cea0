"""Counts of lineages and species for each word, from which any kin can be left out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from plasweave.model.index import WordIndex
from plasweave.model.references import CODE_SHAPE, LINEAGE_LEVELS, SPECIES_LEVELS
from plasweave.records.arrays import Bools, Ints
from plasweave.sequence.runs import distinct, run_starts
from plasweave.train.kinship import Rank

_SPECIES, _PLASMID, _CHROMOSOME = range(3)
_SCALES = (SPECIES_LEVELS, LINEAGE_LEVELS, LINEAGE_LEVELS)


@dataclass(frozen=True, eq=False)
class Tally:
    keys: Ints
    counts: Ints
    """A row each for species, plasmid lineages and chromosome lineages."""

    def at(self, keys: Ints) -> Ints:
        if not len(self.keys):
            return np.zeros((3, len(keys)), dtype=self.counts.dtype)
        places = self.keys.searchsorted(keys)
        found = self.keys.take(places, mode="clip") == keys
        return self.counts.take(places, axis=1, mode="clip") * found


class WordCensus:
    """One kind of word over all sources.

    The index would be too large with every word that only chromosomes hold. Those found in fewer
    than `common` lineages or species are thinned, by their key, to one in `thinning`,
    a power of two.
    """

    def __init__(
        self,
        chromosomes: Sequence[Ints],
        plasmids: Sequence[Sequence[Ints]],
        kin: Ints,
        common: tuple[int, int],
        thinning: int,
    ) -> None:
        self._kin, self._common, self._thinning = kin, common, thinning
        lineages = {
            lineage: _lineage_tally(
                [chromosomes[source] for source in members],
                [keys for source in members for keys in plasmids[source]],
            )
            for lineage, members in _members(kin[Rank.LINEAGE]).items()
        }
        species = _summed_by(lineages, kin[Rank.SPECIES])
        for tally in species.values():
            tally.counts[_SPECIES] = tally.counts[_CHROMOSOME] > 0
        families = _summed_by(species, kin[Rank.FAMILY])
        self._tallies = (lineages, species, families)
        self._total = _summed(list(families.values()))

    def index(self, earlier: WordIndex | None = None) -> WordIndex:
        total = _summed([self._total, _least_counts(earlier)]) if earlier else self._total
        codes = self._codes(total.keys, total.counts)
        return WordIndex.build(total.keys[codes > 0], codes[codes > 0])

    def codes_without_kin(self, keys: Ints, source: int) -> Ints:
        """A row a rank: the codes that an index made without the source's group would give."""
        total = self._total.at(keys)
        kin = [self._tallies[rank][self._kin[rank, source]].at(keys) for rank in Rank]
        alone = kin[Rank.LINEAGE][_CHROMOSOME] == kin[Rank.SPECIES][_CHROMOSOME]
        kin[Rank.LINEAGE][_SPECIES] = kin[Rank.SPECIES][_SPECIES] * alone
        return np.array([self._codes(keys, total - counts) for counts in kin])

    def _codes(self, keys: Ints, counts: Ints) -> Ints:
        codes = np.zeros(len(keys), dtype=np.uint8)
        for row, levels, size in zip(counts, _SCALES, CODE_SHAPE, strict=True):
            level_of = levels.searchsorted(np.arange(levels[-1] + 1), side="right") - 1
            codes = codes * size + level_of.astype(np.uint8).take(row, mode="clip")
        return codes * self._kept(keys, counts)

    def _kept(self, keys: Ints, counts: Ints) -> Bools:
        lineages, species = self._common
        common = (counts[_CHROMOSOME] >= lineages) | (counts[_SPECIES] >= species)
        return common | (counts[_PLASMID] > 0) | (keys & self._thinning - 1 == 0)


def _least_counts(index: WordIndex) -> Tally:
    """An index keeps only the step that each count has reached."""
    steps = np.indices(CODE_SHAPE).reshape(3, -1)
    counts = [levels[row] for levels, row in zip(_SCALES, steps, strict=True)]
    return Tally(index.keys, np.array(counts, dtype=np.uint16)[:, index.values])


def _members(groups: Ints) -> dict[int, list[int]]:
    members: dict[int, list[int]] = {}
    for source, group in enumerate(groups.tolist()):
        members.setdefault(group, []).append(source)
    return members


def _lineage_tally(chromosomes: Sequence[Ints], plasmids: Sequence[Ints]) -> Tally:
    parts = []
    for row, vocabularies in ((_CHROMOSOME, chromosomes), (_PLASMID, plasmids)):
        keys = distinct(np.sort(np.concatenate([np.empty(0, np.uint32), *vocabularies])))
        parts.append(Tally(keys, np.zeros((3, len(keys)), dtype=np.uint16)))
        parts[-1].counts[row] = 1
    return _summed(parts)


def _summed_by(tallies: dict[int, Tally], groups: Ints) -> dict[int, Tally]:
    """`tallies` are named by a source, and so are the groups that they are summed into."""
    return {
        group: _summed([tallies[source] for source in members if source in tallies])
        for group, members in _members(groups).items()
    }


def _summed(tallies: Sequence[Tally]) -> Tally:
    if len(tallies) == 1:
        return Tally(tallies[0].keys, tallies[0].counts.copy())
    keys = np.concatenate([tally.keys for tally in tallies])
    # Sorting key and place packed together is several times faster than argsort.
    packed = keys.astype(np.uint64) << np.uint64(32)
    packed |= np.arange(len(keys), dtype=np.uint64)
    packed.sort()
    order = packed.astype(np.uint32)
    keys = (packed >> np.uint64(32)).astype(np.uint32)
    del packed
    starts = run_starts(keys)
    rows = (np.concatenate([tally.counts[row] for tally in tallies]) for row in range(3))
    sums = [np.add.reduceat(row[order], starts, dtype=np.uint16) for row in rows]
    return Tally(keys[starts], np.array(sums))
