"""The chips that the workbench can build for and run. Each module of `cores` lists its own."""

from importlib import import_module
from pkgutil import iter_modules

from dunnock import cores
from dunnock.cores.base import Chip
from dunnock.errors import unknown

DEFAULT_CHIP = "atmega128"

CHIPS: dict[str, Chip] = {
    chip.name: chip
    for module in iter_modules(cores.__path__, f"{cores.__name__}.")
    for chip in getattr(import_module(module.name), "CHIPS", ())
}


def find_chip(name: str) -> Chip:
    if name.lower() not in CHIPS:
        raise unknown("chip", name, CHIPS)
    return CHIPS[name.lower()]
