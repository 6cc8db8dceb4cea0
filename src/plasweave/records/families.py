"""A family of proteins that plasmids need."""

from dataclasses import dataclass
from typing import Literal

Role = Literal["replication", "relaxase", "atpase", "coupling"]


@dataclass(frozen=True, order=True)
class Family:
    role: Role
    name: str
    model: bytes
    """Its profile, in HMMER's binary format."""

    @property
    def kind(self) -> Literal["replicon", "relaxase", "mating_pair"]:
        if self.role == "replication":
            return "replicon"
        return "relaxase" if self.role == "relaxase" else "mating_pair"
