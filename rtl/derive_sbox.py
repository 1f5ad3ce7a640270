"""Chooses the tower field of aes_sbox.v, and prints the XOR networks that change basis.

It tries every tower of normal bases (Canright, CHES 2005), finds a network for each change of
basis by Boyar and Peralta's heuristic, and keeps the tower with the fewest gates.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import combinations

from dunnock.spec.field import SBOX, multiply

BYTES = range(256)

Network = dict[int, tuple[int, int]]  # each sum, as a mask of input bits, and its two terms


def power(x: int, exponent: int) -> int:
    return reduce(multiply, [x] * exponent)


AFFINE = [SBOX[power(x, 254)] for x in BYTES]
UNDO_AFFINE = [AFFINE.index(x) for x in BYTES]


@dataclass(frozen=True)
class Tower:
    """The bytes of the AES field that generate GF(4), GF(16) and GF(256)."""

    w: int  # w^2 + w = 1
    z: int  # z^2 + z = w^2
    y: int  # y^2 + y = nu, which is in GF(16)

    def to_bytes(self) -> list[int]:
        """The byte that each coordinate vector stands for."""
        spanned = [0]
        for y in (self.y, power(self.y, 16)):
            for z in (self.z, power(self.z, 4)):
                for w in (self.w, power(self.w, 2)):
                    element = multiply(y, multiply(z, w))
                    spanned += [each ^ element for each in spanned]
        return spanned

    def nu(self) -> int:
        """Its coordinates in GF(16), which both halves of the byte's coordinates repeat."""
        return self.to_bytes().index(power(self.y, 17)) & 15


def towers() -> Iterator[Tower]:
    for w in (x for x in BYTES if multiply(x, x) ^ x == 1):
        for z in (x for x in BYTES if multiply(x, x) ^ x == multiply(w, w)):
            yield from (Tower(w, z, y) for y in BYTES if power(y, 16) ^ y == 1)


def rows(table: Sequence[int]) -> list[int]:
    """For each output bit of an affine map, the mask of the input bits that it sums."""
    columns = [table[1 << bit] ^ table[0] for bit in range(8)]
    return [sum((columns[bit] >> row & 1) << bit for bit in range(8)) for row in range(8)]


def network(targets: Sequence[int]) -> Network:
    """Greedily adds the sum that brings the targets nearest."""
    known = [1 << bit for bit in range(8)]
    terms = [mask.bit_count() for mask in BYTES]  # the fewest known signals that sum to a mask
    gates: Network = {}

    def merit(pair: tuple[int, int]) -> tuple[bool, int, int]:
        new = pair[0] ^ pair[1]
        left = [min(terms[target], terms[target ^ new] + 1) for target in targets]
        return new in targets, -sum(left), sum(count * count for count in left)

    while not set(targets) <= set(known):
        a, b = max((p for p in combinations(known, 2) if p[0] ^ p[1] not in known), key=merit)
        gates[a ^ b] = (a, b)
        known.append(a ^ b)
        terms = [min(terms[mask], terms[mask ^ a ^ b] + 1) for mask in BYTES]
    return gates


def changes_of_basis(tower: Tower) -> dict[str, dict[str, list[int]]]:
    """The tables of the maps on each side of the inversion, forward and inverse."""
    to_bytes = tower.to_bytes()
    to_tower = [to_bytes.index(x) for x in BYTES]
    return {
        "into the tower": {"forward": to_tower, "inverse": [to_tower[x] for x in UNDO_AFFINE]},
        "out of the tower": {"forward": [AFFINE[x] for x in to_bytes], "inverse": to_bytes},
    }


def shared_network(maps: dict[str, list[int]]) -> Network:
    return network([row for table in maps.values() for row in rows(table)])


def signal(mask: int) -> str:
    bits = "".join(str(bit) for bit in reversed(range(8)) if mask >> bit & 1)
    return f"x[{bits}]" if len(bits) == 1 else f"x{bits}"


def print_verilog(maps: dict[str, list[int]]) -> None:
    for mask, (a, b) in shared_network(maps).items():
        print(f"    wire {signal(mask):9} = {signal(a)} ^ {signal(b)};")
    for name, table in maps.items():
        bits = ", ".join(map(signal, reversed(rows(table))))
        constant = f" ^ 8'h{table[0]:02x}" if table[0] else ""
        print(f"    wire [7:0] y_{name} = {{{bits}}}{constant};")


def main() -> None:
    def gates(tower: Tower) -> int:
        return sum(len(shared_network(maps)) for maps in changes_of_basis(tower).values())

    best = min(towers(), key=gates)
    print(f"// w = {best.w:02x}, z = {best.z:02x}, y = {best.y:02x}, nu = 4'b{best.nu():04b}")
    for side, maps in changes_of_basis(best).items():
        print(f"// {side}")
        print_verilog(maps)


if __name__ == "__main__":
    main()
