"""Chooses the plasmids of a collection, however large, that add most to a model."""

import heapq
import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import numpy as np

from plasweave.assembly.fasta import stream_fasta
from plasweave.errors import bad_file
from plasweave.evaluate.closed import is_stated_plasmid
from plasweave.features.words import dna_words
from plasweave.model.index import WordIndex
from plasweave.records.arrays import Bools, Ints
from plasweave.sequence.runs import distinct

log = logging.getLogger(__name__)

MAX_BASES, MAX_RECORDS = 20_000_000_000, 1_000_000
MOST_BASES_KEPT = 300_000_000
_ONE_IN = 256
_LEAST_WORTH = 0.1
"""Further near copies tell nothing new, and slow every look-up."""


@dataclass(frozen=True, eq=False)
class Collection:
    """A sparse sample of each plasmid's words; the sequences stay in the file."""

    path: Path
    lengths: list[int]
    words: list[Ints]


def survey_collection(path: Path) -> Collection:
    lengths: list[int] = []
    words, total, others = [], 0, 0
    for record in stream_fasta(path):
        total += len(record.sequence)
        if total > MAX_BASES or len(lengths) + others >= MAX_RECORDS:
            limits = f"{MAX_BASES:,} bases or {MAX_RECORDS:,} records"
            raise bad_file(path, f"over the limit of {limits}")
        if is_stated_plasmid(record):
            lengths.append(len(record.sequence))
            words.append(distinct(dna_words([record.sequence], _ONE_IN).keys))
        else:
            others += 1
    if 2 * sum(lengths) < total:
        cause = "too large for one genome, and most of it has no 'plasmid' in its headers"
        raise bad_file(path, f"{cause}; give each closed genome as a file of its own")
    if others:
        log.warning("%s: left out %d records whose headers do not say plasmid", path.name, others)
    return Collection(path, lengths, words)


def chosen_plasmids(collections: Sequence[Collection], known: WordIndex) -> Iterator[bytes]:
    """`known` lists, for each word, the model's plasmids that have it."""
    lengths = [length for each in collections for length in each.lengths]
    chosen = choose([keys for each in collections for keys in each.words], lengths, known)
    kept = sum(compress(lengths, chosen)) / 1e6
    log.info("Keeping %d of %d plasmids (%.0f Mb)", chosen.sum(), len(chosen), kept)
    records = (record for each in collections for record in stream_fasta(each.path))
    return (record.sequence for record in compress(filter(is_stated_plasmid, records), chosen))


def choose(words: Sequence[Ints], lengths: Sequence[int], known: WordIndex) -> Bools:
    """Greedily, by the mean worth of a plasmid's words.

    A word that many plasmids have is worth more, as a new isolate is likelier to have it too. Its
    worth halves with each plasmid of the model that has it already.
    """
    keys, places, counts = np.unique(np.concatenate(words), return_inverse=True, return_counts=True)
    worth = np.log2(1 + counts) * 0.5 ** np.bincount(known.get_all(keys)[0], minlength=len(keys))
    held = np.split(places, np.cumsum(list(map(len, words)))[:-1])

    def cost(plasmid: int) -> float:
        """One too short for any sampled word counts as new."""
        return -float(worth[held[plasmid]].mean()) if len(held[plasmid]) else -1

    queue = sorted((cost(plasmid), plasmid) for plasmid in range(len(words)))
    chosen, room = np.zeros(len(words), dtype=bool), MOST_BASES_KEPT
    while queue and queue[0][0] <= -_LEAST_WORTH:
        # Worth only falls, so a plasmid that is still first by its present worth is the best.
        stale, plasmid = heapq.heappop(queue)
        if lengths[plasmid] > room:
            continue
        if (present := cost(plasmid)) > stale:
            heapq.heappush(queue, (present, plasmid))
            continue
        chosen[plasmid] = True
        room -= lengths[plasmid]
        worth[held[plasmid]] /= 2
    return chosen
