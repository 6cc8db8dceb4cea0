"""Our genes against Prodigal's, in the first `dev` isolate of each species.

    pip install pyrodigal
    python benchmarks/genes.py DATA

A reading frame is one of Prodigal's genes if it is in that gene's phase and holds its middle.
"""

from pathlib import Path

import numpy as np
import pyrodigal
import typer
from gplascc import read_tsv

from plasweave.assembly.read import read_assembly
from plasweave.features.genes import find_genes
from plasweave.sequence.translate import ReadingFrames

LEAST_CONTIG = 2_000


def prodigals_frames(contigs: list[bytes], frames: ReadingFrames) -> np.ndarray:
    finder = pyrodigal.GeneFinder()
    finder.train(*contigs)
    called = np.zeros(len(frames.sizes), dtype=bool)
    for number, contig in enumerate(contigs):
        own = np.flatnonzero(frames.owners == number)
        starts, sizes, reverse = frames.starts[own], frames.sizes[own], frames.reverse[own]
        for gene in finder.find_genes(contig):
            middle = (gene.begin + gene.end) // 2
            in_phase = (reverse == (gene.strand < 0)) & (starts % 3 == (gene.begin - 1) % 3)
            called[own] |= in_phase & (starts <= middle) & (middle < starts + 3 * sizes)
    return called


def main(data: Path) -> None:
    rows = [row for row in read_tsv(data / "isolates.tsv") if row["split"] == "dev"]
    print("species", "Prodigal's that are ours", "ours that are Prodigal's", sep="\t")
    for species, isolate in sorted({row["species"]: row["isolate"] for row in rows[::-1]}.items()):
        sequences = read_assembly(data / "graphs" / f"{isolate}.gfa").sequences
        contigs = [bases for bases in sequences if len(bases) >= LEAST_CONTIG]
        frames, genes = find_genes(contigs)
        called = prodigals_frames(contigs, frames)
        agreed = called[genes].sum()
        print(species, f"{agreed / called.sum():.1%}", f"{agreed / len(genes):.1%}", sep="\t")


if __name__ == "__main__":
    typer.run(main)
