"""AES (FIPS 197). Byte 4c + r of a state is row r of column c."""

from collections.abc import Sequence

from dunnock.spec.field import INVERSE_SBOX, SBOX, mix, multiply
from dunnock.spec.shapes import CipherSpec
from dunnock.spec.values import primitive, xor

MIX_COLUMNS = (2, 3, 1, 1)
INVERSE_MIX_COLUMNS = (14, 11, 13, 9)
EARLY_ROUNDS = 3  # which a proof never leaves open, since code for counters takes them apart


def round_key_count(key_bytes: int) -> int:
    return key_bytes // 4 + 7


def expand_key(key: Sequence[int]) -> list[list[int]]:
    """The round keys, 16 bytes each."""
    key_words = len(key) // 4
    count = round_key_count(len(key))
    words = [list(key[4 * i : 4 * i + 4]) for i in range(key_words)]
    rcon = 1
    for i in range(key_words, 4 * count):
        word = words[i - 1]
        if i % key_words == 0:
            word = xor(SBOX.of_each(word[1:] + word[:1]), [rcon, 0, 0, 0])
            rcon = multiply(rcon, 2)
        elif key_words > 6 and i % key_words == 4:
            word = SBOX.of_each(word)
        words.append(xor(words[i - key_words], word))
    return [[byte for word in words[4 * n : 4 * n + 4] for byte in word] for n in range(count)]


def shift_rows(state: Sequence[int], direction: int) -> list[int]:
    return [state[4 * ((col + direction * row) % 4) + row] for col in range(4) for row in range(4)]


def substitute_and_shift(state: Sequence[int]) -> list[int]:
    return shift_rows(SBOX.of_each(state), 1)


def rounds(keys: Sequence[int], state: Sequence[int]) -> list[int]:
    """A whole round for each 16 bytes of the keys."""
    for start in range(0, len(keys), 16):
        state = xor(mix(substitute_and_shift(state), MIX_COLUMNS), keys[start : start + 16])
    return list(state)


later_rounds = primitive("rounds")(rounds)


def cipher(round_keys: Sequence[Sequence[int]], block: Sequence[int]) -> list[int]:
    keys = [byte for round_key in round_keys[1:-1] for byte in round_key]
    state = rounds(keys[: 16 * EARLY_ROUNDS], xor(block, round_keys[0]))
    state = later_rounds(keys[16 * EARLY_ROUNDS :], state)
    return xor(substitute_and_shift(state), round_keys[-1])


def inverse_cipher(round_keys: Sequence[Sequence[int]], block: Sequence[int]) -> list[int]:
    state = xor(block, round_keys[-1])
    for number in reversed(range(len(round_keys) - 1)):
        state = INVERSE_SBOX.of_each(shift_rows(state, -1))
        state = xor(state, round_keys[number])
        if number != 0:
            state = mix(state, INVERSE_MIX_COLUMNS)
    return state


aes128 = aes192 = aes256 = CipherSpec(
    encrypt=lambda key, block: cipher(expand_key(key), block),
    decrypt=lambda key, block: inverse_cipher(expand_key(key), block),
)
