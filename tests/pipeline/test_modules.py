"""Each module: its conventions, a real run and a stub run."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from builders import dna
from pipeline_harness import (
    ROOT,
    environment,
    launch,
    needs_nextflow,
    read_rows,
    statuses,
    tiny_assembly,
    tiny_rows,
    write_closed_genome,
    write_isolate,
    write_sheet,
)

from plasweave import __version__
from plasweave.model.file import load_model

HERE = Path(__file__).parent
MODULES = ROOT / "modules" / "plasweave"
VOTERS = ("centrifuge", "platon", "rfplasmid")
WITH_STANDINS = os.pathsep.join([str(HERE / "standins"), environment()["PATH"]])
SMALL = "process.resourceLimits = [memory: 2.GB]\n"

# A file that a real run writes, and a text in it.
EXPECTED = {
    "annotate": ("my.annotate/s0/s0.genes.tsv", "gene"),
    "centrifuge": ("my.centrifuge/s0.centrifuge.txt", "p1\tp1\t3"),
    "classify": ("my.classify/s0/s0.classes.tsv", "p1"),
    "evaluate": ("my.evaluate/s0/s0.truth.tsv", "plasmid"),
    "features": ("my.features/s0/s0.fasta", ">chr"),
    "flow": ("my.flow/s0/s0.flow.bins.tsv", "p1\t6000"),
    "platon": ("my.platon/s0.platon.txt", "p1"),
    "report": ("my.report/samples.tsv", "s0\tok"),
    "results": ("my.results/samples/s0/s0.bins.tsv", "p1\t6000"),
    "rfplasmid": ("my.rfplasmid/s0.rfplasmid.txt", "p2"),
    "sheet": ("my.json", "isolates/s0.gfa"),
    "train": ("my.model", "plasweave"),
    "walks": ("my.walks/s0/s0.walks.bins.tsv", "p1\t6000"),
    "weave": ("my.weave/s0/s0.weave.bins.tsv", "p1\t6000"),
}
each_module = pytest.mark.parametrize("name", sorted(path.name for path in MODULES.iterdir()))
needs_centrifuge = pytest.mark.skipif(
    not shutil.which("centrifuge-build"), reason="needs Centrifuge on the PATH"
)


@each_module
def test_conventions(name):
    source = (MODULES / name / "main.nf").read_text()
    described = yaml.safe_load((MODULES / name / "meta.yml").read_text())
    assert source.startswith(f"process PLASWEAVE_{name.upper()} {{")
    assert not re.search(r"params\b|publishDir|projectDir", source)
    assert set(re.findall(r"task\.ext\.(\w+)", source)) == {"args", "prefix", "when"}
    assert set(re.findall(r"meta\.(\w+)", source)) == {"id"}

    inputs = source[source.index("input:") : source.index("output:")]
    entries = [entry for each in described["input"] for entry in as_list(each)]
    assert re.findall(r"(?:val|path)[( ](\w+)", inputs) == [next(iter(each)) for each in entries]
    assert re.findall(r"emit: (\w+)", source) == list(described["output"])
    assert yaml.safe_load((MODULES / name / "environment.yml").read_text())["dependencies"]
    tags = re.findall(r"container 'plasweave-\w+:(.*)'", source)
    assert tags == ([] if name in VOTERS else [__version__])


def as_list(entry):
    return entry if isinstance(entry, list) else [entry]


def build_centrifuge_index(folder):
    """Knows the first isolate's chromosome and the plasmid that all share."""
    folder.mkdir()
    chromosome, plasmid, _ = (bases.decode() for bases in tiny_assembly("s0").sequences)
    lead_in = dna(500).decode()  # Centrifuge puts a sequence's first bases in the one before
    files = {
        "genomes.fasta": f">chr\n{chromosome}\n>p1\n{lead_in}{plasmid}\n",
        "taxa.tsv": "chr\t2\np1\t3\n",
        "nodes.dmp": "".join(f"{taxon}\t|\t1\t|\tspecies\t|\n" for taxon in (1, 2, 3)),
        "names.dmp": "".join(f"{t}\t|\tt{t}\t|\t\t|\tscientific name\t|\n" for t in (1, 2, 3)),
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    tables = ["--conversion-table=taxa.tsv", "--taxonomy-tree=nodes.dmp", "--name-table=names.dmp"]
    command = ["centrifuge-build", *tables, "genomes.fasta", "tiny"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


def run_every_module(folder, *arguments):
    rows = []
    for name in (f"s{number}" for number in range(12)):
        write_isolate(folder / f"isolates/{name}.gfa", name)
        write_closed_genome(folder / f"isolates/{name}.fasta", name)
        paths = {"assembly": f"isolates/{name}.gfa", "reference": f"isolates/{name}.fasta"}
        rows.append({"sample": name, **paths})
    write_sheet(folder / "training.csv", rows)
    build_centrifuge_index(folder / "centrifuge")
    config = """
    process {
        withName: '.*' { ext.prefix = 'my' }
        publishDir = 'results'
        withName: PLASWEAVE_FEATURES { ext.args = '--fasta' }
        withName: WIDEN { ext.prefix = 'wide' }
    }
    """
    script = HERE / "workflows/every_module.nf"
    return launch(folder, *arguments, pipeline=script, config=config, PATH=WITH_STANDINS)


@pytest.fixture(scope="module")
def real_run(tmp_path_factory):
    return run_every_module(tmp_path_factory.mktemp("real"))


@pytest.fixture(scope="module")
def stub_run(tmp_path_factory):
    return run_every_module(tmp_path_factory.mktemp("stub"), "-stub-run")


def assert_version_emitted(name, log):
    version = r"\d\S*" if name in VOTERS else __version__
    assert re.search(f"^PLASWEAVE_{name.upper()} is at version {version}$", log, re.MULTILINE)


@needs_nextflow
@needs_centrifuge
@each_module
def test_real_run(name, real_run):
    path, text = EXPECTED[name]
    assert text.encode() in (real_run.outdir / path).read_bytes()
    assert_version_emitted(name, real_run.log)


@needs_nextflow
@needs_centrifuge
def test_train_with_no_sheet_widens_the_shipped_model(real_run):
    sizes = load_model(real_run.outdir / "wide.model").references.plasmids.sizes
    assert len(sizes) > len(load_model().references.plasmids.sizes)


@needs_nextflow
@needs_centrifuge
@each_module
def test_stub_run(name, stub_run):
    assert (stub_run.outdir / Path(EXPECTED[name][0]).parts[0]).exists()
    assert_version_emitted(name, stub_run.log)


@needs_nextflow
@needs_centrifuge
def test_outside_voters_decide_and_one_that_fails_costs_one_sample(tmp_path):
    rows = tiny_rows(tmp_path, 2)
    rows[0]["sample"] = "it's s0"
    rows[1]["assembly"].write_text(rows[1]["assembly"].read_text().replace("\tp2", "\tpoison"))
    build_centrifuge_index(tmp_path / "index")
    done = launch(
        tmp_path,
        *("--input", write_sheet(tmp_path / "sheet.csv", rows), "--methods", "weave"),
        *("--centrifuge_db", "index", "--platon_db", "index", "--rfplasmid_species", "Generic"),
        *("--voters", "theirs", "--vote", "majority"),
        config=SMALL,
        PATH=WITH_STANDINS,
    )
    assert statuses(done.outdir) == {"it's s0": "ok", "s1": "failed"}
    contigs = read_rows(done.outdir / "samples/it's s0/it's s0.contigs.tsv")
    assert [round(float(row["probability"]), 2) for row in contigs] == [0, 1, 0.5]


@needs_nextflow
def test_chunks_grow_to_the_largest_size_in_a_strictly_parsed_stub_run(tmp_path):
    rows = [{"sample": f"s{number}", "assembly": "a.gfa"} for number in range(33)]
    write_sheet(tmp_path / "sheet.csv", rows)
    (tmp_path / "a.gfa").touch()
    config = "process { withName: PLASWEAVE_CLASSIFY { ext.when = { task.index == 1 } } }\n"
    arguments = ["--input", "sheet.csv", "--chunk_size", 12, "-stub-run"]
    done = launch(tmp_path, *arguments, config=config + SMALL, NXF_SYNTAX_PARSER="v2")

    made = (path for path in tmp_path.glob("work/*/*/*.features") if not path.is_symlink())
    tasks = (path.parent for path in sorted(made, key=lambda path: path.name))
    assert [len(list(task.glob("input*/a.gfa"))) for task in tasks] == [5, 5, 10, 12, 1]
    assert {"flow", "report"} <= {stage for stage, _ in done.ran()}
