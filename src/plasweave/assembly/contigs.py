"""An assembly given as contigs alone: depth and circles from headers, links from shared ends."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from plasweave.assembly.draft import Draft, parse_depth
from plasweave.assembly.fasta import Record
from plasweave.assembly.model import Assembly
from plasweave.assembly.overlaps import MIN_OVERLAP, common_overlap, shared_ends, usual_overlap
from plasweave.assembly.source import READS
from plasweave.errors import bad_file

_VALUE = r"(-?(?:\d+(?:\.\d*)?(?:[eE][+-]?\d+)?|(?i:nan|inf)))"
_DEPTH_PATTERNS = {
    "Unicycler FASTA": rf"\blength=\d+ depth={_VALUE}x",
    "Shovill FASTA": rf"\blen=\d+ cov={_VALUE}",
    "MEGAHIT FASTA": rf"\bmulti={_VALUE}",
    "SPAdes FASTA": rf"_length_\d+_cov_{_VALUE}",
    "SKESA FASTA": rf"Contig_\d+_{_VALUE}(?:_Circ|_pilon|\s|$)",
    "ABySS FASTA": rf"^\d+ \d+ {_VALUE}(?:\s|$)",
    "FASTA with depth": rf"(?i)(?:\b(?:depth|cov|coverage)=|\b(?:dp|km):[fi]:|_cov_){_VALUE}",
}
"""The first that fits the most headers is used for all, since their scales differ."""

_TRIMMED = ("Unicycler FASTA", "SKESA FASTA")
_CIRCULAR = re.compile(
    r"(?i)\b(?:suggest)?circular=(?:true|yes|y)\b|topology=circular|\d_Circ(?![a-z])|_type_circular"
)
_LOOP = re.compile(r"\bflag=[23] multi=|_type_circular")
_COMPLETE = re.compile(r"(?i)\bcomplete (?:sequence|genome)\b|completeness=complete")
_LONG_READ = re.compile(r"\brunid=|^m\d+\w*/\d+/(?:ccs|\d+_\d+)")
_MIN_READS = 100
_MAX_SHORT_READ = 610  # a merged MiSeq pair


def read_contigs(path: Path, records: list[Record]) -> Assembly:
    draft = Draft(path)
    headers = [record.header for record in records]
    dialect, depths = _header_depths(path, records, headers)
    if dialect == "FASTA" and _are_reads(records):
        raise bad_file(path, READS)
    for record in records:
        draft.add_contig(record.name, record.sequence, record.line)
    loose = [contig for contig, header in enumerate(headers) if not _close(draft, contig, header)]
    overlap = 0 if dialect in _TRIMMED else usual_overlap(draft.sequences, loose)
    if overlap:
        for before, after in shared_ends(draft.sequences, loose, overlap):
            draft.link(before, after, overlap)
    if dialect == "ABySS FASTA":  # a count of k-mers, not their mean
        depths = list(depths / np.maximum(draft.lengths() - overlap, 1))
    complete = tuple(contig for contig in loose if _COMPLETE.search(headers[contig]))
    # Shovill passes on SKESA's depth, and keeps its names.
    by_skesa = all(re.search(_DEPTH_PATTERNS["SKESA FASTA"], header) for header in headers)
    assembly = draft.finish(dialect, depths, has_graph=False)
    return replace(assembly, complete=complete, pooled_depth=by_skesa)


def _header_depths(
    path: Path, records: list[Record], headers: list[str]
) -> tuple[str, list[float]]:
    dialect, most = "FASTA", 0
    matches: list[re.Match[str] | None] = [None] * len(headers)
    for name, pattern in _DEPTH_PATTERNS.items():
        found = list(map(re.compile(pattern).search, headers))
        if (count := sum(map(bool, found))) > most:
            dialect, matches, most = name, found, count
        if most == len(headers):
            break
    return dialect, [
        parse_depth(match[1], path, record.name[:80], record.line) if match else np.nan
        for match, record in zip(matches, records, strict=True)
    ]


def _close(draft: Draft, contig: int, header: str) -> bool:
    """Join the ends of a contig that its header calls a circle."""
    step = 2 * contig
    if _LOOP.search(header):  # these assemblers leave the first k bases repeated at the end
        overlap = common_overlap(draft.sequences, [(step, step)])
        draft.link(step, step, overlap if overlap >= MIN_OVERLAP else 0)
    elif _CIRCULAR.search(header):
        draft.link(step, step, 0)
    return (step, step + 1) in draft.links


def _are_reads(records: list[Record]) -> bool:
    if len(records) < _MIN_READS:
        return False
    short = all(len(record.sequence) <= _MAX_SHORT_READ for record in records)
    return short or _LONG_READ.search(records[0].header) is not None
