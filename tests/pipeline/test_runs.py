"""The whole pipeline, on a real engine."""

import shutil

import pytest
import yaml
from pipeline_harness import (
    ALL_METHODS,
    assert_same_results,
    launch,
    needs_nextflow,
    plasweave,
    read_rows,
    result_files,
    statuses,
    tiny_assembly,
    tiny_rows,
    write_closed_genome,
    write_isolate,
    write_sheet,
)

pytestmark = needs_nextflow

SHELL_NAME = "it's $(touch pwned) `id`; é & {x} [1]"
SHELL_FOLDER = "a $HOME, 'b': [c]*"


def awkward_rows(folder):
    for seed, name in enumerate(["one", "two words", SHELL_FOLDER]):
        write_isolate(folder / name / "assembly.gfa", seed)
    (folder / "cut.gfa").write_text("S\t1\tACGT\nL\t1\t+\t2")
    write_closed_genome(folder / "closed.fasta", 0)
    return [
        {"sample": "001", "assembly": "one/assembly.gfa", "reference": "closed.fasta"},
        {"sample": "1e5", "assembly": "two words/assembly.gfa"},
        {"sample": "gone", "assembly": "no/such.gfa"},
        {"sample": SHELL_NAME, "assembly": f"{SHELL_FOLDER}/assembly.gfa"},
        {"sample": "cut", "assembly": "cut.gfa"},
        {"sample": "again", "assembly": folder / "one/assembly.gfa"},
        {"sample": "no truth", "assembly": "one/assembly.gfa", "reference": "gone.fasta"},
    ]


def test_an_awkward_cohort_with_options_gives_what_run_gives(tmp_path):
    (tmp_path / "in put").mkdir()
    sheet = write_sheet(tmp_path / "in put/my sheet.csv", awkward_rows(tmp_path / "in put"))
    gene = tiny_assembly(0).sequences[1][1000:2500].decode()
    (tmp_path / "my genes.fasta").write_text(f">resistance~~~blaTest~~~X1~~~beta-lactam\n{gene}\n")
    (tmp_path / "001.bins").write_text("plasmid\tcontig\tcontig_len\nA\tp1\t6000\n")
    options = {
        "genes": "my genes.fasta",
        "markers": "my genes.fasta",
        "other_bins": "theirs={sample}.bins",
        "flow_seed_score": "0.1",
        "flow_gc_intervals": "0,0.5,1",
        "seed": "7",
        "format": "mob-suite",
        "group_pairs": "3",
    }
    parameters = [text for name, value in options.items() for text in (f"--{name}", value)]
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]

    done = launch(tmp_path, "--input", sheet, "--flow_merge", "--sensitive", "false", *parameters)
    plasweave(
        tmp_path, "run", "--samplesheet", sheet, "-o", "run", "--flow-merge", *flags, *ALL_METHODS
    )

    failed = {name for name, status in statuses(done.outdir).items() if status != "ok"}
    assert failed == {"gone", "cut", "no truth"}
    assert "3 of 7 samples failed" in done.log
    assert {row["gene"] for row in read_rows(done.outdir / "genes.tsv")} == {"blaTest"}
    assert read_rows(done.outdir / "plasmids.tsv")
    assert_same_results(done.outdir, tmp_path / "run")
    assert not list(tmp_path.rglob("pwned"))
    versions = yaml.safe_load((done.outdir / "pipeline_info/versions.yml").read_text())
    assert versions["PLASWEAVE_FLOW"]["plasweave"] == versions["Workflow"]["plasweave"]
    assert (done.outdir / "pipeline_info/timeline.html").stat().st_size


def test_resuming_redoes_only_what_changed_and_leaves_no_stale_file(tmp_path):
    rows = tiny_rows(tmp_path, 4)

    def resume(rows, *arguments, **options):
        if rows:
            write_sheet(tmp_path / "sheet.csv", rows)
        arguments = ("--methods", "weave", "--chunk_size", 2, "-resume", *arguments)
        return launch(tmp_path, "--input", "sheet.csv", *arguments, **options)

    first = resume(rows[:3])
    published = result_files(first.outdir)
    assert not resume(None).ran()
    assert result_files(first.outdir) == published

    stages = ["features", "classify", "weave", "annotate", "results"]
    cohort_steps = {("sheet", "cohort"), ("report", "cohort")}
    assert resume(rows).ran() == {(stage, "chunk0002") for stage in stages} | cohort_steps

    stored = first.outdir / "cohort.plasweave"
    assert "is an input" in resume(rows[:2], "--cohort", stored, succeeds=False).log
    shutil.copy(stored, tmp_path / "earlier.plasweave")

    (tmp_path / "cut.plasweave").write_bytes(stored.read_bytes()[:-9])
    assert "cut.plasweave" in resume(rows, "--cohort", "cut.plasweave", succeeds=False).log
    assert stored.read_bytes() == (tmp_path / "earlier.plasweave").read_bytes()

    notes = first.outdir / "samples/s3/s3.notes.txt"
    notes.write_text("mine")
    assert resume(rows[:2], "--cohort", "earlier.plasweave").ran() <= cohort_steps
    assert list(statuses(first.outdir)) == ["s0", "s1"]
    assert [path for path in first.outdir.rglob("s[23]*") if path.is_file()] == [notes]
    assert not (first.outdir / "samples/s2").exists()
    assert "several batches" in resume(None, succeeds=False).log

    plasweave(tmp_path, "run", rows[3]["assembly"], "-o", "unrelated")
    refused = resume(None, "--cohort", "unrelated/cohort.plasweave", succeeds=False)
    assert "several batches" in refused.log
    shutil.copy(stored, tmp_path / "latest.plasweave")
    resume(None, "--cohort", "earlier.plasweave")
    assert stored.read_bytes() == (tmp_path / "latest.plasweave").read_bytes()
    resume(rows[2:], "--cohort", "latest.plasweave")
    assert list(statuses(first.outdir)) == ["s2", "s3"]


def test_a_lost_binner_costs_its_chunk_and_a_retry_gets_more_memory(tmp_path):
    sheet = write_sheet(tmp_path / "sheet.csv", tiny_rows(tmp_path, 2))
    config = """
    process {
        withName: PLASWEAVE_WALKS {
            beforeScript = { meta.id == 'chunk0002' || task.attempt == 1 ? 'exit 137' : 'true' }
        }
    }
    """
    arguments = ["--input", sheet, "--chunk_size", 1, "--methods", "weave,walks"]
    done = launch(tmp_path, *arguments, config=config)

    assert statuses(done.outdir) == {"s0": "ok", "s1": "failed"}
    assert [path.name for path in (done.outdir / "samples").iterdir()] == ["s0"]
    lost = [task for task in done.tasks("FAILED") if task["chunk"] == "chunk0002"]
    assert [task["memory"] for task in lost] == ["1 GB", "2 GB", "3 GB"]


def test_a_run_in_which_every_task_is_lost_still_reports_and_then_fails(tmp_path):
    sheet = write_sheet(tmp_path / "sheet.csv", tiny_rows(tmp_path, 1))
    launch(tmp_path, "--input", sheet, "--methods", "weave")
    config = "process { withName: PLASWEAVE_FEATURES { beforeScript = 'exit 1' } }"
    done = launch(tmp_path, "--input", sheet, config=config, succeeds=False)
    assert "No sample succeeded" in done.log
    assert statuses(done.outdir) == {"s0": "failed"}
    assert not (done.outdir / "samples/s0").exists()


def test_a_damaged_model_stops_the_run_with_no_retry_and_spares_earlier_results(tmp_path):
    sheet = write_sheet(tmp_path / "sheet.csv", tiny_rows(tmp_path, 1))
    earlier = result_files(launch(tmp_path, "--input", sheet, "--methods", "weave").outdir)
    (tmp_path / "my.model").write_text("not a model")
    done = launch(tmp_path, "--input", sheet, "--model", "my.model", succeeds=False)
    assert "Error: my.model" in done.log
    assert [task["stage"] for task in done.tasks("FAILED")] == ["classify"]
    assert result_files(done.outdir) == earlier


@pytest.mark.parametrize(
    ("names", "path", "message"),
    [
        (["a", "a"], "sheet.csv", "the sample name 'a' repeats"),
        (["a"], "sheet.csv", "nor is any other assembly"),
        (["a"], "results/samples.tsv", "this pipeline did not write it"),
    ],
)
def test_a_bad_sheet_or_a_users_file_in_the_way_stops_all_work(tmp_path, names, path, message):
    (tmp_path / "results").mkdir()
    sheet = write_sheet(tmp_path / path, [{"sample": name, "assembly": "a.gfa"} for name in names])
    before = sheet.read_text()
    done = launch(tmp_path, "--input", sheet, succeeds=False)
    assert message in done.log
    assert [task["stage"] for task in done.tasks()] == ["sheet"]
    assert sheet.read_text() == before
