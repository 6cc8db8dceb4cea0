"""The `train` stage."""

from importlib.util import find_spec
from pathlib import Path

from plasweave.errors import PlasweaveError, bad_file
from plasweave.model.file import is_model, load_model, save_model
from plasweave.train.settings import TrainSettings
from plasweave.train.widen import FASTA_NAME, survey_additions, widen_model


def train(sheet: Path | None, output: Path, settings: TrainSettings, threads: int = 1) -> None:
    """A sheet gives a new model. The references widen that one, or else an earlier one."""
    _check_request(sheet, output, settings)
    additions = survey_additions(settings.references)
    if sheet:
        from plasweave.train.specimens import fit_sheet

        model = fit_sheet(sheet, threads)
    else:
        model = load_model(settings.model)
    save_model(widen_model(model, additions), output)


def _check_request(sheet: Path | None, output: Path, settings: TrainSettings) -> None:
    if not sheet and not settings.references:
        raise PlasweaveError("give --references to widen a model, or a sample sheet for a new one")
    if sheet and FASTA_NAME.search(sheet.name):
        raise bad_file(sheet, "FASTA, not a sample sheet; put --references before each file")
    if sheet and settings.model:
        raise PlasweaveError("a sample sheet gives a new model; leave out the sheet or --model")
    if sheet and find_spec("lightgbm") is None:
        raise PlasweaveError("a new model needs LightGBM: install plasweave with its `train` extra")
    if output.is_dir() or not output.parent.is_dir():
        raise PlasweaveError(f"{output} must name a file in a folder that exists")
    if output.exists() and output.stat().st_size and not is_model(output):
        raise PlasweaveError(f"{output} exists and is not a model; give --output another name")
