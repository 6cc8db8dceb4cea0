"""Trains without some of the `train` isolates, and runs that model on them.

Five folds by lineage, then each genus that has plasmids in turn. The whole of training is repeated
each time, and a genus's model is also run with no replicons among its markers.
`run.py --section crossvalidation` scores what this leaves in WORK/crossvalidation.
"""

import multiprocessing
import shutil
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from gplascc import read_tsv
from suite.study import trusted_truth

import plasweave
from plasweave.features.words import GENE_HITS
from plasweave.model.file import load_model, save_model
from plasweave.model.markers import MARKER_BITS, MarkerWords
from plasweave.tables import format_table
from plasweave.train.families import bundled_replicons, replication_families
from plasweave.train.sources import vocabulary
from plasweave.train.specimens import Specimen, fit_model, look_up_specimens, read_specimens

FOLDS = 5

# Set before the workers fork, so that they share it.
_specimens: dict[str, Specimen] = {}


def main(
    data: Path,
    work: Path,
    jobs: Annotated[int, typer.Option(help="Models to train at once, at 3 GB each.")] = 1,
    sheet_only: Annotated[bool, typer.Option(help="Only write WORK/train.tsv.")] = False,
) -> None:
    isolates = [row for row in read_tsv(data / "isolates.tsv") if row["split"] == "train"]
    sheet = _write_sheet(data.resolve(), isolates, work.resolve())
    if sheet_only:
        return
    _specimens.update(read_specimens(sheet))
    folder = work / "crossvalidation"
    shutil.rmtree(folder, ignore_errors=True)
    rounds = [
        (data, folder, scheme, name, left_out)
        for scheme, parts in (("lineage", _lineage_folds(isolates)), ("genus", _genera(isolates)))
        for name, left_out in parts.items()
    ]
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("fork")) as pool:
        for finished in [pool.submit(_run_round, *arguments) for arguments in rounds]:
            finished.result()


def _write_sheet(data: Path, isolates: list[dict[str, str]], work: Path) -> Path:
    rows = (
        (name, data / "graphs" / f"{name}.gfa", trusted_truth(data, work, name), row["lineage"])
        for row in isolates
        for name in [row["isolate"]]
    )
    path = work / "train.tsv"
    path.write_text(format_table(("sample", "assembly", "reference", "lineage"), rows))
    return path


def _lineage_folds(isolates: list[dict[str, str]]) -> dict[str, list[str]]:
    """Lineages are dealt out species by species."""
    lineages = dict.fromkeys(row["lineage"] for row in sorted(isolates, key=lambda r: r["species"]))
    fold_of = {lineage: turn % FOLDS for turn, lineage in enumerate(lineages)}
    return {
        str(fold): [row["isolate"] for row in isolates if fold_of[row["lineage"]] == fold]
        for fold in range(FOLDS)
    }


def _genera(isolates: list[dict[str, str]]) -> dict[str, list[str]]:
    genera: dict[str, list[str]] = {}
    for row in isolates:
        genera.setdefault(row["species"].split()[0], []).append(row["isolate"])
    return {
        genus: names
        for genus, names in genera.items()
        if any(_specimens[name].source.plasmids for name in names)
    }


def _run_round(data: Path, folder: Path, scheme: str, name: str, left_out: list[str]) -> None:
    model = folder / f"{scheme}-{name}.model"
    folder.mkdir(exist_ok=True)
    kept = [specimen for isolate, specimen in _specimens.items() if isolate not in left_out]
    save_model(fit_model(*look_up_specimens(kept), threads=1), model)
    _predict(data, model, left_out, folder / scheme)
    if scheme == "genus":
        _predict(data, _without_replicons(model, left_out), left_out, folder / "no-replicons")
    print(scheme, name, "done", flush=True)


def _without_replicons(path: Path, genus: list[str]) -> Path:
    """The bundled replicons cover most of these genera, but few of the others that users have.

    No replicon is matched by its words, and the profiles are made without those of the genus.
    """
    own = [plasmid.protein for name in genus for plasmid in _specimens[name].source.plasmids]
    words = set(np.concatenate(own).tolist())
    foreign = [
        replicon
        for replicon in bundled_replicons()
        if len(words.intersection(vocabulary([replicon]).protein.tolist())) < GENE_HITS
    ]
    model = load_model(path)
    dna, protein = model.references.markers.replicon_dna, model.references.markers.protein
    markers = MarkerWords(
        replace(dna, values=dna.values * 0),
        replace(protein, values=protein.values & (255 - MARKER_BITS["replicon"])),
    )
    path = path.with_stem(f"{path.stem}-no-replicons")
    mobility = [family for family in model.references.families if family.role != "replication"]
    families = (*replication_families(foreign), *mobility)
    references = replace(model.references, markers=markers, families=families)
    save_model(replace(model, references=references), path)
    return path


def _predict(data: Path, model: Path, left_out: list[str], tables: Path) -> None:
    tables.mkdir(exist_ok=True)
    results = model.with_suffix("")
    graphs = [data / "graphs" / f"{isolate}.gfa" for isolate in left_out]
    plasweave.run(graphs, results, model=model, threads=1)
    for table in results.glob("samples/*/*.tsv"):
        table.rename(tables / table.name)
    shutil.rmtree(results)


if __name__ == "__main__":
    typer.run(main)
