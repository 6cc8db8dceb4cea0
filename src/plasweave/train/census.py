"""The model's references, and look-ups in them that leave out an isolate's own kin.

Looked up in references that hold its own lineage, a training isolate would teach the trees to
trust them blindly. Left without its species or family, it teaches them what a new species is like.
"""

from collections.abc import Sequence

import numpy as np

from plasweave.model.index import WordIndex
from plasweave.model.markers import MARKER_BITS, MarkerWords, marker_bits
from plasweave.model.references import (
    Matches,
    References,
    count_markers,
    tetramer_scores,
    tetramer_usage,
)
from plasweave.model.relatives import PlasmidCollection
from plasweave.records.arrays import Bools, Floats, Ints
from plasweave.records.features import Profile
from plasweave.train.families import bundled_families
from plasweave.train.kinship import Rank, kin_groups
from plasweave.train.markers import marker_words, replicon_words
from plasweave.train.sources import NO_KEYS, Source
from plasweave.train.tally import WordCensus
from plasweave.train.views import View

_BACKBONE = MARKER_BITS["replicon"] | MARKER_BITS["replication"] | MARKER_BITS["relaxase"]
_RIDGE = 0.02
_LEAST_TETRAMER_CONTIG = 1_000


class Census:
    def __init__(self, sources: Sequence[Source], plain_views: Sequence[View]) -> None:
        self.kin = kin_groups(sources)
        self._dna, self._protein = word_censuses(sources, self.kin)
        self._markers = marker_words(sources, replicon_words())
        self._plasmids = plasmid_collection(sources, self._markers)
        self._searched: dict[bytes, int] = {}
        self._moments = np.array([_tetramer_moments(view) for view in plain_views])
        self._all_moments = self._moments.sum(axis=0)

    def references(self) -> References:
        weights = _ridge_weights(self._all_moments)
        return References(
            self._dna.index(),
            self._protein.index(),
            self._plasmids,
            self._markers,
            bundled_families(),
            weights,
        )

    def look_up(self, profile: Profile, source: int, ranks: set[Rank]) -> dict[Rank, Matches]:
        dna = self._dna.codes_without_kin(profile.dna.keys, source)
        protein = self._protein.codes_without_kin(profile.protein.keys, source)
        matches = {}
        for rank in ranks:
            others: Bools = self.kin[rank] != self.kin[rank, source]
            moments = self._all_moments - self._moments[~others].sum(axis=0)
            matches[rank] = Matches(
                dna_codes=dna[rank],
                protein_codes=protein[rank],
                relatives=self._plasmids.relatives(profile, others[self._plasmids.isolates]),
                markers=count_markers(
                    self._markers, self._search, profile, dna[rank], protein[rank]
                ),
                tetramer_scores=tetramer_scores(profile, _ridge_weights(moments)),
            )
        return matches

    def _search(self, proteins: Sequence[bytes]) -> Ints:
        """Views and isolates share most of their proteins, so each is searched once."""
        new = [protein for protein in proteins if protein not in self._searched]
        self._searched.update(zip(new, marker_bits(new, bundled_families()).tolist(), strict=True))
        return np.array([self._searched[protein] for protein in proteins], dtype=np.uint8)


def word_censuses(sources: Sequence[Source], kin: Ints) -> tuple[WordCensus, WordCensus]:
    """Of DNA words, and of protein words."""

    def census(kind: str, common: tuple[int, int], thinning: int) -> WordCensus:
        chromosomes = [getattr(source.chromosome, kind) for source in sources]
        plasmids = [[getattr(one, kind) for one in source.plasmid_signs] for source in sources]
        return WordCensus(chromosomes, plasmids, kin, common, thinning)

    return census("dna", (2, 2), thinning=2), census("protein", (1 << 15, 2), thinning=16)


def plasmid_collection(sources: Sequence[Source], markers: MarkerWords) -> PlasmidCollection:
    """Plasmids that may be several in one have no backbone: it would tie unrelated replicons."""
    plasmids = [(plasmid, source.resolved) for source in sources for plasmid in source.plasmids]
    words = [
        np.append(one.dna, one.protein[(markers.protein.get(one.protein) & _BACKBONE > 0) & whole])
        for one, whole in plasmids
    ]
    numbers = np.arange(len(plasmids), dtype=np.min_scalar_type(len(plasmids)))
    keys = np.concatenate([NO_KEYS, *words])
    return PlasmidCollection(
        index=WordIndex.from_unsorted(keys, np.repeat(numbers, list(map(len, words)))),
        sizes=np.array([max(len(one.dna), 1) for one, _ in plasmids], dtype=np.int32),
        isolates=np.repeat(np.arange(len(sources)), [len(source.plasmids) for source in sources]),
    )


def _tetramer_moments(view: View) -> Floats:
    """The sums that a regression of class on 4-mer usage needs; they add up over isolates."""
    lengths = view.profile.graph.lengths
    rows = (lengths >= _LEAST_TETRAMER_CONTIG) & (view.on_plasmid + view.on_chromosome == 1)
    is_plasmid = view.on_plasmid[rows]
    weights = np.minimum(lengths[rows] / 10_000, 1) * (1 + 4 * is_plasmid)
    usage = tetramer_usage(view.profile)[:, rows]
    ones = np.ones((*usage.shape[:2], 1))
    columns = np.concatenate([usage, ones, ones * is_plasmid[:, None]], axis=2)
    return (columns.transpose(0, 2, 1) * weights) @ columns


def _ridge_weights(moments: Floats) -> Floats:
    """Rounded, so that the last bits of a linear algebra library do not reach the model."""
    gram, targets = moments[:, :-1, :-1], moments[:, :-1, -1:]
    penalty = np.eye(gram.shape[1]) * _RIDGE * (1 + gram[0, -1, -1] / 100)
    return np.linalg.solve(gram + penalty, targets)[..., 0].round(4)
