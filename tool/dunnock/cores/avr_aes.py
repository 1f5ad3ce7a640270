"""The AVR core with the AES extension."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from dunnock.cores.avr import AvrCore
from dunnock.cores.base import KB, Chip
from dunnock.disassembly import Instruction
from dunnock.runner_process import compile_runner
from dunnock.spec.aes_extension import decode


class AvrAesCore(AvrCore):
    name = "avr+aes"
    is_essential = False

    def __init__(self, sbox_cycles: int = 1) -> None:
        """`sbox_cycles` is the time of AESSBOX and AESINVSBOX: 1 in rtl/, and 2 in the paper."""
        self.sbox_cycles = sbox_cycles

    def runner(self) -> Path:
        flags = [f"-DSBOX_CYCLES={self.sbox_cycles}", "-lsimavr", "-lelf"]
        return compile_runner(["protocol.c", "avr.c", "avr_aes.c"], flags)

    def disassemble(self, elf: Path) -> Mapping[int, Instruction]:
        return {address: _named(each) for address, each in super().disassemble(elf).items()}


def _named(instruction: Instruction) -> Instruction:
    """objdump shows an instruction of the extension as an unknown word."""
    ours = decode(int.from_bytes(instruction.code[:2], "little"))
    return replace(instruction, text=str(ours)) if ours else instruction


CHIPS = (Chip("avr+aes", AvrAesCore(), "atmega128", "atmega128", 128 * KB, 0x100, 4 * KB),)
