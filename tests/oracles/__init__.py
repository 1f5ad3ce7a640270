"""Independent implementations from PyPI, a module for each family; failing one, our own model."""

from importlib import import_module
from pkgutil import iter_modules

from dunnock.spec import spec_of

_FAMILIES = [import_module(module.name) for module in iter_modules(__path__, f"{__name__}.")]

CIPHERS = {name: f for family in _FAMILIES for name, f in getattr(family, "CIPHERS", {}).items()}
HASHES = {name: f for family in _FAMILIES for name, f in getattr(family, "HASHES", {}).items()}


def encrypt(algorithm, key, block):
    return bytes(CIPHERS.get(algorithm.name, spec_of(algorithm).encrypt)(key, block))


def digest(algorithm, message):
    if algorithm.name in HASHES:
        return bytes(HASHES[algorithm.name](message))
    return bytes(spec_of(algorithm).digest(message, 8 * len(message)))
