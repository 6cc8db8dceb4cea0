"""A closed genome's records, each told to be chromosome, plasmid or neither."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np

from plasweave.assembly.fasta import Record, read_fasta
from plasweave.assembly.model import Assembly
from plasweave.classify.closed import SECOND_CHROMOSOME, SMALLEST_CHROMOSOME
from plasweave.errors import bad_file
from plasweave.features.screen import SMALLEST_PLASMID, find_contaminants

Kind = Literal["chromosome", "plasmid", "contaminant", "fragment"]

MOST_UNNAMED_PLASMIDS = 25

_NAMED = re.compile(r"(?<![a-z])(?:(?:mega)?(plasmid)(?![ -]free)|chromosome|chromid)(?![a-z])")
_CIRCULAR = re.compile(r"(?:circular|suggestcircular)=(?:true|yes|y)\b|topology=circular")


@dataclass(frozen=True)
class Replicon:
    name: str
    sequence: bytes
    kind: Kind
    """A `fragment` was left unclosed, and may be part of anything."""


def read_closed_genome(path: Path) -> tuple[Replicon, ...]:
    """A header that says plasmid or chromosome is believed; length decides the rest.

    A collection of plasmids whose headers say so has no chromosome. A draft is refused.
    """
    records = read_fasta(path)
    named = [_named_kind(record) for record in records]
    marks_circles = any(_is_circular(record) for record in records)
    chromosome = None if "chromosome" in named else _longest_unnamed(records, named)
    kinds: list[Kind] = []
    for record, kind, is_control in zip(records, named, _controls(records), strict=True):
        if is_control:
            kinds.append("contaminant")
        elif record is chromosome:
            kinds.append("chromosome")
        else:
            kinds.append(kind or _kind_by_length(record, marks_circles))
    _refuse_draft(path, records, named, kinds)
    return tuple(Replicon(r.name, r.sequence, k) for r, k in zip(records, kinds, strict=True))


def is_stated_plasmid(record: Record) -> bool:
    """By the record alone, as in a collection."""
    if kind := _named_kind(record):
        return kind == "plasmid"
    return _is_circular(record) and len(record.sequence) < SMALLEST_CHROMOSOME


def _named_kind(record: Record) -> Kind | None:
    words = list(_NAMED.finditer(record.header.lower()))
    if not words:
        return None
    return "plasmid" if any(word[1] for word in words) else "chromosome"


def _is_circular(record: Record) -> bool:
    return _CIRCULAR.search(record.header.lower()) is not None


def _longest_unnamed(records: Sequence[Record], named: Sequence[Kind | None]) -> Record | None:
    unnamed = [record for record, kind in zip(records, named, strict=True) if kind is None]
    longest = max(unnamed, key=lambda record: len(record.sequence), default=None)
    return longest if longest and len(longest.sequence) >= SMALLEST_CHROMOSOME else None


def _kind_by_length(record: Record, marks_circles: bool) -> Kind:
    if len(record.sequence) >= SECOND_CHROMOSOME:
        return "chromosome"
    if _is_circular(record):
        return "plasmid"
    return "fragment" if marks_circles or len(record.sequence) < SMALLEST_PLASMID else "plasmid"


def _controls(records: Sequence[Record]) -> list[bool]:
    as_contigs = Assembly(
        names=tuple(record.name for record in records),
        sequences=tuple(record.sequence for record in records),
        depth=np.full(len(records), np.nan),
        links=np.zeros((0, 3), dtype=np.int64),
    )
    return find_contaminants(as_contigs).tolist()


def _refuse_draft(
    path: Path, records: Sequence[Record], named: Sequence[Kind | None], kinds: Sequence[Kind]
) -> None:
    """A draft's contigs would otherwise pass for one chromosome and many plasmids."""
    chromosome = guessed = count = 0
    for record, name, kind in zip(records, named, kinds, strict=True):
        chromosome += len(record.sequence) * (kind == "chromosome")
        if name is None and kind in ("plasmid", "fragment") and not _is_circular(record):
            guessed += len(record.sequence)
            count += kind == "plasmid"
    if guessed > chromosome / 3 or count > MOST_UNNAMED_PLASMIDS:
        cause = "this does not look like a closed genome; if it is one"
        raise bad_file(path, f"{cause}, write 'chromosome' or 'plasmid' in each header")
