"""The six instructions of the AES extension for AVR: their encodings and what they compute.

It is the reference for the simulator and the hardware. Register values may be symbolic.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from dunnock.spec.field import INVERSE_SBOX, SBOX, times

# The two different quadrants of the matrices of MixColumns and InvMixColumns.
QUADRANTS = {
    "aesenc1": ((0x02, 0x03), (0x01, 0x02)),
    "aesenc2": ((0x01, 0x01), (0x03, 0x01)),
    "aesdec1": ((0x0E, 0x0B), (0x09, 0x0E)),
    "aesdec2": ((0x0D, 0x09), (0x0B, 0x0D)),
}
MNEMONICS = (*QUADRANTS, "aessbox", "aesinvsbox")


@dataclass(frozen=True)
class AesInstruction:
    """One word long. It changes no flag."""

    mnemonic: str
    rd: int
    rr: int

    def __str__(self) -> str:
        return f"{self.mnemonic} r{self.rd}, r{self.rr}"

    @property
    def cycles(self) -> int:
        return 2 if self.mnemonic in QUADRANTS else 1

    def execute(self, registers: Sequence[int]) -> dict[int, int]:
        """The registers that it writes, by number, with their new values."""
        a, b = registers[self.rd], registers[self.rr]
        if self.mnemonic == "aessbox":
            return {self.rd: a ^ SBOX[b]}
        if self.mnemonic == "aesinvsbox":
            return {self.rd: INVERSE_SBOX[a] ^ b}
        if self.mnemonic.startswith("aesenc"):
            a, b = SBOX[a], SBOX[b]
        sums = (0, 0) if self.mnemonic == "aesdec1" else (registers[0], registers[1])
        return {
            row: sums[row] ^ times(left)[a] ^ times(right)[b]
            for row, (left, right) in enumerate(QUADRANTS[self.mnemonic])
        }


def _state_register(field: int) -> int:
    """The register among r2-r17 that equals the field modulo 16."""
    return (field - 2) % 16 + 2


def decode(word: int) -> AesInstruction | None:
    """The instruction with this opcode, if it is one of the extension."""
    match word & 0xFE08:
        case 0xF808:  # 1111 100r rrrr 1ddd
            return AesInstruction("aessbox", 16 + (word & 7), word >> 4 & 31)
        case 0xFA08:  # 1111 101r rrrd 1ddd
            rd = _state_register(word >> 1 & 8 | word & 7)
            return AesInstruction("aesinvsbox", rd, 16 + (word >> 5 & 15))
        case 0xFC08:  # 1111 110m vddd 1rrr
            rd, rr = _state_register(word >> 3 & 14), _state_register(word << 1 & 14)
            return AesInstruction(MNEMONICS[word >> 7 & 3], rd, rr + 1)
    return None
