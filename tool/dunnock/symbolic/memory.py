"""RAM and flash of symbolic bytes, and the rules of access to them."""

from collections.abc import Sequence
from typing import Any

from dunnock.machine.interface import Buffer
from dunnock.symbolic.addresses import Base, Pair, Pointer
from dunnock.symbolic.algebra import Step
from dunnock.symbolic.cones import Cone
from dunnock.symbolic.findings import ObstacleError, unsafe
from dunnock.symbolic.slices import JUNK, LANE_0, LANES_OF, Span, unknown_lanes
from dunnock.symbolic.values import Values

_READABLE, _WRITABLE = 1, 2
_MOST_SUMS = 6  # bytes and carries between an index and its address


def _stray() -> ObstacleError:
    return unsafe("uses an address that is no base plus a known offset, as after a lost carry")


class PausedError(Exception):
    """The code is about to read the byte that was being watched for."""


class Overlay(dict[int, int | None]):
    """What one way of a branch has written, over the RAM as it was."""

    def __init__(self, under: Any) -> None:
        super().__init__()
        self._under = under

    def __missing__(self, address: int) -> Any:
        return self._under[address]


class Memory:
    """A cell of RAM is None while it holds nothing that may be relied on."""

    def __init__(self, values: Values, flash_bytes: int) -> None:
        self.values = values
        self.ram: Any = [None] * 0x10000  # a list, or an Overlay
        self.flash = [0xFF] * flash_bytes
        self.top = 0  # the lowest address of the stack in use
        self.lowest_top = 0
        self.dead_stack: dict[int, int] = {}  # what was left in each cell that the stack gave up
        self.stack: Base | None = None  # set if addresses are unknown
        self.movable_flash: list[Base] = []  # its tables and buffers, then
        self._regions: Sequence[Buffer] = ()
        self._rights = bytearray()
        self._floor = self._ceiling = 0
        self._pause: int | None = None

    def allow(self, regions: Sequence[Buffer], floor: int, top: int, ceiling: int) -> None:
        """Sets what a call may use: the regions, and a stack between floor and ceiling."""
        self._regions, self._pause = regions, None
        self._rights = bytearray(0x10000)
        for region in sorted(regions, key=lambda region: region.writable):
            if not region.in_flash:
                rights = bytes([_WRITABLE if region.writable else _READABLE]) * region.size
                self._rights[region.address : region.address + region.size] = rights
        self._floor, self._ceiling = floor, ceiling
        self.lowest_top = top
        self.set_top(top)

    def pause_at(self, address: int) -> None:
        """For the call that has just been allowed."""
        self._pause, self._rights[address] = address, 0

    def set_top(self, top: int) -> None:
        self.top = top
        if self.stack:
            self.stack.unused = top - self.stack.address

    def stack_pointer(self, address: int) -> Pair:
        """The bytes of an address in the stack."""
        if self.stack:
            return self.values.addresses.pair(self.stack, address - self.stack.address)
        return address & 0xFF, address >> 8

    def stack_address(self, low: int, high: int) -> int:
        """The reverse."""
        address, reach, base = self.locate(low, high)
        if reach or base is not self.stack:
            raise unsafe("makes the stack pointer depend on more than where the stack lies")
        return address

    def plain_address(self, pointer: Pointer | None, displacement: int, size: int) -> int:
        """Of a byte or an aligned word well within an object in RAM, and otherwise 0.

        Most accesses are such, and need neither `locate` nor `check_base`.
        """
        if pointer:
            base, offset, secret = pointer
            offset += displacement
            is_known = secret == (0, 0) and not (offset | base.alignment) % size
            if is_known and base.unused <= offset <= base.size - size and not base.in_flash:
                return base.address + offset
        return 0

    def locate(self, low: int, high: int) -> "tuple[int, Reach | None, Base | None]":
        """The known part of an address, any secret part, and the object that it belongs to."""
        if low < 256 and high < 256:
            return high << 8 | low, None, None
        if pointer := self.values.addresses.pointer(low, high):
            base, offset, secret = pointer
            reach = self.reach(*secret) if secret != (0, 0) else None
            return base.address + offset & 0xFFFF, reach, base
        if self.stack and (low | high) & JUNK:
            raise _stray()
        return 0, self.reach(low, high), None

    def check_base(self, base: Base | None, first: int, last: int, *, in_flash: bool) -> None:
        """An access must lie in the object that its address came from."""
        if base:
            if base.in_flash != in_flash:
                raise unsafe(f"looks for {base.name} in the wrong memory")
            is_allowed = self._rights[first] or first >= self.top or first == self._pause
            if in_flash or is_allowed:  # or the access itself fails
                self.within(base, first - base.address, last + 1 - first)
        elif self.stack:
            movable = self.movable_flash if in_flash else [self.stack]  # which spans all RAM
            if any(each.address <= last and first < each.address + each.size for each in movable):
                raise _stray()

    def within(self, base: Base, offset: int, size: int, alignment: int = 1) -> int:
        """The address of some bytes of an object."""
        if not base.unused <= offset <= base.size - size:
            place = f"{size} bytes at offset {offset} of {base.name}"
            raise unsafe(f"may use {place}, which is not all in one table or buffer")
        if base.alignment % alignment or offset % alignment:
            raise unsafe(f"accesses a word of {base.name} at what may be an odd address")
        return base.address + offset

    def move_stack_top(self, top: int) -> None:
        """What lies below the stack is lost, since an interrupt may overwrite it."""
        if not self._floor <= top <= self._ceiling:
            raise unsafe(f"points the stack at 0x{top:04x}, where an interrupt would do harm")
        for address in range(self.top, top):
            if (value := self.ram[address]) is not None:
                self.dead_stack[address] = value
                self.ram[address] = None
        self.set_top(top)
        if top < self.lowest_top:
            self.lowest_top = top

    def peek(self, address: int) -> int:
        value: int | None = self.ram[address]
        if value is None:
            value = self.ram[address] = self.values.junk()
        return value

    def load(self, address: int) -> int:
        if not (self._rights[address] or self.top <= address < self._ceiling):
            if address == self._pause and not isinstance(self.ram, Overlay):
                raise PausedError
            raise unsafe(f"reads from 0x{address:04x}, outside its buffers and stack")
        value: int | None = self.ram[address]
        return self.peek(address) if value is None else value

    def store(self, address: int, value: int | None) -> None:
        if not (self._rights[address] == _WRITABLE or self.top <= address < self._ceiling):
            raise unsafe(f"writes to 0x{address:04x}, outside its buffers and stack")
        self.ram[address] = value

    def load_flash(self, address: int) -> int:
        self._check_one_region(address, address, in_flash=True)
        return self.flash[address]

    def _check_one_region(self, first: int, last: int, *, in_flash: bool) -> None:
        """Within one region every address takes the same time."""
        for region in self._regions:
            start = region.address
            if region.in_flash == in_flash and start <= first <= last < start + region.size:
                return
        if in_flash or not self.top <= first <= last < self._ceiling:
            place = f"0x{first:04x}" + (f" to 0x{last:04x}" if last != first else "")
            memory = "flash" if in_flash else "RAM"
            raise unsafe(f"may use {memory} at {place}, which is not all in one table or buffer")

    def reach(self, low: int, high: int) -> "Reach":
        """All that an address with secret bits can be."""
        if high < 256 and self.values.rank(low) not in self.values.sums.ranks:
            return IndexReach(high << 8, low)
        return self._as_base_plus_index(low, high) or self._tabulate_address(low, high)

    def _as_base_plus_index(self, low: int, high: int) -> "Reach | None":
        """The usual way to an unaligned table: a known address plus a byte, with the carry."""
        if low < 256:
            return None
        _, step, first, operands = self.values.origins[low >> 8]
        if step is not Step.SUM or first != low:
            return None
        index, known = max(operands[:2]), min(operands[:2]) + operands[2]
        if self.values.rank(index) in self.values.sums.ranks:
            return None
        carry = self.values.sums.add(*operands)[1]
        page = (high & 0xFF) - (carry & 1)
        if known > 0xFF or not 0 <= page < 0xFF or high != page ^ carry * (page ^ page + 1):
            return None
        return IndexReach((page << 8) + known, index)

    def _tabulate_address(self, low: int, high: int) -> "Reach":
        values, is_sum = self.values, self.values.sums.ranks.__contains__
        # Sums are traced back to the index, but not on into any sums that made the index.
        found = []
        for depth in reversed(range(_MOST_SUMS + 1)):
            roots = [(byte, lane) for byte in (low, high) for lane in range(8)]
            cone = Cone(values, roots, by_age=True)
            for _ in range(depth):
                if is_sum(cone.next_rank):
                    cone.deepen()
            if tabulated := cone.tabulate():
                found.append(tabulated)
                if not is_sum(cone.next_rank):
                    break
        if not found:
            cause = "something uninitialised" if (low | high) & JUNK else "too many secret bits"
            raise unsafe(f"uses an address that depends on {cause}")
        leaves, tables = min(found, key=lambda each: len(each[0]))
        lows, highs = (
            sum(table << lane for lane, table in enumerate(half)).to_bytes(
                1 << len(leaves), "little"
            )
            for half in (tables[:8], tables[8:])
        )
        addresses = [high << 8 | low for low, high in zip(lows, highs, strict=True)]
        return ListedReach([values.bit(*leaf) for leaf in leaves], addresses)

    def _narrowed(self, reach: "Reach") -> "Reach":
        """A carry can make an index's bits depend on each other. It then reaches fewer bytes."""
        if not isinstance(reach, IndexReach) or reach.has_independent_bits():
            return reach
        bits, indexes = self._tabulate_address(reach.index, 0).listed(self.values)
        return ListedReach(bits, [reach.base + index for index in indexes])

    def store_any(self, reach: "Reach", offset: int, value: int) -> None:
        """Stores at a secret address plus a known offset."""
        reach = self._narrowed(reach)
        self._check_one_region(reach.first + offset, reach.last + offset, in_flash=False)
        bits, addresses = reach.listed(self.values)
        for address in set(addresses):
            is_it = self.values.lookups.choose([int(n == address) for n in addresses], bits)
            old = self.peek(address + offset)
            self.store(address + offset, self.values.select(is_it, value, old))

    def load_any(self, reach: "Reach", offset: int, *, in_flash: bool) -> int:
        """The byte at a secret address plus a known offset."""
        reach = reach if in_flash else self._narrowed(reach)
        first, last = reach.first + offset, reach.last + offset
        self._check_one_region(first, last, in_flash=in_flash)
        cells = self.flash if in_flash else self.ram
        if isinstance(reach, IndexReach) and isinstance(cells, list):
            try:
                table = bytes(reach.first - reach.base) + bytes(cells[first : last + 1])
            except (TypeError, ValueError):
                pass  # not all of it is constant
            else:
                return self.values.lookups.look_up(table.ljust(256, b"\0"), reach.index)
        read = self.flash.__getitem__ if in_flash else self.peek
        bits, addresses = reach.listed(self.values)
        return self.values.lookups.choose([read(n + offset) for n in addresses], bits)


class IndexReach:
    """A known address plus a secret byte."""

    def __init__(self, base: int, index: int) -> None:
        self.base, self.index = base, index
        self._unknown = unknown_lanes(index)
        self.first = base + (index & 0xFF & ~self._unknown)
        self.last = self.first + self._unknown

    def has_independent_bits(self) -> bool:
        """All eight are taken to be, since that is a table of 256 bytes."""
        lanes = LANES_OF[self._unknown]
        bits = (self.index >> lane & LANE_0 for lane in lanes)
        return len(lanes) == 8 or len(Span([1, *bits])) > len(lanes)

    def listed(self, values: Values) -> tuple[Sequence[int], Sequence[int]]:
        """Some bits, and the address for each of their values."""
        addresses = [self.first]
        for lane in LANES_OF[self._unknown]:
            addresses += [address + (1 << lane) for address in addresses]
        return [values.bit(self.index, lane) for lane in LANES_OF[self._unknown]], addresses


class ListedReach:
    def __init__(self, bits: Sequence[int], addresses: Sequence[int]) -> None:
        self._listed = bits, addresses
        self.first, self.last = min(addresses), max(addresses)

    def listed(self, values: Values) -> tuple[Sequence[int], Sequence[int]]:
        return self._listed


Reach = IndexReach | ListedReach
