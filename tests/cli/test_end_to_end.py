"""The real stages and the shipped model on the bundled example, each command in its own process."""

import subprocess
import sys
from pathlib import Path

import pytest
from standins import plasweave, rows, snapshot

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "HS11286.gfa.gz"
METHODS = ["--method=weave", "--method=flow", "--method=walks"]
OWNERS = {
    "pysam": {"features", "annotate", "evaluate"},
    "plasweave.model.file": {"classify", "weave"},
    "pulp": {"flow"},
    "highspy": {"flow"},
    "igraph": {"walks"},
    "pyhmmer": {"classify", "weave", "annotate"},
    "lightgbm": set(),
}


def command(*arguments):
    """The modules that the command imports."""
    line = [sys.executable, "-X", "importtime", "-m", "plasweave", *map(str, arguments)]
    done = subprocess.run(line, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-1000:]
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


@pytest.fixture(scope="module")
def truth(tmp_path_factory):
    """Any truth serves, since the figures are only compared with each other."""
    from plasweave.assembly.read import read_assembly

    assembly = read_assembly(EXAMPLE)
    origins = ["plasmid\tp1:9000" if c else "chromosome\tchromosome" for c in assembly.lone_circles]
    lines = [f"{name}\t{origin}\n" for name, origin in zip(assembly.names, origins, strict=True)]
    path = tmp_path_factory.mktemp("truth") / "truth.tsv"
    path.write_text("contig\tlabel\treplicons\n" + "".join(lines))
    return path


@pytest.fixture(scope="module")
def whole(tmp_path_factory, truth):
    folder = tmp_path_factory.mktemp("whole")
    command("run", EXAMPLE, "--reference", truth, *METHODS, "--format=mob-suite", "-o", folder)
    return folder


@pytest.fixture(scope="module")
def staged(tmp_path_factory, truth):
    folder = tmp_path_factory.mktemp("staged")
    stages, out = folder / "stages", folder / "out"
    imported = {"features": command("features", EXAMPLE, "--reference", truth, "-o", stages)}
    for stage in ("classify", "weave", "flow", "walks", "annotate", "evaluate"):
        imported[stage] = command(stage, stages, "-o", stages)
    imported["results"] = command("results", stages, "--format=mob-suite", "-o", out)
    imported["report"] = command("report", out, "-o", out)
    return out, imported


def test_the_example_has_its_carbapenemase_on_a_plasmid(whole):
    carriers = [row for row in rows(whole / "plasmids.tsv") if "blaKPC" in row["resistance_genes"]]
    assert len(carriers) == 1
    assert [row["method"] for row in rows(whole / "evaluation/summary.tsv")][:1] == ["weave"]


def test_stage_commands_write_the_same_bytes_as_run(whole, staged):
    ours, theirs = snapshot(whole), snapshot(staged[0])
    assert ours.keys() == theirs.keys()
    assert [name for name in ours if ours[name] != theirs[name]] == []


def test_a_stage_imports_no_other_stages_libraries(staged):
    imported = staged[1]
    assert "plasweave.model.file" in imported["classify"]
    for library, owners in OWNERS.items():
        assert {stage for stage in imported if library in imported[stage]} <= owners, library


def test_a_damaged_model_is_one_error(tmp_path, capsys):
    (tmp_path / "bad.model").write_bytes(b"not a model")
    assert plasweave("run", EXAMPLE, "--model", tmp_path / "bad.model", "-o", tmp_path / "out") == 2
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith("Error: bad.model")
    assert not (tmp_path / "out").exists()
