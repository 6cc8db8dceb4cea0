import numpy as np
import pytest
from builders import dna, gfa, graph
from isolates import woven

from plasweave.cli.main import dispatch
from plasweave.model.file import load_model
from plasweave.model.references import on_plasmids
from plasweave.train.kinship import kin_groups
from plasweave.train.sources import Source, vocabulary
from plasweave.train.tally import WordCensus

CORE = dna(30_000, "core")
BACKBONES = [dna(6_000, f"backbone {number}") for number in range(2)]


def isolate(number):
    """A chromosome in pieces, and two plasmids of equal depth that only the references can tell."""
    own = dna(30_000, number)
    pieces = [(CORE + own)[start : start + 3_000] for start in range(0, 60_000, 3_000)]
    contigs = {f"c{at}": (bases, 1) for at, bases in enumerate(pieces)}
    for plasmid, backbone in enumerate(BACKBONES, start=1):
        contigs |= {f"p{plasmid}_{at}": (backbone[at : at + 2_000], 1) for at in (0, 2_000, 4_000)}
    return graph(contigs)


def write_sheet(folder, numbers):
    lines = ["sample,assembly,reference"]
    for number in numbers:
        assembly = isolate(number)
        rows = [
            f"{name}\tchromosome\tchromosome" if name[0] == "c" else f"{name}\tplasmid\t{name[:2]}"
            for name in assembly.names
        ]
        (folder / f"{number}.gfa").write_text(gfa(assembly))
        (folder / f"{number}.tsv").write_text("\n".join(["contig\tlabel\treplicons", *rows, ""]))
        lines.append(f"s{number},{number}.gfa,{number}.tsv")
    (folder / "sheet.csv").write_text("\n".join(lines))
    return str(folder / "sheet.csv")


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("train")
    arguments = ["train", write_sheet(folder, range(12)), "-o", str(folder / "model")]
    assert dispatch(arguments) == 0
    return folder / "model"


def test_a_model_finds_the_plasmids_it_was_taught(model):
    unseen = isolate(99)
    found = woven(unseen, model=model).plasmids
    assert sorted(sorted(unseen.names[c][:2] for c in each.contigs) for each in found) == [
        ["p1"] * 3,
        ["p2"] * 3,
    ]


def test_the_model_does_not_depend_on_the_order_of_rows(model, tmp_path):
    arguments = ["train", write_sheet(tmp_path, reversed(range(12))), "-o", str(tmp_path / "model")]
    assert dispatch(arguments) == 0
    assert (tmp_path / "model").read_bytes() == model.read_bytes()


def test_references_widen_a_new_model_too(model, tmp_path):
    novel = dna(8_000, "novel")
    (tmp_path / "more.fasta").write_bytes(b">c chromosome\n%b\n>p plasmid\n%b\n" % (CORE, novel))
    arguments = ["train", write_sheet(tmp_path, range(3)), "-o", str(tmp_path / "model")]
    assert dispatch([*arguments, "--references", str(tmp_path / "more.fasta")]) == 0
    words = vocabulary([novel]).dna
    assert on_plasmids(load_model(tmp_path / "model").references.dna.get(words)).all()
    assert not load_model(model).references.dna.get(words).any()


def test_too_few_lineages_are_refused(tmp_path, capsys):
    assert dispatch(["train", write_sheet(tmp_path, range(2)), "-o", str(tmp_path / "model")]) == 2
    assert "at least 3 lineages" in capsys.readouterr().err
    assert not (tmp_path / "model").exists()


def source(bases, lineage=""):
    words = vocabulary([bases])
    return Source(lineage, words.dna, words, (), {})


def test_kin_are_found_from_the_sequence():
    first, other = dna(400_000, "first"), dna(400_000, "other")
    chromosomes = [first, first, first[:200_000] + other[:200_000], first[-20_000:] + dna(380_000)]
    kin = kin_groups([*map(source, chromosomes), source(dna(400_000, "unrelated"))])
    assert kin.tolist() == [[0, 0, 2, 3, 4], [0, 0, 0, 3, 4], [0, 0, 0, 0, 4]]


@pytest.mark.parametrize("rank", range(3))
def test_leaving_kin_out_equals_an_index_made_without_them(rank):
    random = np.random.default_rng(0)
    kin = np.array([[0, 0, 2, 3, 4, 5, 6], [0, 0, 0, 3, 3, 5, 6], [0, 0, 0, 0, 0, 5, 6]])
    keys = np.arange(300, dtype=np.uint32)
    chromosomes = [keys[random.random(300) < 0.4] for _ in range(7)]
    plasmids = [[keys[random.random(300) < 0.1]] for _ in range(7)]
    kept = np.flatnonzero(kin[rank] != 0)
    without = WordCensus(
        [chromosomes[at] for at in kept],
        [plasmids[at] for at in kept],
        kept.searchsorted(kin[:, kept].clip(kept[0])),
        common=(3, 2),
        thinning=2,
    )
    census = WordCensus(chromosomes, plasmids, kin, common=(3, 2), thinning=2)
    assert census.codes_without_kin(keys, 0)[rank].tolist() == without.index().get(keys).tolist()
