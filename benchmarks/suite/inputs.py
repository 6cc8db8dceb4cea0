"""weave's accuracy by the kind of input."""

import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from plasweave.assembly.model import Assembly
from plasweave.assembly.read import read_assembly
from plasweave.evaluate.charts import chart
from plasweave.evaluate.origins import Truth
from plasweave.evaluate.prediction import prediction_from_binning
from plasweave.evaluate.scoring import score_prediction
from plasweave.evaluate.truth import load_truth
from plasweave.isolate import Isolate
from plasweave.records.binning import Plasmid
from plasweave.records.evaluation import Score
from plasweave.sequence.kmers import sketch
from suite.figures import Scored, accuracy_table, bootstrap, figures_of, interval_mark
from suite.page import Target, picture, table, targets
from suite.study import Entry, Study

GRAPH, WITH_DEPTH, NO_DEPTH = "Unicycler graph", "FASTA with depth", "FASTA without depth"
REAL = "Real Unicycler graph of the simulated genomes"
SPADES, SKESA = "Simulated, SPAdes graph", "Simulated, SKESA FASTA"

_SIMULATED = {
    SPADES: "spades/{}.gfa",
    "Simulated, SPAdes FASTA": "spades/{}.contigs.fasta",
    SKESA: "skesa/{}.fasta",
}
_GOALS = {WITH_DEPTH: 0.90, NO_DEPTH: 0.85, SPADES: 0.92, SKESA: 0.92}
_SHORTEST_IN_FASTA = 100  # as in Unicycler's assembly.fasta
_TWICE_ASSEMBLED = ("unicycler_short_SAMN15148288.gfa.gz", "skesa_SAMN15148288.gfa.gz")
_SAME = 0.9


def input_kinds(study: Study) -> Iterator[str]:
    entries = study.entries("dev")
    simulated = [entry for entry in entries if _simulated(study, entry, SKESA).exists()]
    kinds: dict[str, Scored] = {}
    for score, chosen in ((_score_real, entries), (_score_simulated, simulated)):
        chosen = study.sample(chosen)
        for entry, scores in zip(chosen, study.each(score, chosen), strict=True):
            for kind, found in scores.items():
                kinds[kind] = [*kinds.get(kind, ()), (entry, found)]
    yield accuracy_table("Input", kinds)
    panels = {
        measure: {kind: bootstrap(scored, measure) for kind, scored in kinds.items()}
        for measure in ("bin_f1", "class_f1")
    }
    title = "weave by kind of input, with 95% intervals"
    yield picture(study.docs, "inputs", chart(title, panels, interval_mark, 2), title)
    pair = [study.shared / "formats" / "files" / name for name in _TWICE_ASSEMBLED]
    rows = _pair_plasmids(*map(study.load, pair)) if pair[0].exists() else []
    yield "**One isolate, SAMN15148288, from Unicycler's graph and from SKESA's.**"
    columns = ["Unicycler", "SKESA", "Share in SKESA's", "Share in Unicycler's"]
    yield table(columns, rows)
    same = float(np.mean([min(row[2:]) >= _SAME for row in rows])) if rows else None
    yield targets(
        *(
            Target(f"bin_f1: {kind}", figures_of(kinds.get(kind, []))["bin_f1"], goal)
            for kind, goal in _GOALS.items()
        ),
        Target("Simulated genomes", len(kinds.get(SKESA, [])), 6),
        Target(f"SAMN15148288: rows that share {_SAME:.0%} both ways", same, 1),
    )


def weave_score(isolate: Isolate, truth: Truth) -> Score:
    prediction = prediction_from_binning(isolate.binning())
    return score_prediction(isolate.assembly(), truth, prediction, isolate.settings)


def _score_real(study: Study, entry: Entry) -> dict[str, Score]:
    isolate = study.load(study.graph(entry.isolate))
    graph = isolate.assembly()
    truth = load_truth(study.truth(entry.isolate), graph)
    kept = np.flatnonzero(graph.lengths >= _SHORTEST_IN_FASTA).tolist()
    of_kept = replace(
        truth,
        labels=tuple(truth.labels[contig] for contig in kept),
        replicons=tuple(truth.replicons[contig] for contig in kept),
    )
    scores = {GRAPH: weave_score(isolate, truth)}
    with tempfile.TemporaryDirectory() as folder:
        for kind in (WITH_DEPTH, NO_DEPTH):
            path = Path(folder) / "isolate.fasta"
            path.write_text("".join(_record(graph, c, kind == WITH_DEPTH) for c in kept))
            scores[kind] = weave_score(study.load(path), of_kept)
    return scores


def _record(graph: Assembly, contig: int, described: bool) -> str:
    """With Unicycler's header, or with the bare id that archives keep."""
    header = graph.names[contig]
    if described:
        header += f" length={graph.lengths[contig]} depth={graph.depth[contig]:.2f}x"
        header += " circular=true" if graph.lone_circles[contig] else ""
    return f">{header}\n{graph.sequences[contig].decode()}\n"


def _simulated(study: Study, entry: Entry, kind: str) -> Path:
    return study.work / "sim" / _SIMULATED[kind].format(entry.isolate)


def _score_simulated(study: Study, entry: Entry) -> dict[str, Score]:
    paths = {REAL: study.graph(entry.isolate)}
    paths |= {kind: _simulated(study, entry, kind) for kind in _SIMULATED}
    closed = study.closed(entry.isolate)
    return {
        kind: weave_score(study.load(path), load_truth(closed, read_assembly(path)))
        for kind, path in paths.items()
    }


def _pair_plasmids(first: Isolate, second: Isolate) -> list[list]:
    """Each plasmid of the first with its closest of the second, then the second's leftovers."""
    ours, theirs = (
        {_describe(plasmid): _kmers(isolate, plasmid) for plasmid in isolate.binning().plasmids}
        for isolate in (first, second)
    )
    rows: list[list] = []
    for name, kmers in ours.items():
        counts = {other: len(kmers & found) for other, found in theirs.items() if kmers & found}
        best = max(counts, key=counts.__getitem__, default=None)
        shares = (
            [counts[best] / len(kmers), counts[best] / len(theirs[best])] if best else [0.0] * 2
        )
        rows.append([name, best, *shares])
    matched = {row[1] for row in rows}
    return rows + [[None, name, 0.0, 0.0] for name in theirs if name not in matched]


def _describe(plasmid: Plasmid) -> str:
    return f"{plasmid.name}, {plasmid.length:,} bp{', circular' if plasmid.circular else ''}"


def _kmers(isolate: Isolate, plasmid: Plasmid) -> set[int]:
    sequences = isolate.assembly().sequences
    return set(sketch([sequences[contig] for contig in plasmid.contigs], 4).kmers.tolist())
