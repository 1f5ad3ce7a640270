"""The functions that a proof need not run at each call: their operands, and their meaning.

Nothing here is trusted. Each callee but a mode's cipher is proved to be what it is said to be.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

from dunnock.build.chip import Chip
from dunnock.build.linking import link
from dunnock.build.program import Program
from dunnock.catalogue.builds import Build, load_catalogue
from dunnock.drivers.base import Secret
from dunnock.spec import aes, groestl, keccak, modes, sha, skein
from dunnock.spec.field import mix
from dunnock.spec.values import xor
from dunnock.symbolic.callees import Callee, Operand

_Y, _HASH, _IS_Q = 28, 12, 19  # the registers of Grøstl's permutation, in groestl/avr/state.inc
_LAST_KEY, _POLY, _ZH = 24, 25, 31  # of the rounds of AES, in aes/avr/
_BC, _HL = 2, 6  # of RL78
_AVR_ROUNDS = "dnk_packet_rounds"
# The registers of a block on AVR, as STATE in aes/avr/rounds.inc has them
_AVR_BLOCK = [8 + 4 * row + place for place in (0, 2, 1, 3) for row in range(4)]
# Those of a block on RL78, as SHIFTED in aes/rl78/expanded.inc has them
_RL78_BLOCK = [
    (16, 20, 8, 12)[col - row] + (1, 3, 2, 0)[row] for col in range(4) for row in range(4)
]
_POSITION_BYTES, _TWEAK_BYTES = 8, 10  # of a dnk_skein_tweak


@cache
def offset_of(chip: Chip, c_type: str, member: str) -> int:
    declaration = f"typedef char member_end[offsetof({c_type}, {member}) + 1];"
    return link(chip, [], ["member_end"], declarations=declaration).sizes["member_end"] - 1


def linked(program: Program, pattern: str) -> list[str]:
    prefix = program.chip.toolchain.symbol_prefix
    names = (symbol.name.removeprefix(prefix) for symbol in program.image.symbols)
    return [name for name in names if re.fullmatch(pattern, name)]


def _field(program: Program, c_type: str, member: str, size: int) -> range:
    start = offset_of(program.chip, c_type, member)
    return range(start, start + size)


def _area_of(kernel_entry: str) -> str:
    return re.sub("[a-z]+_ax$", "area", kernel_entry)


def _of_sha(build: Build, program: Program) -> list[Callee]:
    spec: sha.Sha = getattr(sha, build.algorithm.name.upper())

    def callee(function: str, c_type: str, path: str) -> Callee:
        chain = _field(program, c_type, f"{path}hash", build.algorithm.digest_bytes)
        block = _field(program, c_type, f"{path}block", spec.block_bytes)
        operand = Operand([chain, block], chain, aligned=True)
        return Callee(function, "compression", [operand], spec.compress)

    kernels = linked(program, rf"dnk_{build.algorithm.name}_\w+_next_ax")
    plain = linked(program, f"{build.prefix}_compress")
    return [
        *(callee(name, _area_of(name), "") for name in kernels),
        *(callee(name, f"{build.prefix}_ctx", "state.area.") for name in plain),
    ]


def _of_keccak(build: Build, program: Program) -> list[Callee]:
    lanes = range(keccak.STATE_BYTES)
    return [
        Callee(name, "permutation", [Operand([lanes], lanes, aligned=True)], keccak.keccak_f1600)
        for name in linked(program, "dnk_keccak_f1600_(fast|small)")
    ]


def _of_skein(build: Build, program: Program) -> list[Callee]:
    spec: skein.Skein = getattr(skein, build.algorithm.name.upper())

    def step(chain: Secret, block: Secret, tweak: Secret) -> Secret:
        position, flags = tweak[:_POSITION_BYTES], tweak[_POSITION_BYTES:]
        return spec.compress(chain, block, [*position, *[0] * 6, *flags])

    block = range(spec.block_bytes)
    operands = [Operand([block], block), Operand([block]), Operand([range(_TWEAK_BYTES)])]
    return [Callee(f"{build.prefix}_step", "compression", operands, step)]


def _of_groestl(build: Build, program: Program) -> list[Callee]:
    spec: groestl.Groestl = getattr(groestl, build.algorithm.name.upper())
    size, complement = spec.block_bytes, 0 if spec is groestl.GROESTL0_256 else 0xFF

    def permute(is_q: int, state: Secret, chain: Secret) -> Secret:
        return xor(chain, spec.q([byte ^ complement for byte in state]) if is_q else spec.p(state))

    operands = [
        Operand([range(size)], register=_Y),
        Operand([range(size)], range(size), register=_HASH),
    ]
    callees = [
        Callee(name, "permutation", operands, permute, settings=[_IS_Q])
        for name in linked(program, f"{build.prefix}_permute")
    ]
    for name in linked(program, rf"dnk_{build.algorithm.name}_\w+_next_ax"):
        chain, block = (_field(program, _area_of(name), n, size) for n in ("hash", "block"))
        both, alone = (Operand(each, chain, aligned=True) for each in ([chain, block], [chain]))
        final = name.replace("_next_", "_final_")
        callees.append(Callee(name, "permutation", [both], spec.compress))
        callees.append(Callee(final, "permutation", [alone], spec.output_transformation))
    return callees


# By the name of the specification's module.
OF_HASHES: dict[str, Callable[[Build, Program], list[Callee]]] = {
    "sha": _of_sha,
    "keccak": _of_keccak,
    "skein": _of_skein,
    "groestl": _of_groestl,
}


def of_hash(build: Build, program: Program) -> Sequence[Callee]:
    resolved = load_catalogue().resolve(build, program.chip.core)
    return OF_HASHES[build.algorithm.spec](resolved, program)


def of_ghash(program: Program) -> list[Callee]:
    block = range(16)
    operands = [Operand([block]), Operand([], block), Operand([block])]
    return [
        Callee(name, "product", operands, modes.ghash_multiply)
        for name in linked(program, "dnk_ghash_multiply")
    ]


def _multiples(powers: Sequence[int], key: Secret) -> Secret:
    """Sixteen entries. Each bit of an index, from the lowest, stands for a power of x."""
    entries: list[Secret] = [[0] * len(key)]
    for power in powers:
        term = modes.ghash_times_x(key, power)
        entries += [xor(entry, term) for entry in entries]
    return [byte for entry in entries for byte in entry]


def _of_ghash_table(program: Program) -> list[Callee]:
    """The product by a prepared key's table, whose entry 8 is the key of GHASH."""
    key, block = range(128, 144), range(16)
    of_avr = Operand([key], register=_Y, table=partial(_multiples, (66, 2, 64, 0)))
    of_rl78 = Operand([key], aligned=True, register=_HL, table=partial(_multiples, (3, 2, 1, 0)))
    in_memory = Operand([block], block, aligned=True, register=_BC)
    callees = [
        Callee("dnk_packet_multiply", "product", [of_avr], modes.ghash_multiply, (), _AVR_BLOCK),
        Callee("dnk_packet_rl78_multiply", "product", [of_rl78, in_memory], modes.ghash_multiply),
    ]
    return [callee for callee in callees if linked(program, callee.function)]


def _aes_rounds(key_bytes: int, keys: Secret, state: Secret) -> Secret:
    later = 16 * (aes.round_key_count(key_bytes) - 2 - aes.EARLY_ROUNDS)
    if len(keys) < later:
        return aes.rounds(keys, state)
    return aes.later_rounds(keys[-later:], aes.rounds(keys[:-later], state))


def _round_loop(function: str, pointer: int, meaning: Callable[..., Secret]) -> Callee:
    """A loop over the round keys that follow the one at its pointer."""
    return Callee(function, "rounds", [Operand([range(16, 16)], register=pointer)], meaning)


def _of_avr_rounds(key_bytes: int, program: Program) -> list[Callee]:
    count = aes.round_key_count(key_bytes)

    def from_mix_columns(_: int, keys: Secret, state: Secret) -> Secret:
        state = xor(mix(state, aes.MIX_COLUMNS), keys[:16])
        return aes.substitute_and_shift(_aes_rounds(key_bytes, keys[16:], state))

    def encrypt(keys: Secret, block: Secret) -> Secret:
        return aes.cipher([keys[16 * n : 16 * n + 16] for n in range(count)], block)

    loop = _round_loop(_AVR_ROUNDS, _Y, from_mix_columns)
    page, block = (_ZH, "dnk_aes_sbox"), range(16)
    operands = [Operand([range(16 * count)]), Operand([], block), Operand([block])]
    in_handle = linked(program, f"dnk_aes{8 * key_bytes}_fast_encrypt")
    return [
        replace(loop, settings=[_POLY], block_registers=_AVR_BLOCK, stop=_LAST_KEY, page=page),
        *(Callee(name, "rounds", operands, encrypt) for name in in_handle),
    ]


def _of_rl78_rounds(key_bytes: int) -> list[Callee]:
    def with_folded_keys(keys: Secret, state: Secret) -> Secret:
        columns = (keys[start : start + 4] for start in range(0, len(keys), 4))
        folded = [key for a, b, c, d in columns for key in (a, a ^ b, c, a ^ b ^ d)]
        return _aes_rounds(key_bytes, folded, state)

    loop = _round_loop("dnk_aes_rl78_rounds", _HL, with_folded_keys)
    return [replace(loop, block_registers=_RL78_BLOCK, stop=_BC)]


def of_prepared_key(key_bytes: int, program: Program) -> list[Callee]:
    is_avr = linked(program, _AVR_ROUNDS)
    rounds = _of_avr_rounds(key_bytes, program) if is_avr else _of_rl78_rounds(key_bytes)
    return [*rounds, *_of_ghash_table(program)]


def of_cipher(
    cipher: Build, direction: str, meaning: Callable[[Secret], Secret], program: Program
) -> list[Callee]:
    """The function in a handle, taken as any that keeps the calling convention."""
    block = range(cipher.algorithm.block_bytes)
    operands = [Operand(aligned=True), Operand([], block), Operand([block])]
    function = f"{load_catalogue().resolve(cipher, program.chip.core).prefix}_{direction}"
    return [
        Callee(name, "cipher", operands, meaning, is_assumed=True)
        for name in linked(program, function)
    ]
