"""A sorted table from 32-bit keys to small values, searched where it lies on disk."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from plasweave.records.arrays import Ints
from plasweave.sequence.runs import expand_ranges


@dataclass(frozen=True, eq=False)
class WordIndex:
    buckets: Ints
    """Where the keys with each value of the high 16 bits start; only the low 16 are stored."""
    remainders: Ints
    values: Ints

    @classmethod
    def build(cls, sorted_keys: Ints, values: Ints) -> Self:
        buckets = (sorted_keys >> 16).searchsorted(np.arange((1 << 16) + 1, dtype=np.uint32))
        return cls(buckets.astype(np.uint32), sorted_keys.astype(np.uint16), values)

    @classmethod
    def from_unsorted(cls, keys: Ints, values: Ints) -> Self:
        order = np.argsort(keys, kind="stable")
        return cls.build(keys[order], values[order])

    @property
    def keys(self) -> Ints:
        high = np.repeat(np.arange(1 << 16, dtype=np.uint32), np.diff(self.buckets))
        return high << 16 | self.remainders

    def get(self, keys: Ints) -> Ints:
        """The value of each key, or 0."""
        if not len(self.values):
            return np.zeros(len(keys), dtype=self.values.dtype)
        at, ends = self._search(keys, keys.astype(np.uint16))
        found = (at < ends) & (self.remainders.take(at, mode="clip") == keys.astype(np.uint16))
        return self.values.take(at, mode="clip") * found

    def get_all(self, keys: Ints) -> tuple[Ints, Ints]:
        """Every value of every key, with the number of the key that it belongs to."""
        remainders = (keys & 0xFFFF).astype(np.int32)
        starts, _ = self._search(keys, remainders)
        ends, _ = self._search(keys, remainders + 1)
        holders, at = expand_ranges(starts, ends - starts)
        return holders, self.values[at]

    def _search(self, keys: Ints, remainders: Ints) -> tuple[Ints, Ints]:
        """In each key's bucket, the first place that is not below its remainder, and the end."""
        bucket = (keys >> 16).astype(np.intp)
        at, ends = (self.buckets.take(bucket + side).astype(np.intp) for side in (0, 1))
        for bit in reversed(range(int((ends - at).max(initial=0)).bit_length())):
            probe = at + ((1 << bit) - 1)
            below = (probe < ends) & (self.remainders.take(probe, mode="clip") < remainders)
            at += below.astype(np.intp) << bit
        return at, ends
