"""Measuring builds. docs/counting.md gives the method."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from dunnock.catalogue import Build
from dunnock.cores.base import Chip
from dunnock.errors import DunnockError, unknown
from dunnock.footprint import Footprint
from dunnock.kinds import driver_for
from dunnock.kinds.base import Driver, Usage

_SEEDS = (1, 2)  # two sets of keys and data, which the machine requires to take the same cycles


@dataclass(frozen=True)
class Measurement:
    """The cost of one usage of one build, from runs that gave the right output."""

    build: Build
    chip: Chip
    usage: str
    footprint: Footprint
    context: int
    stack: int
    cycles: Mapping[str, int]

    @property
    def flash(self) -> int:
        return self.footprint.flash.size

    @property
    def ram(self) -> int:
        return self.footprint.ram.size + self.context + self.stack


def measure_usage(driver: Driver, chip: Chip, usage: Usage) -> Measurement:
    if not chip.core.counts_cycles:
        raise DunnockError(f"the chip {chip.name!r} is for testing: it has no cycle counts")
    cycles = {}
    stack = 0
    with driver.start(chip, usage) as machine:
        for name, workload in usage.workloads.items():
            for seed in _SEEDS:
                calls = workload(machine, Random(seed))
                cycles[name] = sum(call.cycles for call in calls)
                stack = max(stack, *(call.stack for call in calls))
        program = machine.program
    context = sum(program.sizes[name] for name in usage.contexts)
    return Measurement(driver.build, chip, usage.name, program.footprint, context, stack, cycles)


def usage_names(build: Build, chip: Chip) -> Sequence[str]:
    return [usage.name for usage in driver_for(build, chip).usages()]


@cache
def measure(build: Build, chip: Chip, usage: str) -> Measurement:
    """The figures of the code that runs under this build's name."""
    driver = driver_for(build, chip)
    usages = {each.name: each for each in driver.usages()}
    if usage not in usages:
        raise unknown(f"usage of {build.name}", usage, usages)
    return measure_usage(driver, chip, usages[usage])
