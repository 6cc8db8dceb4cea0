"""What closed genomes, or their plasmids alone, add to a model that lacks their genus."""

import tempfile
from collections.abc import Iterator
from itertools import compress
from pathlib import Path

import plasweave
from plasweave.assembly.read import read_assembly
from plasweave.evaluate.closed import read_closed_genome
from plasweave.evaluate.origins import CHROMOSOME
from plasweave.evaluate.truth import load_truth
from plasweave.records.evaluation import Score
from plasweave.train.settings import TrainSettings
from plasweave.train.stage import train
from suite.figures import Scored, accuracy_table
from suite.inputs import weave_score
from suite.page import Unavailable
from suite.study import Entry, Study

NOTHING, PLASMIDS, FEW, GENOMES = "nothing", "the plasmids", "three genomes", "the genomes"
_FEW_GENOMES = 3

Trial = tuple[str, list[Entry], list[Entry]]
"""What is added, the isolates that it comes from, and those that are scored."""


def widened_genera(study: Study) -> Iterator[str]:
    known = [entry for entry in study.entries("train") if entry.truth == "replicons"]
    trials = [
        (added, given, study.sample(scored))
        for genus in sorted({entry.genus for entry in known})
        for given, scored in _halves([entry for entry in known if entry.genus == genus])
        for added in (NOTHING, PLASMIDS, FEW, GENOMES)
    ]
    rows: dict[str, Scored] = {}
    for (added, given, _), scored in zip(trials, study.each(_run, trials), strict=True):
        name = f"*{given[0].genus}*: {added}"
        rows[name] = [*rows.get(name, ()), *scored]
    yield accuracy_table("Genus: added", rows)


def _halves(entries: list[Entry]) -> list[tuple[list[Entry], list[Entry]]]:
    lineages = list(dict.fromkeys(entry.lineage for entry in entries))
    first, second = ([e for e in entries if e.lineage in lineages[at::2]] for at in (0, 1))
    return [(first, second), (second, first)] if second else []


def _run(study: Study, trial: Trial) -> Scored:
    added, given, scored = trial
    model = study.work / "crossvalidation" / f"genus-{given[0].genus}.model"
    if not model.exists():
        raise Unavailable("benchmarks/crossvalidate.py has not been run")
    with tempfile.TemporaryDirectory() as folder:
        if added != NOTHING:
            references = _write_references(study, added, given, Path(folder))
            settings = TrainSettings(references=references, model=model)
            train(None, model := Path(folder) / "wide.model", settings)
        return [(entry, _score(study, entry.isolate, model)) for entry in scored]


def _score(study: Study, name: str, model: Path) -> Score:
    isolate = plasweave.load(study.graph(name), model=model)
    return weave_score(isolate, load_truth(study.truth(name), isolate.assembly()))


def _write_references(study: Study, added: str, given: list[Entry], folder: Path) -> list[Path]:
    if added == FEW:
        given = list({entry.lineage: entry for entry in given}.values())[:_FEW_GENOMES]
    files: dict[Path, bytes] = {}
    for entry in given:
        path = folder / f"{'collection' if added == PLASMIDS else entry.isolate}.fasta"
        for number, (kind, bases) in enumerate(_molecules(study, entry.isolate)):
            if added != PLASMIDS or kind == "plasmid":
                record = f">{entry.isolate}.{number} {kind}\n".encode() + bases + b"\n"
                files[path] = files.get(path, b"") + record
    for path, text in files.items():
        path.write_bytes(text)
    return list(files)


def _molecules(study: Study, isolate: str) -> list[tuple[str, bytes]]:
    if study.closed(isolate).exists():
        replicons = read_closed_genome(study.closed(isolate))
        return [(r.kind, r.sequence) for r in replicons if r.kind in ("chromosome", "plasmid")]
    assembly = read_assembly(study.graph(isolate))
    held = load_truth(study.truth(isolate), assembly).replicons
    return [
        (
            "chromosome" if name == CHROMOSOME else "plasmid",
            b"N".join(compress(assembly.sequences, (name in names for names in held))),
        )
        for name in sorted(frozenset().union(*held))
    ]
