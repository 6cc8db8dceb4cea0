import hashlib
import json
import os
import signal
from pathlib import Path

import pytest
from standins import plasweave, rows, snapshot

from plasweave.batch import driver
from plasweave.errors import PlasweaveError
from plasweave.isolate import Isolate

pytestmark = pytest.mark.usefixtures("isolates")
OUT = Path("out")


def statuses():
    return {row["sample"]: row["status"] for row in rows(OUT / "samples.tsv")}


def break_sample(monkeypatch, name, fault):
    annotate = Isolate._annotate

    def broken(isolate):
        return fault() if isolate.sample.sample == name else annotate(isolate)

    monkeypatch.setattr(Isolate, "_annotate", broken)


def test_writes_every_file_of_the_contract(capsys):
    assert plasweave("run", "b.gfa", "a.gfa", "-o", OUT) == 0
    assert [(row["sample"], row["plasmids"]) for row in rows(OUT / "samples.tsv")] == [
        ("b", "1"),
        ("a", "2"),
    ]
    own = ("contigs.tsv", "bins.tsv", "plasmids.tsv", "genes.tsv", "bandage.csv")
    own += ("P1.fasta", "P2.fasta", "chromosome.fasta")
    assert {path.name for path in (OUT / "samples/a").iterdir()} == {f"a.{end}" for end in own}
    for table in ("plasmids.tsv", "genes.tsv"):
        parts = [row for name in "ba" for row in rows(OUT / f"samples/{name}/{name}.{table}")]
        assert rows(OUT / table) == parts != []
    assert len(rows(OUT / "groups.tsv")) == 3
    printed = capsys.readouterr()
    assert "a: 2 plasmids; P1 (3.0 kb) carries blaX" in printed.out
    assert "2 of 2 samples ok" in printed.err
    assert "out/report.html" in printed.err


def test_run_json_has_versions_parameters_and_checksums():
    plasweave("run", "a.gfa", "-o", OUT, "--min-identity", "91")
    record = json.loads((OUT / "run.json").read_text())
    assert {"plasweave", "python", "numpy", "genes"} <= record["versions"].keys()
    assert record["parameters"]["min_identity"] == 91
    assert record["parameters"]["method"] == ["weave"]
    digest = hashlib.sha256(Path("a.gfa").read_bytes()).hexdigest()
    assert record["samples"] == {"a": {"inputs": {"assembly": {"file": "a.gfa", "sha256": digest}}}}


def test_a_plasmid_free_isolate_is_ok_with_empty_tables():
    assert plasweave("run", "free.gfa", "-o", OUT) == 0
    assert statuses() == {"free": "ok"}
    assert (OUT / "samples/free/free.bins.tsv").read_text() == "plasmid\tcontig\tcontig_len\n"
    assert (OUT / "plasmids.tsv").read_text().startswith("sample\tplasmid\t")


def test_the_first_method_is_reported_and_the_others_are_beside_it():
    plasweave("run", "a.gfa", "-o", OUT, "--method=walks", "--method=weave", "--method=walks")
    bins = {path.name for path in (OUT / "samples/a").glob("*bins.tsv")}
    assert bins == {"a.bins.tsv", "a.weave.bins.tsv"}
    first = rows(OUT / "plasmids.tsv")[0]
    assert (first["method"], first["agreeing_methods"]) == ("walks", "weave")


@pytest.mark.parametrize("threads", [1, 2])
def test_bad_and_missing_files_cost_only_their_rows(tmp_path, threads, capsys):
    Path("empty.gfa").touch()
    inputs = [tmp_path / f"{name}.gfa" for name in ("empty", "a", "absent")]
    assert plasweave("run", *inputs, "-o", OUT, "--threads", threads) == 1
    assert statuses() == {"empty": "failed", "a": "ok", "absent": "failed"}
    assert rows(OUT / "samples.tsv")[2]["message"] == "absent.gfa: no such file"
    assert [path.name for path in (OUT / "samples").iterdir()] == ["a"]
    assert not any(str(tmp_path).encode() in content for content in snapshot(OUT).values())
    assert "empty: FAILED: empty.gfa" in capsys.readouterr().err


@pytest.mark.parametrize("threads", [1, 2])
def test_a_killed_worker_costs_only_its_sample(monkeypatch, threads):
    break_sample(monkeypatch, "a", lambda: os.kill(os.getpid(), signal.SIGKILL))
    assert plasweave("run", "a.gfa", "b.gfa", "free.gfa", "-o", OUT, "--threads", threads) == 1
    assert statuses() == {"a": "failed", "b": "ok", "free": "ok"}
    assert "killed" in rows(OUT / "samples.tsv")[0]["message"]


def test_a_fault_of_ours_is_a_row_and_no_traceback(monkeypatch, capsys):
    break_sample(monkeypatch, "a", lambda: 1 / 0)
    assert plasweave("run", "a.gfa", "b.gfa", "-o", OUT) == 1
    assert "ZeroDivisionError" in rows(OUT / "samples.tsv")[0]["message"]
    assert "Traceback" not in capsys.readouterr().err


def test_a_fault_that_all_samples_share_is_one_error_before_any_work(monkeypatch, capsys):
    def damaged(stages, settings):
        raise PlasweaveError("the model is damaged")

    monkeypatch.setattr(driver, "prepare", damaged)
    assert plasweave("run", "a.gfa", "b.gfa", "-o", OUT) == 2
    assert capsys.readouterr().err == "Error: the model is damaged\n"
    assert not OUT.exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "give one or more assemblies"),
        (["typo.gfa"], "typo.gfa: no such file"),
        (["out"], "is a folder"),
        (["a.gfa", "a.gfa"], "repeats"),
        (["a.gfa", "--samplesheet", "sheet.csv"], "not both"),
        (["a.gfa", "--method", "best"], "no method 'best'"),
        (["a.gfa", "--min-identity", "101"], "--min-identity 101"),
        (["a.gfa", "--threads", "0"], "--threads"),
        (["a.gfa", "--cohort", "a.gfa"], "a.gfa"),
        (["a.gfa", "b.gfa", "--bam", "reads.bam"], "--bam names one sample's file"),
        (["out/samples/a/a.P1.fasta"], "is an input"),
    ],
)
def test_a_refused_run_leaves_earlier_results(arguments, message, capsys):
    plasweave("run", "a.gfa", "-o", OUT)
    before = snapshot(OUT)
    assert plasweave("run", *arguments, "-o", OUT) == 2
    assert message in capsys.readouterr().err
    assert snapshot(OUT) == before


def test_a_second_run_equals_a_run_into_a_fresh_folder():
    plasweave("run", "a.gfa", "b.gfa", "-o", OUT, "--method=weave", "--method=flow")
    Path("b.gfa").write_text("no longer a graph")
    Path("a.gfa").write_bytes(Path("free.gfa").read_bytes())
    for folder in (OUT, "fresh"):
        plasweave("run", "a.gfa", "b.gfa", "-o", folder)
    assert snapshot(OUT) == snapshot(Path("fresh"))
    assert not (OUT / "samples/b").exists()


def test_a_sheet_inside_the_output_folder_is_not_overwritten(capsys):
    Path("samples.tsv").write_text("sample\tassembly\nx\ta.gfa\n")
    assert plasweave("run", "--samplesheet", "samples.tsv", "-o", ".") == 2
    assert "samples.tsv would be overwritten" in capsys.readouterr().err
    assert Path("samples.tsv").read_text() == "sample\tassembly\nx\ta.gfa\n"


def test_inputs_kept_among_the_results_survive():
    (OUT / "samples/a").mkdir(parents=True)
    kept = Path("a.gfa").rename(OUT / "samples/a/a.gfa")
    assert plasweave("run", kept, "-o", OUT) == 0
    assert plasweave("run", "b.gfa", "-o", OUT) == 0
    assert list((OUT / "samples/a").iterdir()) == [kept]


def test_a_batch_can_be_added_to_the_cohort_in_the_same_folder():
    plasweave("run", "a.gfa", "-o", OUT)
    assert plasweave("run", "b.gfa", "-o", OUT, "--cohort", OUT / "cohort.plasweave") == 0
    assert {row["sample"] for row in rows(OUT / "groups.tsv")} == {"a", "b"}
    before = snapshot(OUT)
    assert plasweave("run", "free.gfa", "-o", OUT) == 2
    assert snapshot(OUT) == before


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_changes_nothing(monkeypatch, request, stop):
    # A shell starts its background jobs with SIGINT ignored, and the worker would wait for ever.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))
    plasweave("run", "free.gfa", "-o", OUT)
    before, parent = snapshot(OUT), os.getpid()
    break_sample(monkeypatch, "b", lambda: (os.kill(parent, stop), signal.pause()))
    assert plasweave("run", "a.gfa", "b.gfa", "-o", OUT, "--threads", "1") == 130
    assert snapshot(OUT) == before
    assert not (OUT / ".plasweave/draft").exists()


def test_a_full_disk_stops_the_run_and_leaves_no_result(monkeypatch, capsys):
    write = Path.write_bytes

    def fill(path, content):
        if path.name == "b.bins.tsv":
            raise OSError(28, "No space left on device")
        return write(path, content)

    monkeypatch.setattr(Path, "write_bytes", fill)
    assert plasweave("run", "a.gfa", "b.gfa", "-o", OUT) == 3
    assert capsys.readouterr().err == "Error: No space left on device\n"
    assert snapshot(OUT) == {}


def test_a_pattern_gives_each_sample_its_file():
    Path("a.genes").touch()
    assert plasweave("run", "a.gfa", "b.gfa", "-o", OUT, "--gene-table", "{sample}.genes") == 1
    assert statuses() == {"a": "ok", "b": "failed"}
    assert rows(OUT / "samples.tsv")[1]["message"] == "b.genes: no such file"


def test_an_option_of_a_method_that_was_not_chosen_is_pointed_out(capsys):
    assert plasweave("run", "a.gfa", "-o", OUT, "--flow-gap", "0.1", "--method", "flow") == 0
    assert "no effect" not in capsys.readouterr().err
    assert plasweave("run", "a.gfa", "-o", OUT, "--flow-gap", "0.1") == 0
    assert "--flow-gap had no effect without --method flow" in capsys.readouterr().err
