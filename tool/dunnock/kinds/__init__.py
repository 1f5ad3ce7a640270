"""A module for each `kind` in variants.toml. Its DRIVER calls builds of that kind."""

from importlib import import_module

from dunnock.catalogue import Build, load_catalogue
from dunnock.cores.base import Chip
from dunnock.kinds.base import Driver


def driver_for(build: Build, chip: Chip, prefix: str | None = None) -> Driver:
    """The driver of the code that runs under the build's name on this chip."""
    resolved = load_catalogue().resolve(build, chip.core.name)
    driver: Driver = import_module(f"{__name__}.{resolved.kind}").DRIVER(resolved, prefix)
    return driver
