"""The model and its file."""

import zlib
from dataclasses import dataclass, fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from plasweave.model.forest import Forest
from plasweave.model.references import References
from plasweave.records.arrayfile import ArrayFile, is_of_kind, read_arrays, write_arrays
from plasweave.records.families import Family

FORMAT_VERSION = 1
"""Covers the words, their codes and the meaning of every named input of the trees."""
SHIPPED_MODEL = Path(__file__).with_name("plasweave.model")

_KIND = "model"


@dataclass(frozen=True, eq=False)
class Model:
    references: References
    forests: dict[str, Forest]
    checksum: str = ""


def save_model(model: Model, path: Path) -> None:
    arrays = _flatten(model.references, "references")
    for name, forest in model.forests.items():
        arrays |= _flatten(forest, name)
    inputs = {name: arrays.pop(f"{name}.inputs") for name in model.forests}
    families = arrays.pop("references.families")
    for at, family in enumerate(families):
        arrays[f"family.{at}"] = np.frombuffer(zlib.compress(family.model), np.uint8)
    notes = {"inputs": inputs, "families": [(one.role, one.name) for one in families]}
    write_arrays(path, _KIND, FORMAT_VERSION, notes, arrays)


def is_model(path: Path) -> bool:
    return is_of_kind(path, _KIND)


@cache
def load_model(path: Path | None = None) -> Model:
    """The model at `path`, or the shipped one."""
    stored = read_arrays(path or SHIPPED_MODEL, _KIND, FORMAT_VERSION)
    forests = {
        name: _assemble(Forest, name, stored, inputs=tuple(inputs))
        for name, inputs in stored.notes["inputs"].items()
    }
    families = tuple(
        Family(role, name, zlib.decompress(stored.arrays[f"family.{at}"].data))
        for at, (role, name) in enumerate(stored.notes.get("families", []))
    )
    references = _assemble(References, "references", stored, families=families)
    return Model(references, forests, stored.checksum)


def _flatten(record: Any, name: str) -> dict[str, Any]:
    if not is_dataclass(record):
        return {name: record}
    parts = (_flatten(getattr(record, part.name), f"{name}.{part.name}") for part in fields(record))
    return {key: value for part in parts for key, value in part.items()}


def _assemble(kind: Any, name: str, stored: ArrayFile, **given: Any) -> Any:
    if not is_dataclass(kind):
        return stored.arrays[name]
    parts = {
        part.name: _assemble(part.type, f"{name}.{part.name}", stored)
        for part in fields(kind)
        if part.name not in given
    }
    return kind(**parts, **given)  # type: ignore[operator]
