"""Reads marker databases from their own files."""

import hashlib
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from plasweave.annotate.markers import SHIPPED, Gene, Markers, read_bundle
from plasweave.assembly.fasta import Record, is_fasta, parse_fasta
from plasweave.assembly.source import read_source
from plasweave.errors import PlasweaveError, bad_file
from plasweave.records.annotation import GeneKind
from plasweave.records.families import Family, Role
from plasweave.sequence.seeds import index_seeds
from plasweave.tables import read_table

KIND_OF_DATABASE: dict[str, GeneKind] = {
    **dict.fromkeys(("resistance", "resfinder", "ncbi", "card", "argannot"), "resistance"),
    **dict.fromkeys(("replicon", "plasmidfinder"), "replicon"),
}
"""By ABRicate's names for them."""

MIN_GENE_BASES = 50
MAX_GENE_BASES = 20_000
MAX_TOTAL_BASES = 30_000_000

_ROLES: dict[Role, str] = {"relaxase": "MOB", "atpase": "ATPase|virB4", "coupling": "T4CP"}
_NUMBERED = re.compile(r"(.+?)_\d+[a-z]?_(.*)")
_ACCESSION = re.compile(r"((?:[A-Z]{2}_)?[^_]*)$")


@dataclass
class _Database:
    sources: dict[GeneKind, str]
    genes: list[tuple[Gene, bytes]] = field(default_factory=list)
    profiles: list[Family] = field(default_factory=list)


def read_markers(paths: Sequence[Path]) -> Markers:
    """The markers in these files, and the shipped ones of every kind that they lack."""
    if len(paths) == 1 and _is_bundle(paths[0]):
        return read_bundle(paths[0])
    given = [_read(path) for path in paths]
    kinds = {kind for database in given for kind in database.sources}
    if len(kinds) < 4:
        given.append(_without(_unpack(SHIPPED), kinds))
    genes = sorted({gene for database in given for gene in database.genes})
    sequences = tuple(bases for _, bases in genes)
    profiles = tuple(sorted({profile for database in given for profile in database.profiles}))
    if sum(map(len, sequences)) > MAX_TOTAL_BASES:
        raise PlasweaveError(f"the markers are over the limit of {MAX_TOTAL_BASES:,} bases")
    if {profile.role for profile in profiles} != _ROLES.keys():
        raise PlasweaveError("mating-pair profiles must include both an ATPase and a T4CP")
    sources = {
        kind: ", ".join(dict.fromkeys(each.sources[kind] for each in given if kind in each.sources))
        for kind in sorted({kind for database in given for kind in database.sources})
    }
    names = tuple(gene for gene, _ in genes)
    return Markers(names, sequences, index_seeds(sequences), profiles, sources)


def _read(path: Path) -> _Database:
    if path.is_dir():
        return _read_folder(path)
    if _is_bundle(path):
        return _unpack(path)
    text = read_source(path)
    source = f"{path.name} {hashlib.sha256(text).hexdigest()[:12]}"
    if text.startswith(b"HMMER"):
        return _read_profiles(path, [text], source)
    if not is_fasta(text):
        raise bad_file(path, "not a marker bundle, a FASTA file or a HMMER3 file")
    genes = [_sized(path, record, _described(path, record)) for record in parse_fasta(path, text)]
    return _Database(dict.fromkeys((gene.kind for gene, _ in genes), source), genes)


def _is_bundle(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(1) == b"{"


def _unpack(path: Path) -> _Database:
    markers = read_bundle(path)
    genes = list(zip(markers.genes, markers.sequences, strict=True))
    return _Database(markers.sources, genes, list(markers.profiles))


def _without(database: _Database, kinds: set[GeneKind]) -> _Database:
    return replace(
        database,
        sources={kind: source for kind, source in database.sources.items() if kind not in kinds},
        genes=[(gene, bases) for gene, bases in database.genes if gene.kind not in kinds],
        profiles=[profile for profile in database.profiles if profile.kind not in kinds],
    )


def _read_folder(folder: Path) -> _Database:
    if (folder / "phenotypes.txt").is_file():
        rows = read_table(folder / "phenotypes.txt", ("Gene_accession no.", "Class"))
        classes = {row["Gene_accession no."].casefold(): row["Class"] for row in rows}
        return _read_finder(folder, "ResFinder", "resistance", classes)
    if any(folder.glob("enterobacteri*.fsa")):
        return _read_finder(folder, "PlasmidFinder", "replicon", {})
    if files := sorted(folder.glob("*.hmm")):
        return _read_profiles(folder, [read_source(file) for file in files], folder.resolve().name)
    raise bad_file(folder, "not a ResFinder or PlasmidFinder database, nor a folder of .hmm files")


def _read_finder(folder: Path, title: str, kind: GeneKind, classes: dict[str, str]) -> _Database:
    """ResFinder and PlasmidFinder name a sequence GENE_VARIANT_[NOTE_]ACCESSION."""
    genes, digest = [], hashlib.sha256()
    for path in sorted(set(folder.glob("*.fsa")) - {folder / "all.fsa"}):
        digest.update(text := read_source(path))
        for record in parse_fasta(path, text):
            numbered = _NUMBERED.fullmatch(record.name)
            name, rest = numbered.groups() if numbered else record.name.partition("_")[::2]
            fallback = path.stem.capitalize() if kind == "resistance" else ""
            drug_class = classes.get(record.name.casefold(), fallback)
            gene = Gene(kind, name, _ACCESSION.findall(rest)[0], drug_class)
            genes.append(_sized(path, record, gene))
    if not genes:
        raise bad_file(folder, f"this {title} database has no .fsa files")
    stated = [path.read_text().strip() for path in sorted(folder.glob("VERSION*"))]
    return _Database({kind: " ".join([title, *stated, digest.hexdigest()[:12]])}, genes)


def _described(path: Path, record: Record) -> Gene:
    database, name, accession, drug_class, *_ = [*record.name.split("~~~"), "", "", ""]
    if not name or database.casefold() not in KIND_OF_DATABASE:
        cause = "a header must read KIND~~~GENE~~~ACCESSION~~~CLASS, where KIND is one of "
        cause += f"{', '.join(KIND_OF_DATABASE)}. For ResFinder or PlasmidFinder, give the folder"
        raise bad_file(path, cause, record.line)
    kind = KIND_OF_DATABASE[database.casefold()]
    return Gene(kind, gene_name(name, database), accession, drug_class.replace(";", ", "))


def gene_name(name: str, database: str) -> str:
    """ABRicate keeps the two Finders' variant numbers in its names."""
    numbered = database.casefold().endswith("finder") and _NUMBERED.fullmatch(f"{name}_")
    return numbered[1] if numbered else name


def _sized(path: Path, record: Record, gene: Gene) -> tuple[Gene, bytes]:
    if not MIN_GENE_BASES <= len(record.sequence) <= MAX_GENE_BASES:
        limits = f"a marker may have {MIN_GENE_BASES} to {MAX_GENE_BASES:,}"
        raise bad_file(
            path, f"{gene.name} has {len(record.sequence):,} bases; {limits}", record.line
        )
    return gene, record.sequence


def _read_profiles(path: Path, texts: Sequence[bytes], source: str) -> _Database:
    """Profiles with no role that we use are left out."""
    from pyhmmer.plan7 import HMMFile

    try:
        models = [model for text in texts for model in HMMFile(io.BytesIO(text))]
    except (ValueError, EOFError) as error:
        raise bad_file(path, f"not whole HMMER3 profiles ({error})") from error
    if len(models) < sum(len(re.findall(rb"(?m)^HMMER", text)) for text in texts):
        raise bad_file(path, "not whole HMMER3 profiles; one was cut short")
    profiles = []
    for model in models:
        roles = [
            role for role, word in _ROLES.items() if re.search(word, model.name, re.IGNORECASE)
        ]
        if roles and model.alphabet.is_amino():
            model.write(binary := io.BytesIO(), binary=True)
            profiles.append(Family(roles[0], model.name, binary.getvalue()))
    if not profiles:
        raise bad_file(path, "no protein profile has MOB, ATPase, virB4 or T4CP in its name")
    return _Database(dict.fromkeys((profile.kind for profile in profiles), source), [], profiles)
