"""Hashes: the compression of any block into any chaining value, and whole messages."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any

from dunnock.kinds.hash import HashDriver, split
from dunnock.kinds.hash_kernel import HashKernelDriver
from dunnock.kinds.xof import XofDriver
from dunnock.machine import Argument, Buffer, Machine
from dunnock.prove.claims.base import Claim
from dunnock.prove.findings import ObstacleError, Respect
from dunnock.spec import spec_of

_WORD_BYTES = 4  # a chaining value is looked for in pieces of this size, either way round
_BEYOND = 8  # bytes past a boundary


def _digest(driver: HashDriver, message: Sequence[Any]) -> Any:
    spec = spec_of(driver.algorithm)
    if isinstance(driver, XofDriver):
        return spec.output(message, driver.algorithm.digest_bytes)
    return spec.digest(message, 8 * len(message))


class _Steps:
    """The calls of its compression function that the specification makes for a message."""

    def __init__(self, driver: HashDriver, message: bytes) -> None:
        spec, is_xof = spec_of(driver.algorithm), isinstance(driver, XofDriver)
        method = spec.output if is_xof else spec.digest
        owner = copy(method.__self__)
        name = "compress" if hasattr(owner, "compress") else "absorb"
        self.compress: Callable[..., Sequence[Any]] = getattr(method.__self__, name)
        self.arguments: list[tuple[Any, ...]] = []  # a chaining value, a block, and any more
        vars(owner)[name] = self._record
        method.__func__(owner, message, 1 if is_xof else 8 * len(message))

    def _record(self, *arguments: Any) -> Sequence[Any]:
        self.arguments.append(arguments)
        return self.compress(*arguments)


def _longest_in_one_block(driver: HashDriver) -> int:
    """The longest message that its padding does not push into a second block."""
    block = driver.algorithm.block_bytes
    padding = {"groestl": 9, "sha": block // 8 + 1, "keccak": 1}.get(driver.algorithm.spec, 0)
    return block - padding


class _StopError(Exception):
    """Ends a driver's run once the claim has what it needs."""


class _ChainSwap:
    """Replaces a known chaining value wherever a call leaves it, and reads it a call later."""

    def __init__(self, machine: Machine, known: bytes, replacement: bytes) -> None:
        self._machine = machine
        self._known, self._replacement = split(known, _WORD_BYTES), split(replacement, _WORD_BYTES)
        self._places: list[tuple[Buffer, int]] = []  # of each word, and 1 or -1 for its order
        self.result = b""

    def __call__(self, arguments: Sequence[Argument]) -> None:
        machine, context = self._machine, arguments[0]
        if self._places:
            self.result = b"".join(machine.read(place)[::order] for place, order in self._places)
            raise _StopError
        assert isinstance(context, Buffer)
        held = machine.read(context)
        for order in (1, -1):
            offsets = [held.find(word[::order]) for word in self._known]
            if min(offsets) >= 0:
                self._places = [(context.part(offset, _WORD_BYTES), order) for offset in offsets]
        for (place, order), word in zip(self._places, self._replacement, strict=False):
            machine.write(place, word[::order])


def _compression(driver: HashDriver) -> Claim:
    """The second block of a message, after the chaining value has been swapped for any other."""
    zeros, marked = (bytes([byte]) * driver.algorithm.block_bytes for byte in (0, 0xA5))
    steps = _Steps(driver, zeros + marked + zeros)
    known, _, *more = next(each for each in steps.arguments if bytes(each[1]) == marked)

    def run(machine: Machine, chain: bytes, block: bytes) -> bytes:
        machine.after_call = swap = _ChainSwap(machine, bytes(known), chain)
        try:
            if isinstance(driver, HashKernelDriver):
                driver.hash(machine, zeros + block + zeros)
            else:
                driver.stream(machine, [zeros, block, zeros])
        except _StopError:
            return swap.result
        finally:
            machine.after_call = None
        raise ObstacleError(Respect.OUTPUT, "the chaining value cannot be found in the context")

    return Claim(
        "compression",
        {"chaining value": len(known), "block": len(zeros)},
        lambda chain, block: steps.compress(chain, block, *more),
        [run],
    )


def _message(driver: HashDriver, length: int, *, also_in_parts: bool = False) -> Claim:
    def in_parts(machine: Machine, message: bytes) -> bytes:
        return driver.stream(machine, [message[:_BEYOND], message[_BEYOND:]])

    streams = also_in_parts and not isinstance(driver, HashKernelDriver)
    runs: list[Callable[..., bytes]] = [driver.hash, in_parts] if streams else [driver.hash]
    return Claim(f"{length} bytes", {"message": length}, partial(_digest, driver), runs)


def _bits_in_flash(driver: HashDriver, bits: int) -> Claim:
    return Claim(
        f"{bits} bits",
        {"message": -(-bits // 8)},
        lambda message: spec_of(driver.algorithm).digest(message, bits),
        [partial(driver.hash_bits_in_flash, bits=bits)],
    )


def two_block_claim(driver: HashDriver) -> Claim:
    """It takes each way of calling through a whole block and a part of one."""
    return _message(driver, driver.algorithm.block_bytes + _BEYOND, also_in_parts=True)


def hash_claims(driver: HashDriver) -> list[Claim]:
    block, longest = driver.algorithm.block_bytes, _longest_in_one_block(driver)
    claims = [_message(driver, longest), _compression(driver)]
    if isinstance(driver, HashKernelDriver):  # whose caller pads
        return claims
    if longest + 1 < block:
        claims.append(_message(driver, longest + 1))
    last = two_block_claim(driver)
    is_sponge = driver.algorithm.spec == "keccak"  # whose one-shot call only streams
    claims.append(replace(last, runs=last.runs[1:]) if is_sponge else last)
    if "bits_P" in driver.build.features:
        claims.append(_bits_in_flash(driver, 8 * longest + 7))
    return claims
