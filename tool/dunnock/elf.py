"""Reading what the workbench needs from ELF files."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from dunnock.errors import unknown


@dataclass(frozen=True)
class Symbol:
    name: str
    address: int
    size: int
    is_code: bool
    is_function: bool


@dataclass(frozen=True)
class Image:
    """A linked program."""

    flash: Sequence[tuple[int, bytes]]  # load address and contents
    symbols: Sequence[Symbol]

    @property
    def flash_end(self) -> int:
        return max(address + len(data) for address, data in self.flash)

    @cached_property
    def _by_name(self) -> dict[str, Symbol]:
        return {symbol.name: symbol for symbol in self.symbols}

    def address_of(self, name: str) -> int:
        """The address of a C name, which some compilers write with an underscore before it."""
        symbol = self._by_name.get(name) or self._by_name.get(f"_{name}")
        if symbol is None:
            raise unknown("function", name, (s.name for s in self.symbols if s.is_function))
        return symbol.address

    def describe(self, address: int) -> str:
        """An address, with the function that it lies in."""
        for symbol in self.symbols:
            if symbol.is_code and 0 <= address - symbol.address < symbol.size:
                return f"0x{address:04x} ({symbol.name}+0x{address - symbol.address:x})"
        return f"0x{address:04x}"


def _symbols(elf: ELFFile) -> list[Symbol]:
    sections = list(elf.iter_sections())
    code = {n for n, s in enumerate(sections) if s["sh_flags"] & SH_FLAGS.SHF_EXECINSTR}
    return [
        Symbol(
            symbol.name,
            symbol["st_value"],
            symbol["st_size"],
            is_code=symbol["st_shndx"] in code,
            is_function=symbol["st_info"]["type"] == "STT_FUNC",
        )
        for table in sections
        if isinstance(table, SymbolTableSection)
        for symbol in table.iter_symbols()
        if symbol.name and symbol["st_shndx"] not in ("SHN_UNDEF", "SHN_ABS")
    ]


def read_image(path: Path) -> Image:
    with path.open("rb") as stream:
        elf = ELFFile(stream)
        loaded = [s for s in elf.iter_segments("PT_LOAD") if s["p_filesz"]]
        return Image([(s["p_paddr"], s.data()) for s in loaded], _symbols(elf))


def read_alignments(path: Path) -> dict[str, int]:
    """The alignment of each section of an object file."""
    with path.open("rb") as stream:
        return {s.name: s["sh_addralign"] for s in ELFFile(stream).iter_sections()}
