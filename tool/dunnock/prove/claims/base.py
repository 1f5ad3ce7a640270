"""The form of a claim."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Claim:
    """For all secrets of these sizes, each run gives the expected bytes."""

    name: str
    secrets: Mapping[str, int]  # their sizes
    expected: Callable[..., Sequence[Any]]  # of the secrets
    runs: Sequence[Callable[..., bytes]]  # of a machine and the secrets
