"""`plasweave train`."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from plasweave.cli.options import with_options
from plasweave.train.settings import TrainSettings


@with_options(TrainSettings)
def command(
    output: Annotated[Path, typer.Option("--output", "-o", help="The model file to write.")],
    settings: TrainSettings,
    samplesheet: Annotated[
        Path | None,
        typer.Argument(help="For a new model: sample, assembly, reference; lineage if known."),
    ] = None,
    threads: Annotated[
        int, typer.Option(min=1, help="For growing trees. More than one needs idle cores.")
    ] = 1,
) -> None:
    from plasweave.train.stage import train

    logging.basicConfig(level=logging.INFO, format="%(message)s")
    train(samplesheet, output, settings, threads)
    typer.echo(f"Wrote the model. Use it with --model {output}", err=True)
