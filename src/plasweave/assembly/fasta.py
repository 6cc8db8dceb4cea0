"""FASTA records, plain or gzipped."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from plasweave.assembly.draft import clean_bases
from plasweave.assembly.source import MAX_CONTIGS, line_at, over_limit, read_head, read_source
from plasweave.errors import bad_file

_NOT_FASTA = "not FASTA, which starts with >"
_MAX_HEADER = 100_000
_MAX_HEADERS = 40_000_000
_STATED_LENGTH = re.compile(r"(?:\blen(?:gth)?=|_length_|\bLN:i:)(\d{1,10})")


@dataclass(frozen=True, slots=True)
class Record:
    name: str
    description: str
    """The header after the name."""
    sequence: bytes
    """Upper case."""
    line: int

    @property
    def header(self) -> str:
        return f"{self.name} {self.description}".rstrip()


def read_fasta(path: Path) -> list[Record]:
    """The DNA records of a file, each with a name of its own and a sequence."""
    records = parse_fasta(path, read_source(path))
    lines: dict[str, int] = {}
    for record in records:
        if (first := lines.setdefault(record.name, record.line)) != record.line:
            raise bad_file(path, f"the id {record.name} is repeated from line {first}", record.line)
    return records


def is_fasta(text: bytes) -> bool:
    return re.match(rb"\s*>", text) is not None


def parse_fasta(path: Path, text: bytes) -> list[Record]:
    """`text` is the file's content, which tells the lines and faults that pysam passes over."""
    lines = _header_lines(path, text)
    records = []
    try:
        for line, entry in zip(lines, _entries(path), strict=True):
            records.append(_record(path, *entry, line))
    except (OSError, ValueError) as error:
        line = lines[min(len(records), len(lines) - 1)]
        raise bad_file(path, "this record is not FASTA in UTF-8 text", line) from error
    _refuse_cut_record(path, text, records[-1])
    return records


def stream_fasta(path: Path) -> Iterator[Record]:
    """One record at a time, from a file of any size. Lines are not counted."""
    if not is_fasta(read_head(path)):
        raise bad_file(path, _NOT_FASTA, 1)
    try:
        yield from (_record(path, *entry, line=0) for entry in _entries(path))
    except (OSError, ValueError) as error:
        raise bad_file(path, "cut short, damaged, or not FASTA in UTF-8 text") from error


def _entries(path: Path) -> Iterator[tuple[str, str, str]]:
    import pysam

    with pysam.FastxFile(str(path.absolute()), persist=False) as file:
        for entry in file:
            yield entry.name or "", (entry.comment or "").strip(), entry.sequence or ""


def _record(path: Path, name: str, description: str, bases: str, line: int) -> Record:
    if not name:  # a space follows the >
        name, _, description = description.replace("\t", " ").partition(" ")
    raw = bases.encode().translate(None, b" \t\r")
    if not name or not raw:
        raise bad_file(path, f"{name[:80]} has no sequence" if name else "a header has no id", line)
    return Record(name, description, clean_bases(raw, path, name[:80], line), line)


def _header_lines(path: Path, text: bytes) -> list[int]:
    if not is_fasta(text):
        raise bad_file(path, _NOT_FASTA, 1)
    for mark in b"@+":
        # pysam would take these for FASTQ and drop the bases after them.
        if mark in text and (at := text.find(bytes([10, mark]))) >= 0:
            raise bad_file(path, "FASTQ within a FASTA file", line_at(text, at + 1))
    if not text.isascii() and (odd := re.search(rb"\n(?!>)[^\n\x80-\xff]*+[\x80-\xff]", text)):
        raise bad_file(
            path, "a sequence holds a character that is not DNA", line_at(text, odd.end())
        )
    lines, line, counted, header_bytes = [], 1, 0, 0
    at = text.find(b">")
    while at >= 0:
        line += text.count(b"\n", counted, at)
        lines.append(line)
        counted, end = at, text.find(b"\n", at)
        end = len(text) if end < 0 else end
        if end - at > _MAX_HEADER:
            raise over_limit(path, _MAX_HEADER, "characters in a header")
        if (header_bytes := header_bytes + end - at) > _MAX_HEADERS:
            raise over_limit(path, _MAX_HEADERS, "characters in all headers")
        if len(lines) > 2 * MAX_CONTIGS:  # FASTG lists both strands
            raise over_limit(path, MAX_CONTIGS, "contigs")
        at = text.find(b">", end)
        if at >= 0 and text[at - 1] != ord("\n"):
            cause = "a header starts within a line; were files joined with no line break between?"
            raise bad_file(path, cause, line_at(text, at))
    return lines


def _refuse_cut_record(path: Path, text: bytes, last: Record) -> None:
    """Many whole files lack a last line break, so the header must show that bases are missing."""
    stated = _STATED_LENGTH.search(last.header)
    if stated and not text.endswith(b"\n") and len(last.sequence) < int(stated[1]):
        cause = f"the last record has {len(last.sequence)} of its {stated[1]} bases"
        raise bad_file(path, f"{cause}; the file was cut short", line_at(text, len(text)))
