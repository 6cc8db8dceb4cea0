"""Settings of `train`."""

from pathlib import Path

from pydantic import Field

from plasweave.options import Options


class TrainSettings(Options):
    references: tuple[Path, ...] = Field(
        (), description="A closed genome or a plasmid collection (FASTA), or a folder of them."
    )
    model: Path | None = Field(None, description="The model to widen, if not the shipped one.")
