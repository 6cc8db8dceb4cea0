"""The isolates, the folders and the options that all sections share."""

from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from gplascc import read_tsv

import plasweave
from plasweave.isolate import Isolate
from plasweave.tables import format_table

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Entry:
    """A row of isolates.tsv."""

    isolate: str
    split: str
    lineage: str
    species: str
    source: str
    truth: str

    @property
    def genus(self) -> str:
        return self.species.split()[0]


@dataclass(frozen=True)
class Study:
    data: Path
    work: Path
    shared: Path
    docs: Path
    gplascc: Path | None
    model: Path | None
    methods: tuple[str, ...]
    limit: int | None
    jobs: int

    def entries(self, split: str) -> list[Entry]:
        rows = (row for row in read_tsv(self.data / "isolates.tsv") if row["split"] == split)
        return [Entry(*(row[column] for column in Entry.__annotations__)) for row in rows]

    def sample(self, items: list[Item]) -> list[Item]:
        """All of them, or in a trial an evenly spread few."""
        count = min(self.limit or len(items), len(items))
        return [items[number * len(items) // count] for number in range(count)]

    def usual_isolates(self) -> list[str]:
        """Isolates of about 5 Mb with closed genomes, one a lineage."""
        usual = (entry for entry in self.entries("dev") if entry.source == "plaseval")
        return sorted({entry.lineage: entry.isolate for entry in usual}.values())

    def graph(self, isolate: str) -> Path:
        return self.data / "graphs" / f"{isolate}.gfa"

    def truth(self, isolate: str) -> Path:
        return trusted_truth(self.data, self.work, isolate)

    def closed(self, isolate: str) -> Path:
        return self.data / "closed" / f"{isolate}.fasta"

    def load(self, assembly: Path, **options: Any) -> Isolate:
        return plasweave.load(assembly, model=self.model, **options)

    def each(
        self, function: Callable[["Study", Item], Result], items: Iterable[Item]
    ) -> list[Result]:
        with ProcessPoolExecutor(self.jobs) as pool:
            return list(pool.map(partial(function, self), items))


def trusted_truth(data: Path, work: Path, isolate: str) -> Path:
    """Without the replicons where isolates.tsv says that only the classes can be trusted."""
    path = data / "truth" / f"{isolate}.tsv"
    listed = {row["isolate"]: row["truth"] for row in read_tsv(data / "isolates.tsv")}
    if listed[isolate] == "replicons":
        return path
    columns, classes = ("contig", "length", "label"), work / "classes" / path.name
    rows = ([*(row[column] for column in columns), ""] for row in read_tsv(path))
    classes.parent.mkdir(exist_ok=True)
    classes.write_text(format_table((*columns, "replicons"), rows))
    return classes
