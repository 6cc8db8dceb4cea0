"""Depth, and bridges across dead ends, from reads mapped to the contigs."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pysam

from plasweave.assembly.model import Assembly
from plasweave.assembly.source import require_file
from plasweave.errors import bad_file
from plasweave.records.arrays import Floats

_PAIRED, _UNMAPPED, _MATE_UNMAPPED, _REVERSE, _MATE_REVERSE = 1, 4, 8, 16, 32
_NOT_COUNTED = _UNMAPPED | 256 | 512 | 1024  # secondary, failed and duplicate reads too
_SUPPLEMENTARY = 2048

_MAX_FRAGMENT = 1000
_MIN_QUALITY = 20
_MIN_PAIRS = 3
_MIN_PAIRS_BY_DEPTH = 0.05  # chimeric fragments grow in number with depth
_MIN_MEASURED = 300  # reads do not fit on shorter contigs


@dataclass(frozen=True)
class _Mapping:
    """Ends are numbered as an assembly's are, over the BAM's own references."""

    names: tuple[str, ...]
    lengths: tuple[int, ...]
    bases: list[int]
    pairs: Counter[tuple[int, int]]
    """Well-placed reads that point out of the first end, with a mate pointing out of the second."""


def add_bam(assembly: Assembly, path: Path) -> Assembly:
    """Reads mapped to the segments give depth and bridges; to the `contigs` file, only bridges."""
    mapping = _read_mapping(path)
    if not any(mapping.bases):
        raise bad_file(path, "no read is mapped; map the reads to this assembly's contigs")
    lengths = dict(zip(assembly.names, assembly.lengths.tolist(), strict=True))
    references = zip(mapping.names, mapping.lengths, strict=True)
    strange = next((name for name, length in references if lengths.get(name) != length), None)
    if strange is None:
        contigs = [assembly.index[name] for name in mapping.names]
        walks: list[tuple[int, ...]] = [(2 * contig,) for contig in contigs]
        depth = _depth(assembly, contigs, mapping.bases)
        assembly = replace(assembly, depth=depth, pooled_depth=False)
    elif assembly.paths.keys() >= set(mapping.names):
        walks = [assembly.paths[name] for name in mapping.names]
    else:
        cause = f"the reads are mapped to {strange}, but the assembly has no contig of that name"
        raise bad_file(path, f"{cause} and length; if it is in the graph's FASTA, give `contigs`")
    bridges = _bridges(assembly, mapping, walks) | set(map(tuple, assembly.bridges.tolist()))
    return replace(assembly, bridges=np.array(sorted(bridges), dtype=np.int64).reshape(-1, 2))


def _read_mapping(path: Path) -> _Mapping:
    require_file(path)
    verbosity = pysam.set_verbosity(0)
    try:
        with pysam.AlignmentFile(str(path.absolute()), check_sq=False) as file:
            if file.is_cram:  # decoding it can make htslib ask a web service for the reference
                raise bad_file(path, "CRAM is not read; convert it with samtools view -b")
            mapping = _Mapping(file.references, file.lengths, [0] * file.nreferences, Counter())
            if file.nreferences:
                _count_reads(file, mapping)
            return mapping
    except (OSError, ValueError, NotImplementedError) as error:
        raise bad_file(path, f"not a whole BAM or SAM file ({error})") from error
    finally:
        pysam.set_verbosity(verbosity)


def _count_reads(file: pysam.AlignmentFile, mapping: _Mapping) -> None:
    """One pass in file order, so that neither sorting nor an index is needed."""
    bases, lengths = mapping.bases, mapping.lengths
    for read in file.fetch(until_eof=True):
        flag, contig = read.flag, read.reference_id
        if flag & _NOT_COUNTED or contig < 0:
            continue
        bases[contig] += read.reference_length or 0
        at = read.reference_start
        if _to_end(at, flag & _REVERSE, lengths[contig]) > _MAX_FRAGMENT:
            continue
        mate, mate_at = read.next_reference_id, read.next_reference_start
        if flag & (_PAIRED | _MATE_UNMAPPED | _SUPPLEMENTARY) != _PAIRED or mate < 0:
            continue
        end = 2 * contig + (not flag & _REVERSE)
        mate_end = 2 * mate + (not flag & _MATE_REVERSE)
        # On one contig, only mates that face apart, each in its own half, span its two ends.
        lead = at - mate_at if end & 1 else mate_at - at
        if mate == contig and (end == mate_end or lead < max(lengths[contig] / 2, _MIN_MEASURED)):
            continue
        near = _to_end(mate_at, flag & _MATE_REVERSE, lengths[mate]) <= _MAX_FRAGMENT
        if near and read.mapping_quality >= _MIN_QUALITY:
            mapping.pairs[end, mate_end] += 1


def _to_end(start: int, reverse: int, length: int) -> int:
    return start if reverse else length - start


def _depth(assembly: Assembly, contigs: list[int], bases: list[int]) -> Floats:
    """Contigs too short to measure keep the assembler's depth, brought to the reads' scale."""
    depth = np.full(len(assembly), np.nan)
    # A read in an overlap counts for only one of the contigs that share it.
    depth[contigs] = bases / np.maximum(assembly.net_lengths[contigs], 1)
    depth[assembly.net_lengths < _MIN_MEASURED] = np.nan
    both = ~np.isnan(depth) & (assembly.depth > 0)
    if not both.any():
        return depth
    weights = assembly.net_lengths[both]
    scale = (depth[both] @ weights) / (assembly.depth[both] @ weights)
    return np.where(np.isnan(depth), assembly.depth * scale, depth)


def _bridges(
    assembly: Assembly, mapping: _Mapping, walks: list[tuple[int, ...]]
) -> set[tuple[int, int]]:
    """Pairs of ends, at least one of them dead, that enough read pairs join."""
    bridges = set()
    for (first, second), count in mapping.pairs.items():
        references = (first >> 1, second >> 1)
        depth = min(mapping.bases[at] / max(mapping.lengths[at], 1) for at in references)
        needed = max(_MIN_PAIRS, _MIN_PAIRS_BY_DEPTH * depth)
        if min(count, mapping.pairs[second, first]) < needed:
            continue
        if all(walks[at] for at in references):
            low, high = sorted(
                walks[end >> 1][-1] ^ 1 if end & 1 else walks[end >> 1][0]
                for end in (first, second)
            )
            dead = not (assembly.neighbours[low] and assembly.neighbours[high])
            if dead and not assembly.whole_molecules[[low >> 1, high >> 1]].any():
                bridges.add((low, high))
    return bridges
