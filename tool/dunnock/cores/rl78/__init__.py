"""The RL78 S2 core: GNU's toolchain, and GDB's simulator with a clock count of our own."""

from collections.abc import Sequence
from pathlib import Path

from dunnock.cores.base import KB, Chip, Core
from dunnock.cores.rl78 import toolchain
from dunnock.cores.rl78.conventions import GccConvention, Rl78Machine
from dunnock.cores.rl78.strict import check_assembly
from dunnock.machine import Machine
from dunnock.paths import LIBRARY
from dunnock.program import Program
from dunnock.runner_process import RunnerProcess, compile_runner
from dunnock.tools import Requirement, require, run_tool

_HERE = Path(__file__).parent
_SIMULATOR_LIBRARIES = ("sim", "opcodes", "bfd", "sframe", "iberty", "z")


class Rl78Core(Core):
    name = "rl78"
    flash_sections = (".rodata", ".text", ".data")
    ram_sections = (".data", ".bss")
    ram_offset = 0xF0000
    elf_machine = "EM_RL78"
    symbol_prefix = "_"
    libraries = ("-lgcc",)

    def requirements(self) -> Sequence[Requirement]:
        for_building = () if toolchain.is_built() else toolchain.BUILD_REQUIREMENTS
        return (Requirement("cc", "gcc"), *for_building)

    def is_ready(self) -> bool:
        return toolchain.is_built() and super().is_ready()

    def prepare(self) -> None:
        require(self.requirements())
        toolchain.build_toolchain()

    def tool(self, name: str) -> str:
        return str(toolchain.toolchain_folder() / "bin" / f"{toolchain.TARGET}-{name}")

    def compiler(self, chip: Chip) -> list[str]:
        return [self.tool("gcc"), "-Os", "-ffreestanding"]

    def linker(self, chip: Chip) -> list[str]:
        script, start = _HERE / "memory.ld", _HERE / "start.s"
        # Without --relax, the linker keeps 4 unused bytes of jump table for each symbol.
        return [self.tool("gcc"), "-nostdlib", "-Wl,--relax", "-T", str(script), str(start)]

    def check_source(self, chip: Chip, source: Path, folder: Path) -> None:
        if source.suffix == ".S":
            text = run_tool([*self.compiler(chip), "-I", LIBRARY, "-E", source])
            check_assembly(text, self.tool("as"), folder)

    def runner(self) -> Path:
        simulator = toolchain.toolchain_folder() / "sim"
        flags = [f"-I{simulator}", f"-L{simulator}", *(f"-l{n}" for n in _SIMULATOR_LIBRARIES)]
        sources = ["protocol.c", "rl78.c", "rl78_clocks.c", "rl78_decode.c"]
        return compile_runner(sources, ["-flto", "-Wl,--wrap=rl78_decode_opcode", *flags])

    def start(self, program: Program) -> Machine:
        process = RunnerProcess([self.runner(), program.chip.model])
        return Rl78Machine(program, process, GccConvention())


# The memory of a mid-sized RL78/G13, less the short-address RAM from 0xFFE20 up.
CHIPS = (Chip("rl78", Rl78Core(), "rl78", "s2", 128 * KB, 0xCF00, 0xFE20 - 0xCF00),)
