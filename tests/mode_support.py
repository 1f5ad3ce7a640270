"""What the tests of the modes share."""

from contextlib import contextmanager
from dataclasses import replace

import pytest

from dunnock.chips import CHIPS
from dunnock.cores.avr import AvrCore
from dunnock.kinds import driver_for
from dunnock.kinds.mode import RefusedError
from support import ATMEGA128, CATALOGUE


class ClangCore(AvrCore):
    def compiler(self, chip):
        return ["clang-19", "--target=avr", "-mmcu=atmega328p", "-Os", "-I/usr/lib/avr/include"]


HOST = CHIPS["host"]
CLANG = replace(CHIPS["atmega328p"], name="atmega328p-clang", core=ClangCore())

# The assembly, and the C under the sanitizers.
on_both = pytest.mark.parametrize("chip", [ATMEGA128, HOST], ids=lambda chip: chip.name)


@contextmanager
def started(name, chip):
    driver = driver_for(CATALOGUE.build(name), chip)
    with driver.start(chip) as machine:
        yield driver, machine


@contextmanager
def refused(status):
    with pytest.raises(RefusedError) as caught:
        yield
    assert caught.value.status == status


def flipped(data, index, bit=0):
    changed = bytearray(data)
    changed[index] ^= 1 << bit
    return bytes(changed)
