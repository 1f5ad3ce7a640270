"""What the tests of the modes share."""

from contextlib import contextmanager

import pytest

from dunnock.chips import CHIPS
from dunnock.kinds import driver_for
from dunnock.kinds.mode import RefusedError
from support import ATMEGA128, CATALOGUE

HOST = CHIPS["host"]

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
