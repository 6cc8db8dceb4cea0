"""Makes every table and plot of docs/benchmark.md.

    python benchmarks/run.py DATA WORK --gplascc PROGRAM [--section NAME]... [--limit N]

Everything of plasweave's is computed afresh. WORK holds what is too slow for that: gplasCC's bins
and the simulated assemblies (`--section peers` makes them), and the cross-validated results.
"""

import os

# Timings are of one thread. This must come before numpy is imported.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

import sys
import time
import traceback
from pathlib import Path
from typing import Annotated

import typer
from suite import accuracy, answers, crossvalidation, inputs, peers, speed, stages, widening
from suite.page import Unavailable, copy_page, fill_region
from suite.study import Study

from plasweave.stages import METHODS

REPOSITORY = Path(__file__).resolve().parents[1]
PAGE = REPOSITORY / "docs" / "benchmark.md"
SECTIONS = {
    "accuracy": accuracy.accuracy,
    "flow": accuracy.flow_time,
    "confidence": answers.confidence,
    "circular": answers.circular,
    "resistance": answers.resistance,
    "inputs": inputs.input_kinds,
    "crossvalidation": crossvalidation.crossvalidation,
    "widening": widening.widened_genera,
    "speed": speed.beside_gplascc,
    "batch": speed.batch,
    "stages": stages.stage_times,
    "pipeline": stages.pipeline_times,
}


def main(
    data: Annotated[Path, typer.Argument(exists=True, help="The unpacked isolates.")],
    work: Annotated[Path, typer.Argument(help="Slow results that are kept between runs.")],
    gplascc: Annotated[Path | None, typer.Option(exists=True, help="gplasCC's program.")] = None,
    section: Annotated[
        list[str] | None, typer.Option(help=f"Of {', '.join(SECTIONS)}; or peers.")
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, help="A trial on so many isolates, into WORK/trial.")
    ] = None,
    method: Annotated[list[str] | None, typer.Option(help="Binners besides weave.")] = None,
    model: Annotated[Path | None, typer.Option(exists=True, help="Another model.")] = None,
    shared: Annotated[Path, typer.Option(help="Holds formats/ and parity/.")] = (
        REPOSITORY.parent / "shared"
    ),
    jobs: Annotated[int, typer.Option(min=1, help="Isolates to score at once.")] = 2,
) -> None:
    names = section or [name for name in SECTIONS if not (limit and name == "pipeline")]
    if unknown := ({*names} - {*SECTIONS, "peers"}) | ({*(method or ())} - {*METHODS}):
        raise typer.BadParameter(f"there is no {', '.join(sorted(unknown))}")
    page = copy_page(PAGE, work / "trial") if limit else PAGE
    study = Study(
        *(path.resolve() for path in (data, work, shared, page.parent)),
        gplascc=gplascc and gplascc.absolute(),
        model=model and model.resolve(),
        methods=tuple(m for m in METHODS if m == "weave" or m in (method or METHODS)),
        limit=limit,
        jobs=jobs,
    )
    if "peers" in names:
        peers.run_peers(study)
    failed = [name for name in SECTIONS if name in names and not run_section(name, study, page)]
    if failed:
        sys.exit(f"Not measured: {', '.join(failed)}")


def run_section(name: str, study: Study, page: Path) -> bool:
    """A section that cannot be measured loses its old figures, and the others go on."""
    started, measured = time.monotonic(), False
    try:
        text, measured = "\n\n".join(SECTIONS[name](study)), True
    except Unavailable as cause:
        text = f"Not measured: {cause}."
    except Exception:
        traceback.print_exc()
        text = "Not measured: the benchmark failed."
    fill_region(page, name, text)
    print(f"## {name} ({time.monotonic() - started:.0f} s)\n\n{text}\n", flush=True)
    return measured


if __name__ == "__main__":
    typer.run(main)
