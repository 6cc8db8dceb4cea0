"""A file of plain named arrays with a format version and a checksum, mapped from disk.

Layout: one line of JSON that lists the arrays, their bytes, then the SHA-256 of all that.
"""

import hashlib
import json
import math
import mmap
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from plasweave.errors import bad_file

_ALIGNMENT = 64
_DIGEST_SIZE = hashlib.sha256().digest_size


@dataclass(frozen=True, eq=False)
class ArrayFile:
    version: int
    notes: dict[str, Any]
    arrays: dict[str, NDArray[Any]]
    checksum: str


def write_arrays(
    path: Path,
    kind: str,
    version: int,
    notes: Mapping[str, Any],
    arrays: Mapping[str, NDArray[Any]],
) -> None:
    """Replaces `path` only once the new file is whole."""
    listing = {name: [array.dtype.str, array.shape] for name, array in arrays.items()}
    header = json.dumps({"plasweave": kind, "version": version, "notes": notes, "arrays": listing})
    parts = [f"{header}\n".encode(), *(array.tobytes() for array in arrays.values())]
    body = b"".join(part + bytes(-len(part) % _ALIGNMENT) for part in parts)
    partial = path.with_name(f".{path.name}.partial")
    try:
        partial.write_bytes(body + hashlib.sha256(body).digest())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def is_of_kind(path: Path, kind: str) -> bool:
    opening = json.dumps({"plasweave": kind})[:-1].encode()
    with path.open("rb") as handle:
        return handle.read(len(opening)) == opening


def read_arrays(path: Path, kind: str, newest_version: int) -> ArrayFile:
    if not path.is_file():
        raise bad_file(path, f"there is no such {kind} file")
    if not is_of_kind(path, kind):
        raise bad_file(path, f"this is not a plasweave {kind}, or it is damaged")
    with path.open("rb") as handle:
        data = mmap.mmap(handle.fileno(), 0, access=mmap.ACCESS_READ)
    digest = hashlib.sha256(memoryview(data)[:-_DIGEST_SIZE])
    if digest.digest() != data[-_DIGEST_SIZE:]:
        raise bad_file(path, f"this {kind} is damaged: its checksum does not match")
    header = json.loads(data.readline())
    if header["version"] > newest_version:
        raise bad_file(
            path,
            f"this {kind} has format {header['version']}, newer than the {newest_version} that "
            "this plasweave reads; upgrade plasweave",
        )
    arrays, offset = {}, data.tell()
    for name, (dtype, shape) in header["arrays"].items():
        offset += -offset % _ALIGNMENT
        arrays[name] = np.frombuffer(data, dtype, math.prod(shape), offset).reshape(shape)
        offset += arrays[name].nbytes
    return ArrayFile(header["version"], header["notes"], arrays, digest.hexdigest())
