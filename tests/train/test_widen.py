import gzip

import numpy as np
import pytest
from builders import coding, consensus, dna, graph
from isolates import woven

from plasweave.cli.main import dispatch
from plasweave.features.stage import build_profile
from plasweave.model.file import load_model
from plasweave.model.index import WordIndex
from plasweave.model.references import look_up, on_plasmids
from plasweave.train import collection, widen
from plasweave.train.collection import choose
from plasweave.train.sources import vocabulary
from plasweave.train.tally import WordCensus

SHIPPED = load_model()
CHROMOSOME, FIRST, SECOND = dna(600_000, "chromosome"), dna(40_000, "first"), dna(40_000, "second")
GENOME = {"c chromosome": CHROMOSOME, "a plasmid": FIRST, "b plasmid": SECOND}
NOTHING_KNOWN = WordIndex.build(np.empty(0, np.uint32), np.empty(0, np.uint8))


def fasta(path, records):
    text = b"".join(b">%b\n%b\n" % (header.encode(), bases) for header, bases in records.items())
    path.write_bytes(gzip.compress(text) if path.suffix == ".gz" else text)
    return path


def train(output, *references, more=()):
    options = [word for path in references for word in ("--references", str(path))]
    return dispatch(["train", "-o", str(output), *options, *map(str, more)])


def widened(output, *references, more=()):
    assert train(output, *references, more=more) == 0
    return load_model(output).references


@pytest.fixture(scope="module")
def wide(tmp_path_factory):
    folder = tmp_path_factory.mktemp("widen")
    assert train(folder / "wide.model", fasta(folder / "genome.fasta", GENOME)) == 0
    return folder / "wide.model"


@pytest.fixture
def streamed(monkeypatch):
    """Any file of over 50 kb is too large to be one genome."""
    monkeypatch.setattr(widen, "LARGEST_GENOME", 50_000)


def test_a_genome_teaches_the_shipped_model_its_plasmid(wide):
    pieces = {f"c{at}": (CHROMOSOME[at : at + 30_000], 1) for at in range(0, 600_000, 30_000)}
    pieces |= {f"p{at}": (FIRST[at : at + 10_000], 3) for at in range(0, 40_000, 10_000)}
    assembly = graph(pieces, has_graph=False)
    before, after = (
        [sorted(plasmid.contigs) for plasmid in woven(assembly, model=model).plasmids]
        for model in (None, wide)
    )
    assert before != after == [[20, 21, 22, 23]]


def test_what_the_model_knew_is_kept(wide):
    before, after = SHIPPED.references, load_model(wide).references
    for kind in ("dna", "protein"):
        keys = np.setdiff1d(
            getattr(before, kind).keys[::50], getattr(vocabulary(list(GENOME.values())), kind)
        )
        assert (getattr(after, kind).get(keys) == getattr(before, kind).get(keys)).all()
    keys = np.setdiff1d(before.plasmids.index.keys[::500], vocabulary([FIRST, SECOND]).dna)
    assert np.array_equal(after.plasmids.index.get_all(keys), before.plasmids.index.get_all(keys))
    assert after.plasmids.isolates[-3] != after.plasmids.isolates[-2] == after.plasmids.isolates[-1]


def test_counts_add_up_as_if_made_together():
    keys = np.arange(64, dtype=np.uint32)
    chromosomes = [keys[keys >> bit & 1 == 1] for bit in range(3)]
    plasmids = [[keys[keys >> bit & 1 == 1]] for bit in range(3, 6)]

    def census(part):
        count = len(chromosomes[part])
        kin = np.array([range(count), [0] * count, [0] * count])
        return WordCensus(chromosomes[part], plasmids[part], kin, common=(1, 2), thinning=2)

    in_turn = census(slice(2, 3)).index(census(slice(2)).index())
    assert in_turn.get(keys).tolist() == census(slice(3)).index().get(keys).tolist()


def test_a_widened_model_can_be_widened_again(wide, tmp_path):
    more = fasta(tmp_path / "more.fasta", {"n plasmid": dna(9_000, "more")})
    references = widened(tmp_path / "wider.model", more, more=["--model", wide])
    assert len(references.plasmids.sizes) == len(SHIPPED.references.plasmids.sizes) + 3


def test_a_folder_gives_the_same_as_its_files_in_any_order(tmp_path, caplog):
    for folder in ("in", "elsewhere"):
        (tmp_path / folder).mkdir()
    (tmp_path / "in/linked").symlink_to(tmp_path / "elsewhere")
    for other in ("._a.fna", "a.fna.fai"):
        (tmp_path / "in" / other).write_bytes(b"\0")
    files = [
        fasta(tmp_path / "in/a.fna.gz", GENOME),
        fasta(tmp_path / "in/linked/b.FA", {"c chromosome": dna(9_000), "p plasmid": FIRST}),
    ]
    assert train(tmp_path / "folder.model", tmp_path / "in") == 0
    assert "Left out 1 files not named as FASTA, such as a.fna.fai" in caplog.text
    assert train(tmp_path / "files.model", files[1], files[0], files[1]) == 0
    assert (tmp_path / "folder.model").read_bytes() == (tmp_path / "files.model").read_bytes()


def test_of_a_collection_only_marker_genes_become_signs_of_a_plasmid(tmp_path):
    family = next(one for one in SHIPPED.references.families if one.role == "relaxase")
    relaxase = coding(consensus(family.model))
    cargo = coding("".join(np.random.default_rng(0).choice(list("ADEGIKLMNTVY"), 300)))
    plasmids = fasta(tmp_path / "plasmids.fasta", {"p plasmid": FIRST + relaxase + cargo})
    references = widened(tmp_path / "wide.model", plasmids)
    assert on_plasmids(references.protein.get(vocabulary([relaxase]).protein)).mean() > 0.9
    assert not on_plasmids(references.protein.get(vocabulary([cargo]).protein)).any()
    assert not on_plasmids(references.dna.get(vocabulary([FIRST]).dna)).any()
    profile, _ = build_profile(graph({"found": (FIRST, 1)}))
    assert look_up(references, profile).relatives.shares.max() > 0.99


def test_a_large_collection_may_have_other_records(tmp_path, streamed, caplog):
    records = {"a plasmid": FIRST, "odd contig": dna(9_000), "b [topology=circular]": SECOND}
    references = widened(tmp_path / "wide.model", fasta(tmp_path / "all.fna.gz", records))
    sizes = references.plasmids.sizes[len(SHIPPED.references.plasmids.sizes) :]
    assert sizes.tolist() == [len(vocabulary([bases]).dna) for bases in (FIRST, SECOND)]
    assert "left out 1 records" in caplog.text


def words(*families):
    return [np.arange(100 * family, 100 * family + 100, dtype=np.uint32) for family in families]


def test_near_copies_are_thinned_and_rare_plasmids_kept():
    chosen = choose(words(*[0] * 200, 1, 2), [1_000] * 202, NOTHING_KNOWN)
    assert 2 < chosen[:200].sum() < 10
    assert chosen[200:].all()


def test_what_the_model_has_often_is_not_added():
    known = WordIndex.from_unsorted(np.tile(*words(0), 5), np.repeat(np.arange(5), 100))
    assert choose(words(0, 1), [1_000] * 2, known).tolist() == [False, True]


def test_where_room_is_short_each_common_family_comes_before_rare_ones(monkeypatch):
    monkeypatch.setattr(collection, "MOST_BASES_KEPT", 2_500)
    families = np.array([0, 1, *[2] * 20, *[3] * 10])
    assert families[choose(words(*families), [1_000] * 32, NOTHING_KNOWN)].tolist() == [2, 3]


@pytest.mark.parametrize(
    ("records", "damage", "message"),
    [
        (GENOME, bytes, "each closed genome as a file of its own"),
        ({"a plasmid": FIRST, "b plasmid": SECOND * 9}, lambda packed: packed[:-9], "cut short"),
        ({"a plasmid": FIRST + SECOND, "b plasmid": b"MKLE"}, bytes, "b has 'L' at position 3"),
        ({}, lambda _: b"BZh9", "unpack it first"),
        ({}, lambda _: b"accession\tlength\n", "not FASTA"),
    ],
)
def test_a_bad_collection_is_refused(tmp_path, streamed, capsys, records, damage, message):
    path = fasta(tmp_path / "all.fna.gz", records)
    path.write_bytes(damage(path.read_bytes()))
    assert train(tmp_path / "wide.model", path) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "wide.model").exists()


@pytest.mark.parametrize(
    ("module", "limit"),
    [(collection, "MAX_BASES"), (collection, "MAX_RECORDS"), (widen, "MAX_FILES")],
)
def test_limits(tmp_path, monkeypatch, capsys, module, limit):
    monkeypatch.setattr(module, limit, 1)
    records = {"a plasmid": FIRST, "b plasmid": SECOND}
    assert train(tmp_path / "wide.model", *(fasta(tmp_path / n, records) for n in "ab")) == 2
    assert "over the limit of" in capsys.readouterr().err


def test_an_output_that_is_not_a_model_is_left_alone(tmp_path, capsys):
    genome = fasta(tmp_path / "genome.fasta", GENOME)
    before = genome.read_bytes()
    assert train(genome, genome) == 2
    assert "is not a model" in capsys.readouterr().err
    assert genome.read_bytes() == before


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ([], "give --references"),
        (["sheet.csv", "--model", "my.model"], "leave out the sheet"),
        (["--references", "a.fna", "b.fna"], "put --references before each file"),
        (["--references", "."], "no file named as FASTA"),
    ],
)
def test_an_unclear_request_is_refused(tmp_path, monkeypatch, capsys, more, message):
    monkeypatch.chdir(tmp_path)
    assert train(tmp_path / "wide.model", more=more) == 2
    assert message in capsys.readouterr().err
