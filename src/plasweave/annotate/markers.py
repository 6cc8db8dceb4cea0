"""The markers that are searched for, and the bundle file that holds them with their index."""

from dataclasses import astuple, dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from plasweave.records.annotation import GeneHit, GeneKind, Span
from plasweave.records.arrayfile import read_arrays, write_arrays
from plasweave.records.families import Family
from plasweave.sequence.seeds import SeedIndex

SHIPPED = Path(__file__).parent / "data" / "markers.bundle"
_KIND, _VERSION = "marker bundle", 1
_INDEX_ARRAYS = ("starts", "planes", "keys", "offsets", "positions")


@dataclass(frozen=True, order=True, slots=True)
class Gene:
    kind: GeneKind
    name: str
    accession: str
    drug_class: str

    def hit(self, identity: float, coverage: float, spans: tuple[Span, ...]) -> GeneHit:
        """Not yet placed."""
        known = (self.name, self.kind, self.accession, self.drug_class)
        return GeneHit(*known, identity, coverage, spans, placements={})


@dataclass(frozen=True, eq=False)
class Markers:
    genes: tuple[Gene, ...]
    sequences: tuple[bytes, ...]
    index: SeedIndex
    profiles: tuple[Family, ...]
    sources: dict[GeneKind, str]
    """The databases and versions that each kind of marker came from."""


def write_bundle(path: Path, markers: Markers, date: str) -> None:
    notes = {
        "date": date,
        "sources": markers.sources,
        "genes": [astuple(gene) for gene in markers.genes],
        "profiles": [(profile.role, profile.name) for profile in markers.profiles],
    }
    texts = [*markers.sequences, *(profile.model for profile in markers.profiles)]
    arrays = {
        "text": np.frombuffer(b"".join(texts), dtype=np.uint8),
        "bounds": np.cumsum([0, *map(len, texts)]),
        **{name: getattr(markers.index, name) for name in _INDEX_ARRAYS},
    }
    write_arrays(path, _KIND, _VERSION, notes, arrays)


@cache
def read_bundle(path: Path) -> Markers:
    stored = read_arrays(path, _KIND, _VERSION)
    notes, arrays = stored.notes, stored.arrays
    text, count = arrays["text"].data, len(notes["genes"])
    texts = [bytes(text[start:end]) for start, end in pairwise(arrays["bounds"].tolist())]
    return Markers(
        genes=tuple(Gene(*fields) for fields in notes["genes"]),
        sequences=tuple(texts[:count]),
        index=SeedIndex(**{name: arrays[name] for name in _INDEX_ARRAYS}),
        profiles=tuple(
            Family(role, name, model)
            for (role, name), model in zip(notes["profiles"], texts[count:], strict=True)
        ),
        sources={
            kind: f"{source} (bundled {notes['date']})" for kind, source in notes["sources"].items()
        },
    )
