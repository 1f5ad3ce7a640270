"""A chip, and what the workbench needs to know about its core."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from dunnock.disassembly import Instruction, parse_objdump
from dunnock.tools import Requirement, require, run_tool

if TYPE_CHECKING:
    from dunnock.machine import Machine
    from dunnock.program import Program

KB = 1024


@dataclass(frozen=True)
class Chip:
    name: str
    core: Core
    target: str  # what the compiler calls it
    model: str  # what the simulator calls it
    flash_bytes: int
    ram_start: int
    ram_bytes: int

    @property
    def ram_end(self) -> int:
        """The first address after RAM."""
        return self.ram_start + self.ram_bytes


class Core(ABC):
    """The toolchain and the machine of one kind of processor."""

    name: str  # the key of `source` and `stand_in` in variants.toml
    counts_cycles = True
    flash_sections: Sequence[str]  # output sections that take flash
    ram_sections: Sequence[str]  # and those that take RAM
    libraries: Sequence[str] = ()  # flags that end the command of a link
    ram_offset = 0  # what the linker adds to an address in RAM
    elf_machine = ""  # e_machine of its ELF files, as pyelftools names it: EM_AVR, EM_RL78
    symbol_prefix = ""  # what the compiler writes before a C name
    is_essential = False  # whether `doctor` fails without its requirements

    @abstractmethod
    def requirements(self) -> Sequence[Requirement]:
        """What must be installed."""

    def is_ready(self) -> bool:
        """Whether it can be used without installing or building a toolchain first."""
        return all(item.is_met for item in self.requirements())

    def prepare(self) -> None:
        """Makes it ready, or raises an error that says what to install."""
        require(self.requirements())

    @abstractmethod
    def tool(self, name: str) -> str:
        """The command of a GNU tool for this core, such as `gcc` or `ar`."""

    @abstractmethod
    def compiler(self, chip: Chip) -> list[str]:
        """The command, with flags, that compiles C and assembly for the chip."""

    @abstractmethod
    def linker(self, chip: Chip) -> list[str]:
        """The command, with flags, that links a program for the chip."""

    @abstractmethod
    def start(self, program: Program) -> Machine:
        """A machine that has run the program's start-up code, and is ready for calls."""

    def check_source(self, chip: Chip, source: Path, folder: Path) -> None:  # noqa: B027
        """Raises an error for what its tools would silently get wrong. `folder` is for scratch."""

    def disassemble(self, elf: Path) -> Mapping[int, Instruction]:
        """The instructions of a linked program, by address."""
        return parse_objdump(run_tool([self.tool("objdump"), "-d", "-z", str(elf)]))
