"""How often single isolates, and mixtures of them, are flagged.

    python benchmarks/screen.py DATA [train|dev]

A mixture is the union of graphs of different species, so it lacks the tangles that shared sequence
would make in a real one.
"""

import csv
from collections import Counter
from pathlib import Path

import numpy as np
import typer

from plasweave.assembly.model import Assembly
from plasweave.assembly.read import read_assembly
from plasweave.features.composition import gc_content
from plasweave.features.depth import relative_depth
from plasweave.features.screen import flag_sample

TRIALS = 200
MIXTURES = {
    "two species, equal depth": (1, 1),
    "two species, 2 to 1": (1, 0.5),
    "two species, 5 to 1": (1, 0.2),
    "two species, no depth": (np.nan, np.nan),
    "five species, depths halving": (1, 0.5, 0.25, 0.12, 0.06),
}


def flag(parts: list[tuple[Assembly, np.ndarray]], depths: tuple[float, ...]) -> str:
    firsts = np.cumsum([0, *(2 * len(part) for part, _ in parts[:-1])])
    links = [
        part.links + np.array([at, at, 0]) for (part, _), at in zip(parts, firsts, strict=True)
    ]
    assembly = Assembly(
        names=tuple(name for part, _ in parts for name in part.names),
        sequences=tuple(sequence for part, _ in parts for sequence in part.sequences),
        depth=np.concatenate([p.depth * d for (p, _), d in zip(parts, depths, strict=True)]),
        links=np.concatenate(links),
    )
    depth = relative_depth(assembly.depth, assembly.net_lengths)
    return (
        "; ".join(flag_sample(assembly, depth, np.concatenate([gc for _, gc in parts]))) or "none"
    )


def main(data: Path, split: str = typer.Argument("dev")) -> None:
    by_species: dict[str, list[tuple[Assembly, np.ndarray]]] = {}
    singles = Counter()
    with (data / "isolates.tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["split"] == split:
                assembly = read_assembly(data / "graphs" / f"{row['isolate']}.gfa")
                part = (assembly, gc_content(assembly.sequences))
                by_species.setdefault(row["species"], []).append(part)
                singles[found := flag([part], (1,))] += 1
                if found != "none":
                    print(row["isolate"], found)
    print("single isolates", dict(singles), sep="\t")
    random, groups = np.random.default_rng(0), list(by_species.values())
    for name, depths in MIXTURES.items():
        found = Counter()
        for _ in range(TRIALS):
            species = [groups[at] for at in random.choice(len(groups), len(depths), replace=False)]
            found[flag([group[random.integers(len(group))] for group in species], depths)] += 1
        print(name, dict(found), sep="\t")


if __name__ == "__main__":
    typer.run(main)
