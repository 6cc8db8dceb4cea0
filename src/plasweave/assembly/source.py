"""An input file's bytes, within the limits, and the refusal of files that are no assembly."""

import codecs
import gzip
import re
import zlib
from pathlib import Path

from plasweave.errors import PlasweaveError, bad_file

MAX_BASES = 100_000_000
MAX_CONTIGS = 200_000
MAX_LINKS = 300_000
MAX_BYTES = 130_000_000
MAX_LINES = 4_000_000

READS = "holds sequencing reads, not an assembly; assemble them first, with Unicycler or SPAdes"

_HEAD_BYTES = 1 << 16
_OTHER_FORMATS = {
    rb"@|BAM\x01|CRAM": READS,
    rb"BZh|\xfd7zXZ|\x28\xb5\x2f\xfd|PK\x03\x04|\x1f\x8b": "packed with something other than one "
    "gzip; unpack it first",
    rb"\xff\xfe|\xfe\xff": "UTF-16 text; save it as UTF-8",
    rb"LOCUS |ID   |##gff": "an annotation file; give the assembly as GFA, FASTG or FASTA",
    rb"digraph ": "a DOT graph; have ABySS write GFA (graph=gfa), or give its FASTA",
    rb"\d+\t\d+\t\d+(\t\d+)?\s+NODE\t": "a Velvet LastGraph; save it as GFA from Bandage, or give "
    "contigs.fa",
    rb"(?s:.*\x00)": "a binary file, not GFA, FASTG or FASTA",
}


def read_source(path: Path) -> bytes:
    """The text of a plain or gzipped file. Its start is judged before the rest is unpacked."""
    read_head(path)
    text = _unpacked(path, MAX_BYTES + 1)
    if len(text) > MAX_BYTES:
        raise over_limit(path, MAX_BYTES, "bytes, unpacked")
    if text.count(b"\n") > MAX_LINES:
        raise over_limit(path, MAX_LINES, "lines")
    text = text.removeprefix(codecs.BOM_UTF8)
    if not text or text.isspace():
        raise bad_file(path, "the file is empty")
    if (at := text.find(b"\0")) >= 0:
        raise bad_file(path, "binary data in the text; the file is damaged", line_at(text, at))
    if b"\r" in text and (stray := re.search(rb"\r[^\r\n]", text)):
        cause = "a carriage return within a line; save with Unix or Windows line ends"
        raise bad_file(path, cause, line_at(text, stray.start()))
    return text


def read_head(path: Path) -> bytes:
    """The start of the text, unless it shows a format that is not read."""
    require_file(path)
    head = _unpacked(path, _HEAD_BYTES).removeprefix(codecs.BOM_UTF8)
    for pattern, cause in _OTHER_FORMATS.items():
        if re.match(pattern, head.lstrip()):
            raise bad_file(path, cause)
    return head


def require_file(path: Path) -> None:
    try:
        if path.is_file():
            return
        exists = path.exists()
    except OSError as error:
        raise bad_file(path, f"cannot be read ({error.strerror})") from error
    if exists:
        raise bad_file(path, "a folder or a pipe, not a file")
    if re.match(r"[\w+.-]{2,}:/", str(path)):
        raise bad_file(path, "a URL, which only the pipeline fetches; download it first")
    raise bad_file(path, f"no such file in {path.parent}")


def over_limit(path: Path, limit: int, unit: str) -> PlasweaveError:
    cause = f"over the limit of {limit:,} {unit}; is this reads or a metagenome, not one isolate?"
    return bad_file(path, cause)


def line_at(text: bytes, offset: int) -> int:
    return text.count(b"\n", 0, offset) + 1


def _unpacked(path: Path, most_bytes: int) -> bytes:
    try:
        with path.open("rb") as raw:
            file = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw
            return file.read(most_bytes)
    except EOFError as error:
        raise bad_file(path, "the gzip file is cut short; copy or download it again") from error
    except (gzip.BadGzipFile, zlib.error) as error:
        raise bad_file(path, f"the gzip file is damaged ({error})") from error
    except OSError as error:
        raise bad_file(path, f"cannot be read ({error.strerror})") from error
