"""The machine that the workbench runs on: the C code under the sanitizers, with no cycle counts."""

import struct
from collections.abc import Sequence

from dunnock.cores.base import Chip, Core
from dunnock.errors import MisbehaviourError
from dunnock.machine import Argument, Buffer, Machine, Outcome
from dunnock.paths import RUNNER_SOURCES
from dunnock.program import Program
from dunnock.runner_process import RunnerDiedError, RunnerProcess
from dunnock.tools import Requirement

_WORD = struct.calcsize("P")
_FLAGS = ["-O2", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


class HostMachine(Machine):
    pointer_bytes = _WORD
    far_address_bytes = _WORD

    def __init__(self, program: Program) -> None:
        super().__init__(program, RunnerProcess([program.path]))

    def _allocate(self, size: int, *, in_flash: bool, far: bool) -> Buffer:
        return Buffer(int(self._runner.ask(f"allocate {size:x}")[1], 16), size)

    def _release(self, buffer: Buffer) -> None:
        self._runner.tell(f"free {buffer.address:x}")

    def _execute(self, function: str, arguments: Sequence[Argument], result_bytes: int) -> Outcome:
        words = [
            int.from_bytes(data[start : start + _WORD], "little")
            for data in map(self.encode, arguments)
            for start in range(0, len(data), _WORD)
        ]
        entry = self.program.image.address_of(function)
        try:
            reply = self._runner.ask(" ".join(["call", *(f"{n:x}" for n in (entry, *words))]))
        except RunnerDiedError as error:
            raise MisbehaviourError(f"{function} crashed: {error.complaint}") from error
        result = b"".join(int(word, 16).to_bytes(_WORD, "little") for word in reply[1:])
        return Outcome(cycles=0, stack=0, result=result[:result_bytes])


class HostCore(Core):
    name = "host"
    counts_cycles = False
    flash_sections = (".text", ".rodata", ".data")
    ram_sections = (".data", ".bss")

    def requirements(self) -> Sequence[Requirement]:
        return (Requirement("gcc", "gcc"), Requirement("ar", "binutils"))

    def tool(self, name: str) -> str:
        return name

    def compiler(self, chip: Chip) -> list[str]:
        return ["gcc", *_FLAGS, "-Wa,--noexecstack"]

    def linker(self, chip: Chip) -> list[str]:
        return ["gcc", *_FLAGS, "-no-pie", "-Wl,--wrap=main", str(RUNNER_SOURCES / "host.c")]

    def start(self, program: Program) -> Machine:
        return HostMachine(program)


CHIPS = (Chip("host", HostCore(), "host", "host", 1 << 30, 0, 1 << 30),)
