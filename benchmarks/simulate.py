"""Simulate short reads from closed genomes with ART, and assemble them with SPAdes and SKESA.

    python benchmarks/simulate.py example examples/HS11286.gfa.gz
    python benchmarks/simulate.py dev DATA OUT
    python benchmarks/simulate.py strains FIRST.fasta 21 SECOND.fasta 21 OUT.gfa
    python benchmarks/simulate.py collection DATA/closed/*.fasta > OUT.fasta

Needs Debian's art-nextgen-simulation-tools, spades, skesa and, for the example, kleborate-examples.
Assembling takes about three CPU minutes a megabase, and so five hours for `dev`.
"""

import csv
import gzip
import lzma
import shutil
import subprocess
import sys
import tempfile
import zlib
from collections import defaultdict
from pathlib import Path

import numpy as np
import typer

from plasweave.assembly.fasta import Record, read_fasta
from plasweave.assembly.read import read_assembly
from plasweave.evaluate.closed import read_closed_genome
from plasweave.sequence.kmers import sketch

COVERAGE = 30
FRAGMENT = 400
HS11286 = Path("/usr/share/doc/kleborate/examples/data/Klebs_HS11286.fna.xz")
# Chosen, not measured: few copies of the large plasmids and many of the small, as is usual.
HS11286_COPIES = [1, 1.2, 1.8, 2.6, 9, 14, 22]

app = typer.Typer(add_completion=False)


@app.command()
def example(output: Path) -> None:
    """The bundled example: SPAdes's graph of K. pneumoniae HS11286."""
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        genome = work / "genome.fasta"
        genome.write_bytes(lzma.decompress(HS11286.read_bytes()))
        graph = spades(simulate_reads(read_fasta(genome), HS11286_COPIES, work), "33,77", work)
        output.write_bytes(gzip.compress(graph.read_bytes(), mtime=0))


@app.command()
def dev(data: Path, output: Path) -> None:
    """OUT/spades/ID.gfa, with its contigs and their paths, and OUT/skesa/ID.fasta."""
    for assembler in ("spades", "skesa"):
        (output / assembler).mkdir(parents=True, exist_ok=True)
    for isolate in choose_isolates(data):
        if (output / "skesa" / f"{isolate}.fasta").exists():
            continue
        replicons = read_fasta(data / "closed" / f"{isolate}.fasta")
        copies = real_copy_numbers(replicons, data / "graphs" / f"{isolate}.gfa")
        print(isolate, "copy numbers", *np.round(copies, 2), flush=True)
        with tempfile.TemporaryDirectory() as folder:
            reads = simulate_reads(replicons, copies, Path(folder))
            graph = spades(reads, "77", Path(folder))  # each further k costs as much again
            for name in ("contigs.fasta", "contigs.paths"):
                shutil.copy(graph.with_name(name), output / "spades" / f"{isolate}.{name}")
            shutil.copy(graph, output / "spades" / f"{isolate}.gfa")
            shutil.copy(skesa(reads, Path(folder)), output / "skesa" / f"{isolate}.fasta")


@app.command()
def strains(first: Path, first_fold: float, second: Path, second_fold: float, output: Path) -> None:
    """SPAdes's graph and contigs of a culture of two closed genomes, each at its own coverage."""
    replicons, copies = [], []
    for genome, fold in ((first, first_fold), (second, second_fold)):
        for replicon in read_fasta(genome):
            length = len(replicon.sequence)
            replicons.append(replicon)
            copies.append(fold / COVERAGE * (1 if length > 1e6 else 1.5 if length > 2e4 else 8))
    with tempfile.TemporaryDirectory() as folder:
        graph = spades(simulate_reads(replicons, copies, Path(folder)), "77", Path(folder))
        shutil.copy(graph, output)
        shutil.copy(graph.with_name("contigs.fasta"), output.with_suffix(".contigs.fasta"))


@app.command()
def collection(genomes: list[Path], count: int = 72_000) -> None:
    """Prints variants of the genomes' plasmids, to stand for a public collection of that size.

    Each has up to 3% of its bases redrawn, loses up to a fifth, and gains up to as much again of
    random DNA.
    """
    replicons = (replicon for genome in genomes for replicon in read_closed_genome(genome))
    seeds = [np.frombuffer(one.sequence, np.uint8) for one in replicons if one.kind == "plasmid"]
    random, letters = np.random.default_rng(0), np.frombuffer(b"ACGT", np.uint8)
    for number in range(count):
        seed = seeds[random.integers(len(seeds))]
        bases = np.roll(seed, random.integers(len(seed)))[int(random.uniform(0, 0.2) * len(seed)) :]
        changed = random.integers(len(bases), size=int(0.03 * random.random() ** 3 * len(bases)))
        bases[changed] = random.choice(letters, len(changed))
        cargo = random.choice(letters, int(random.random() ** 2 * len(bases)))
        sys.stdout.buffer.write(b">v%d plasmid\n%b%b\n" % (number, bases.data, cargo.data))


def choose_isolates(data: Path) -> list[str]:
    """Of each dev lineage, the first isolate by id that is closed and has plasmids."""
    chosen: dict[str, str] = {}
    with (data / "isolates.tsv").open() as file:
        rows = sorted(csv.DictReader(file, delimiter="\t"), key=lambda row: row["isolate"])
    for row in rows:
        if (
            (row["split"], row["truth"]) == ("dev", "replicons")
            and int(row["plasmids"]) > 0
            and (data / "closed" / f"{row['isolate']}.fasta").exists()
        ):
            chosen.setdefault(row["lineage"], row["isolate"])
    return list(chosen.values())


def real_copy_numbers(replicons: list[Record], graph: Path) -> list[float]:
    """The real assembly's median depth over each replicon's own k-mers, against the longest's.

    A replicon that the real assembly lacks gets one copy.
    """
    assembly = read_assembly(graph)
    real = sketch(assembly.sequences, 4)
    depth_of = dict(zip(real.kmers.tolist(), assembly.depth[real.owners].tolist(), strict=True))
    closed = sketch([replicon.sequence for replicon in replicons], 4)
    kmers, first, counts = np.unique(closed.kmers, return_index=True, return_counts=True)
    depths = defaultdict(list)
    for kmer, owner in zip(kmers[counts == 1], closed.owners[first[counts == 1]], strict=True):
        if kmer in depth_of:
            depths[owner].append(depth_of[kmer])
    chromosome = np.median(max(depths.values(), key=len))
    return [
        float(np.median(depths[at]) / chromosome) if depths[at] else 1.0
        for at in range(len(replicons))
    ]


def simulate_reads(replicons: list[Record], copies: list[float], work: Path) -> list[Path]:
    """Pairs of 150 bases from circular molecules, seeded by each molecule's sequence."""
    reads = [work / "reads_1.fq", work / "reads_2.fq"]
    for at, (replicon, copy_number) in enumerate(zip(replicons, copies, strict=True)):
        # One fragment's worth is repeated, so that reads span the origin as often as elsewhere.
        unrolled = replicon.sequence + replicon.sequence[:FRAGMENT]
        (work / "molecule.fasta").write_bytes(b">m%d\n%s\n" % (at, unrolled))
        fold = COVERAGE * copy_number * len(replicon.sequence) / len(unrolled)
        seed = zlib.crc32(replicon.sequence) >> 1
        run(
            f"art_illumina -ss HS25 -p -l 150 -m {FRAGMENT} -s 50 -f {fold:.3f} -rs {seed} -na "
            "-i molecule.fasta -o part",
            work,
        )
        for mate, path in enumerate(reads, 1):
            with path.open("ab") as joined, (work / f"part{mate}.fq").open("rb") as part:
                shutil.copyfileobj(part, joined)
    return reads


def spades(reads: list[Path], kmers: str, work: Path) -> Path:
    files = f"-1 {reads[0].name} -2 {reads[1].name}"
    run(f"spades.py --only-assembler -k {kmers} -t 1 -m 8 {files} -o spades", work)
    return work / "spades" / "assembly_graph_with_scaffolds.gfa"


def skesa(reads: list[Path], work: Path) -> Path:
    """Contigs only: Debian does not ship gfa_connector, which makes SKESA's graph."""
    files = f"--reads {reads[0].name},{reads[1].name}"
    run(f"skesa --cores 1 --memory 6 --steps 2 {files} --contigs_out skesa.fasta", work)
    return work / "skesa.fasta"


def run(command: str, folder: Path) -> None:
    done = subprocess.run(command.split(), cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{command} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")


if __name__ == "__main__":
    app()
