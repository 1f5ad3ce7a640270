"""Block ciphers: the key set-up followed by a block operation."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from dunnock.kinds.cipher import CipherDriver
from dunnock.kinds.cipher_kernel import CipherKernelDriver
from dunnock.machine import Machine
from dunnock.prove.claims.base import Claim
from dunnock.spec import spec_of


def _claim(driver: CipherDriver, direction: str, blocks: int) -> Claim:
    operation, size = getattr(spec_of(driver.algorithm), direction), driver.algorithm.block_bytes

    def expected(key: Sequence[Any], data: Sequence[Any]) -> list[Any]:
        starts = range(0, len(data), size)
        return [byte for start in starts for byte in operation(key, data[start : start + size])]

    def in_place(machine: Machine, raw_key: bytes, data: bytes) -> bytes:
        with machine.scope():
            key, block = driver.prepare_key(machine, raw_key), machine.in_out(data)
            machine.call(f"{driver.prefix}_{direction}", key, block, block.const)
            return machine.read(block)

    apart = partial(driver.crypt, decrypt=direction == "decrypt")
    return Claim(
        direction if blocks == 1 else f"{direction} {blocks} blocks",
        {"key": driver.algorithm.key_bytes, "data": blocks * size},
        expected,
        [apart] if isinstance(driver, CipherKernelDriver) else [apart, in_place],
    )


def cipher_claims(driver: CipherDriver) -> list[Claim]:
    if not isinstance(driver, CipherKernelDriver):
        return [_claim(driver, direction, 1) for direction in ("encrypt", "decrypt")]
    # Such a kernel may work on the key in its area, and may have an entry for the first block.
    directions = ["encrypt", "decrypt"] if "decrypt" in driver.build.features else ["encrypt"]
    return [_claim(driver, direction, 3) for direction in directions]
