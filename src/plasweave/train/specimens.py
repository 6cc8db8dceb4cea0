"""A new model from isolates whose plasmids are known."""

import logging
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from plasweave.assembly.read import read_assembly
from plasweave.errors import PlasweaveError
from plasweave.evaluate.truth import load_truth
from plasweave.model.file import Model
from plasweave.model.references import References
from plasweave.sample import Sample
from plasweave.samplesheet import read_samplesheet
from plasweave.tables import read_table
from plasweave.train.binner import train_binner
from plasweave.train.boost import FOLDS
from plasweave.train.census import Census
from plasweave.train.classifier import train_classifier
from plasweave.train.examples import Example, make_examples
from plasweave.train.sources import Source, isolate_source
from plasweave.train.views import View, make_views

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Specimen:
    source: Source
    views: list[View]


def fit_sheet(sheet: Path, threads: int) -> Model:
    # The specimens are half of the memory, so nothing here holds on to them.
    references, examples = look_up_specimens(list(read_specimens(sheet).values()))
    return fit_model(references, examples, threads)


def read_specimens(sheet: Path) -> dict[str, Specimen]:
    """In order of name, so that the sheet's order does not change the model."""
    samples = sorted(read_samplesheet(sheet), key=lambda sample: sample.sample)
    rows = read_table(sheet, ("sample", "reference"), ("lineage",))
    lineages = {row["sample"]: row["lineage"] for row in rows}
    log.info("Reading %d isolates", len(samples))
    return {sample.sample: _specimen(sample, lineages[sample.sample]) for sample in samples}


def look_up_specimens(specimens: Sequence[Specimen]) -> tuple[References, list[Example]]:
    if not any(specimen.source.plasmids for specimen in specimens):
        raise PlasweaveError("no training isolate has a contig that is known to be plasmid")
    log.info("Counting words")
    sources = [specimen.source for specimen in specimens]
    census = Census(sources, [specimen.views[0] for specimen in specimens])
    return census.references(), make_examples([specimen.views for specimen in specimens], census)


def fit_model(references: References, examples: Sequence[Example], threads: int) -> Model:
    if len({example.fold for example in examples}) < FOLDS:
        raise PlasweaveError(f"training needs isolates of at least {FOLDS} lineages")
    log.info("Training the classifier on %d views of the isolates", len(examples))
    forests, scenes = train_classifier(examples, threads)
    log.info("Training weave")
    return Model(references, forests | train_binner(examples, scenes, threads))


def _specimen(sample: Sample, lineage: str) -> Specimen:
    if sample.reference is None:
        raise PlasweaveError(f"{sample.sample} has no reference: a truth table or closed genome")
    assembly = read_assembly(sample.assembly, contigs=sample.contigs, bam=sample.bam)
    truth = load_truth(sample.reference, assembly)
    random = np.random.default_rng(zlib.crc32(sample.sample.encode()))
    return Specimen(isolate_source(assembly, truth, lineage), make_views(assembly, truth, random))
