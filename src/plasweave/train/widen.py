"""Adds closed genomes and plasmid collections to a model's references. Its trees stay."""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path

from plasweave.assembly.fasta import stream_fasta
from plasweave.errors import PlasweaveError, bad_file
from plasweave.evaluate.closed import read_closed_genome
from plasweave.features.screen import LARGEST_GENOME
from plasweave.model.file import Model
from plasweave.model.references import References
from plasweave.train.census import plasmid_collection, word_censuses
from plasweave.train.collection import Collection, chosen_plasmids, survey_collection
from plasweave.train.kinship import kin_groups
from plasweave.train.markers import marker_words
from plasweave.train.sources import Source, genome_source, plasmid_source

log = logging.getLogger(__name__)

MAX_FILES = 500
FASTA_NAME = re.compile(r"(?i)\.(fasta|fas?|fna|fsa)(\.(b?gz|bz2|xz|zst|zip))?$")
"""Also in archives that cannot be read, so that those are refused rather than passed over."""


@dataclass(frozen=True, eq=False)
class Additions:
    genomes: list[Path]
    collections: list[Collection]


def survey_additions(paths: Sequence[Path]) -> Additions:
    """Reads every file through, so that a fault in one shows before any training."""
    files = sorted({file.resolve(): file for path in paths for file in _files(path)}.values())
    if len(files) > MAX_FILES:
        cause = f"{len(files)} reference files are over the limit of {MAX_FILES}"
        raise PlasweaveError(f"{cause}; keep one genome a lineage, and join files of plasmids")
    genomes = [file for file in files if _is_genome(file)]
    return Additions(genomes, [survey_collection(file) for file in files if file not in genomes])


def widen_model(model: Model, additions: Additions) -> Model:
    references, families = model.references, model.references.families
    if additions.genomes:
        log.info("Adding %d closed genomes", len(additions.genomes))
        sources = [genome_source(path, families) for path in additions.genomes]
        references = widen_references(references, sources)
    if additions.collections:
        plasmids = chosen_plasmids(additions.collections, references.plasmids.index)
        sources = [plasmid_source(plasmid, families) for plasmid in plasmids]
        references = widen_references(references, sources) if sources else references
    return Model(references, model.forests)


def widen_references(references: References, sources: Sequence[Source]) -> References:
    dna, protein = word_censuses(sources, kin_groups(sources))
    markers = marker_words(sources, references.markers)
    return replace(
        references,
        dna=dna.index(references.dna),
        protein=protein.index(references.protein),
        plasmids=references.plasmids.joined(plasmid_collection(sources, markers)),
        markers=markers,
    )


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = list(_walk(path))
    others = [file.name for file in files if not FASTA_NAME.search(file.name)]
    if len(others) == len(files):
        raise bad_file(path, "this folder has no file named as FASTA, such as genome.fna.gz")
    if others:
        log.warning("Left out %d files not named as FASTA, such as %s", len(others), min(others))
    return [file for file in files if FASTA_NAME.search(file.name)]


def _walk(folder: Path) -> Iterator[Path]:
    """Unlike `rglob`, through linked folders too."""
    for entry in folder.glob("[!.]*"):
        yield from _walk(entry) if entry.is_dir() else [entry]


def _is_genome(path: Path) -> bool:
    totals = accumulate(len(record.sequence) for record in stream_fasta(path))
    if any(total > LARGEST_GENOME for total in totals):
        return False
    return any(replicon.kind == "chromosome" for replicon in read_closed_genome(path))
