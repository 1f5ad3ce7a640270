"""The AVR core: avr-gcc, its calling convention, and libsimavr."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from dunnock.cores.base import KB, Chip, Core
from dunnock.machine import Machine
from dunnock.program import Program
from dunnock.runner_process import RunnerProcess, compile_runner
from dunnock.simulator import Convention, Frame, SimulatedMachine
from dunnock.tools import Requirement

_SREG, _SP = 32, 33
_INTERRUPTS_ENABLED = 0x80
_FIRST_ARGUMENT_END, _LAST_ARGUMENT = 26, 8


class AvrConvention(Convention):
    register_names = (*(f"r{number}" for number in range(32)), "SREG", "SPL", "SPH")

    def enter(self, arguments: Sequence[bytes], ram_end: int, noise: Random) -> Frame:
        registers = bytearray(noise.randbytes(len(self.register_names)))
        registers[1] = 0
        stacked = b""
        register = _FIRST_ARGUMENT_END
        for argument in arguments:
            register -= len(argument) + len(argument) % 2
            if register >= _LAST_ARGUMENT:
                registers[register : register + len(argument)] = argument
            else:
                stacked += argument
        registers[_SP:] = (ram_end - len(stacked) - 1).to_bytes(2, "little")
        return Frame(bytes(registers), stacked)

    def breaches(self, before: bytes, after: bytes) -> list[str]:
        found = [f"changed r{n}" for n in (*range(2, 18), 28, 29) if before[n] != after[n]]
        if after[1]:
            found.append("left r1 nonzero")
        if before[_SP:] != after[_SP:]:
            found.append("changed the stack pointer")
        if (before[_SREG] ^ after[_SREG]) & _INTERRUPTS_ENABLED:
            found.append("changed the interrupt flag")
        return found

    def result(self, registers: bytes, size: int) -> bytes:
        first = _FIRST_ARGUMENT_END - size - size % 2
        return registers[first : first + size]


class AvrCore(Core):
    name = "avr"
    flash_sections = (".text", ".data")
    ram_sections = (".data", ".bss", ".noinit")
    ram_offset = 0x800000
    elf_machine = "EM_AVR"
    is_essential = True

    def requirements(self) -> Sequence[Requirement]:
        return (
            Requirement("avr-gcc", "gcc-avr"),
            Requirement("avr-ar", "binutils-avr"),
            Requirement("/usr/lib/avr/include/avr/pgmspace.h", "avr-libc"),
            Requirement("cc", "gcc"),
            Requirement("/usr/include/simavr/sim_avr.h", "libsimavr-dev"),
            Requirement("/usr/include/libelf.h", "libelf-dev"),
        )

    def tool(self, name: str) -> str:
        return f"avr-{name}"

    def compiler(self, chip: Chip) -> list[str]:
        return [self.tool("gcc"), f"-mmcu={chip.target}", "-Os"]

    def linker(self, chip: Chip) -> list[str]:
        return [self.tool("gcc"), f"-mmcu={chip.target}"]

    def runner(self) -> Path:
        return compile_runner(["protocol.c", "avr.c"], ["-lsimavr", "-lelf"])

    def start(self, program: Program) -> Machine:
        process = RunnerProcess([self.runner(), program.chip.model])
        return SimulatedMachine(program, process, AvrConvention())


_CORE = AvrCore()

CHIPS = (
    Chip("atmega128", _CORE, "atmega128", "atmega128", 128 * KB, 0x100, 4 * KB),
    # simavr has no ATmega163. The ATmega16 has the same memory map and instruction timings.
    Chip("atmega163", _CORE, "atmega163", "atmega16", 16 * KB, 0x60, 1 * KB),
    Chip("atmega328p", _CORE, "atmega328p", "atmega328p", 32 * KB, 0x100, 2 * KB),
    Chip("atmega2560", _CORE, "atmega2560", "atmega2560", 256 * KB, 0x200, 8 * KB),
    Chip("atmega32u4", _CORE, "atmega32u4", "atmega32u4", 32 * KB, 0x100, 2560),
    Chip("atmega8", _CORE, "atmega8", "atmega8", 8 * KB, 0x60, 1 * KB),
    Chip("attiny85", _CORE, "attiny85", "attiny85", 8 * KB, 0x60, 512),
)
