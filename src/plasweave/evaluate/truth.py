"""Each contig's true origin, from a closed genome or from a table."""

import codecs
from itertools import compress
from pathlib import Path

import numpy as np

from plasweave.assembly.fasta import is_fasta
from plasweave.assembly.model import Assembly
from plasweave.assembly.source import require_file
from plasweave.errors import bad_file
from plasweave.evaluate.closed import read_closed_genome
from plasweave.evaluate.mapping import map_contigs
from plasweave.evaluate.origins import CHROMOSOME, Truth, truth_from_replicons
from plasweave.evaluate.settings import EvaluateSettings
from plasweave.evaluate.truth_table import read_truth_table
from plasweave.features.screen import SMALLEST_PLASMID

LEAST_MAPPED = 0.5
USUALLY_MAPPED = 0.95


def load_truth(path: Path, assembly: Assembly, settings: EvaluateSettings | None = None) -> Truth:
    """The kind of file is told from its content."""
    if _is_sequence_file(path):
        return _align_to_closed_genome(path, assembly, settings or EvaluateSettings())
    return read_truth_table(path, assembly)


def _is_sequence_file(path: Path) -> bool:
    require_file(path)
    try:
        with path.open("rb") as file:
            head = file.read(1024)
    except OSError as error:
        raise bad_file(path, f"cannot be read ({error.strerror})") from error
    return head.startswith(b"\x1f\x8b") or is_fasta(head.removeprefix(codecs.BOM_UTF8))


def _align_to_closed_genome(path: Path, assembly: Assembly, settings: EvaluateSettings) -> Truth:
    genome = read_closed_genome(path)
    if not any(replicon.kind == "chromosome" for replicon in genome):
        raise bad_file(path, "no chromosome; give the whole closed genome, or a truth table")
    records = [replicon for replicon in genome if replicon.kind != "contaminant"]
    thresholds = settings.truth_identity / 100, settings.truth_coverage / 100
    mapped = map_contigs(assembly.sequences, [record.sequence for record in records], *thresholds)
    names: list[frozenset[str]] = [frozenset()] * len(assembly)
    for record, contigs in zip(records, mapped, strict=True):
        for contig in contigs:
            names[contig] |= {CHROMOSOME if record.kind == "chromosome" else record.name}
    flags = _check_mapped_share(path, assembly, names)
    unclosed = {record.name for record in records if record.kind == "fragment"}
    if any(found & unclosed for found in compress(names, assembly.lengths >= SMALLEST_PLASMID)):
        flags.append("the closed genome has unclosed records, whose contigs are not scored")
    names = [_without_unclosed(found, unclosed) for found in names]
    lengths = {record.name: len(record.sequence) for record in records if record.kind == "plasmid"}
    return truth_from_replicons(names, lengths, flags)


def _check_mapped_share(path: Path, assembly: Assembly, names: list[frozenset[str]]) -> list[str]:
    share = float(np.average([bool(found) for found in names], weights=assembly.lengths))
    cause = f"only {share:.0%} of the assembly lies on the closed genome"
    if share < LEAST_MAPPED:
        raise bad_file(path, f"{cause}; is it of another isolate?")
    return [f"{cause}, which may be of another isolate"] if share < USUALLY_MAPPED else []


def _without_unclosed(names: frozenset[str], unclosed: set[str]) -> frozenset[str]:
    """An unclosed record may be a plasmid, so a contig on it is not known to be only chromosome."""
    return (
        frozenset() if names & unclosed and names <= {CHROMOSOME, *unclosed} else names - unclosed
    )
