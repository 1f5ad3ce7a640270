"""Each algorithm in plain Python, step by step as its standard has it.

A module has an object for each of its algorithms, named as in variants.toml. `values` says
which operations they may use.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from dunnock.catalogue import Algorithm


@dataclass(frozen=True)
class CipherSpec:
    encrypt: Callable[[Sequence[int], Sequence[int]], list[int]]  # key, block
    decrypt: Callable[[Sequence[int], Sequence[int]], list[int]]


@dataclass(frozen=True)
class HashSpec:
    digest: Callable[[Sequence[int], int], list[int]]  # message, its length in bits


def spec_of(algorithm: Algorithm) -> Any:
    return getattr(import_module(f"{__name__}.{algorithm.spec}"), algorithm.name)
