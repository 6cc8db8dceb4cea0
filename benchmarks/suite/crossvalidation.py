"""Scores the results that crossvalidate.py leaves for the train isolates."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from gplascc import read_tsv

from plasweave.assembly.read import read_assembly
from plasweave.evaluate.other_tools import read_bins
from plasweave.evaluate.prediction import PLASMID_CLASSES
from plasweave.evaluate.scoring import score_prediction
from plasweave.evaluate.settings import EvaluateSettings
from plasweave.evaluate.summary import share
from plasweave.evaluate.truth import load_truth
from plasweave.records.evaluation import Score
from suite.figures import (
    Scored,
    accuracy_table,
    confidence_table,
    figures_of,
    grouped,
    sure_and_recovered,
)
from suite.page import Target, Unavailable, targets
from suite.study import Entry, Study

_SCHEMES = ("lineage", "genus", "no-replicons")
_GOALS = {"bin_f1": 0.955, "bin_contig_f1": 0.91, "large_recovered": 0.87, "class_f1": 0.95}


def crossvalidation(study: Study) -> Iterator[str]:
    entries = study.sample(study.entries("train"))
    found = list(zip(entries, study.each(_score, entries), strict=True))
    lineage, genus, unmarked = ([(e, s[key]) for e, s in found if key in s] for key in _SCHEMES)
    if not lineage:
        raise Unavailable("benchmarks/crossvalidate.py has not been run")
    species, genera = grouped(lineage, lambda e: e.species), grouped(genus, lambda e: e.genus)
    yield f"**By lineage**, for {len(lineage)} of the {len(entries)} isolates."
    yield _table("Species", lineage, species)
    yield confidence_table(lineage)
    if genus:
        yield f"**With each genus left out**, for {len(genus)} of the {len(entries)} isolates."
        yield _table("Genus", genus, genera)
        yield confidence_table(genus)
    if unmarked:
        yield "**The same, with no known replicons**, as in a genus that PlasmidFinder lacks."
        yield _table("Genus", unmarked, grouped(unmarked, lambda e: e.genus))
    yield targets(*_targets(lineage, species.get("Enterococcus faecium", []), genera))


def _table(heading: str, scored: Scored, taxa: dict[str, Scored]) -> str:
    return accuracy_table(heading, {"All": scored} | {f"*{k}*": v for k, v in taxa.items()})


def _targets(lineage: Scored, faecium: Scored, genera: dict[str, Scored]) -> Iterator[Target]:
    figures = figures_of(lineage)
    yield from (Target(measure, figures[measure], goal) for measure, goal in _GOALS.items())
    yield Target("bin_f1 for *E. faecium*", figures_of(faecium)["bin_f1"], 0.90)
    alarms = share(figures["false_alarms"] or 0, figures["plasmid_free"] or 0)
    yield Target("Plasmid-free isolates given a plasmid", alarms, 0.05, at_most=True)
    yield Target("Recovered at confidence 0.9 or more", sure_and_recovered(lineage), 0.9)
    for genus, scored in genera.items():
        left_out = figures_of(scored)
        if left_out["class_recall"] is not None:
            yield Target(f"class_f1 with *{genus}* left out", left_out["class_f1"], 0.80)


def _score(study: Study, entry: Entry) -> dict[str, Score]:
    name = entry.isolate
    assembly = read_assembly(study.graph(name))
    truth = load_truth(study.truth(name), assembly)

    def score(folder: Path) -> Score:
        contigs = read_tsv(folder / f"{name}.contigs.tsv")
        plasmids = read_tsv(folder / f"{name}.plasmids.tsv")
        called = (row["contig"] for row in contigs if row["class"] in PLASMID_CLASSES)
        prediction = replace(
            read_bins(folder / f"{name}.bins.tsv", assembly, "weave"),
            called=frozenset(assembly.index[contig] for contig in called),
            confidences={row["plasmid"]: float(row["confidence"]) for row in plasmids},
        )
        return score_prediction(assembly, truth, prediction, EvaluateSettings())

    folders = {scheme: study.work / "crossvalidation" / scheme for scheme in _SCHEMES}
    return {k: score(path) for k, path in folders.items() if (path / f"{name}.bins.tsv").exists()}
