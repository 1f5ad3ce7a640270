"""Modes over AES-128, at lengths round a block boundary, and the multiplication of GHASH."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from dunnock.kinds.cbc import CbcDriver
from dunnock.kinds.ccm_star import CcmStarDriver
from dunnock.kinds.cmac import CmacDriver
from dunnock.kinds.ctr import CtrDriver
from dunnock.kinds.gcm import GcmDriver
from dunnock.kinds.gmac import GmacDriver
from dunnock.kinds.mode import ModeDriver
from dunnock.kinds.sealing import Envelope, SealingDriver
from dunnock.machine import Machine
from dunnock.prove.claims.base import Claim
from dunnock.spec import modes

_LENGTHS = (15, 16, 17, 35)
_CUT = 5  # where a message is cut in two parts
_BLOCK = 16
_AAD_BYTES = 19
# Public, so they may steer the cycles. The last carries through every byte.
_COUNTERS = (bytes(range(_BLOCK)), bytes(12) + b"\0\0\xff\xff", b"\xff" * _BLOCK)

Secret = Sequence[Any]


def _parts(data: bytes) -> list[bytes]:
    return [data[:_CUT], data[_CUT:]]


def _claim(
    driver: ModeDriver,
    name: str,
    secrets: dict[str, int],
    expected: Callable[..., Secret],
    *runs: Callable[..., bytes],
) -> Claim:
    """`expected` takes the cipher in place of the key."""
    sizes = {"key": driver.cipher.algorithm.key_bytes, **secrets}
    return Claim(name, sizes, lambda key, *rest: expected(driver.spec_cipher(key), *rest), runs)


def _ctr(driver: CtrDriver, length: int, counter: bytes) -> Claim:
    return _claim(
        driver,
        f"{length} bytes",
        {"data": length},
        lambda cipher, data: modes.ctr(cipher, counter, data),
        lambda machine, key, data: driver.crypt(machine, key, counter, data, in_place=True),
        lambda machine, key, data: driver.stream(machine, key, counter, _parts(data)),
    )


def _cbc(driver: CbcDriver, length: int) -> Claim:
    def expected(cipher: modes.Cipher, iv: Secret, data: Secret) -> Secret:
        return modes.cbc(cipher, iv, modes.pkcs7_pad(data, _BLOCK) if driver.pads else data)

    secrets = {"iv": _BLOCK, "data": length}
    return _claim(
        driver, f"{length} bytes", secrets, expected, partial(driver.crypt, decrypt=False)
    )


def _mac(driver: CmacDriver, length: int) -> Claim:
    has_nonce = isinstance(driver, GmacDriver)

    def expected(cipher: modes.Cipher, message: Secret, nonce: Secret = b"") -> Secret:
        return modes.gmac(cipher, nonce, message) if has_nonce else modes.cmac(cipher, message)

    def whole(machine: Machine, key: bytes, message: bytes, nonce: bytes = b"") -> bytes:
        tag = driver.tag(machine, key, nonce, message, _BLOCK)
        driver.verify(machine, key, nonce, message, tag)
        return tag

    def in_parts(machine: Machine, key: bytes, message: bytes, nonce: bytes = b"") -> bytes:
        return driver.stream(machine, key, nonce, _parts(message), _BLOCK)

    secrets = {"message": length} | ({"nonce": driver.nonce_bytes} if has_nonce else {})
    return _claim(driver, f"{length} bytes", secrets, expected, whole, in_parts)


def _sealing(driver: SealingDriver, length: int, nonce_bytes: int) -> Claim:
    """Seals, and opens what that gave."""
    seal = modes.gcm if isinstance(driver, GcmDriver) else modes.ccm

    def expected(cipher: modes.Cipher, nonce: Secret, aad: Secret, message: Secret) -> Secret:
        return [*seal(cipher, nonce, aad, message, _BLOCK), *message]

    def run(machine: Machine, key: bytes, nonce: bytes, aad: bytes, message: bytes) -> bytes:
        envelope = Envelope(key, nonce, aad, _BLOCK)
        sealed = driver.seal(machine, envelope, message)
        return sealed + driver.open(machine, envelope, sealed, in_place=True)

    secrets = {"nonce": nonce_bytes, "aad": _AAD_BYTES, "message": length}
    name = f"{length} bytes" + (f", nonce of {nonce_bytes}" * (nonce_bytes != driver.nonce_bytes))
    return _claim(driver, name, secrets, expected, run)


def _ccm_star(driver: CcmStarDriver, length: int) -> Claim:
    secrets = {"nonce": driver.nonce_bytes, "data": length}
    return _claim(driver, f"{length} bytes", secrets, modes.ccm_star, driver.crypt)


def _ghash() -> Claim:
    def run(machine: Machine, key: bytes, block: bytes) -> bytes:
        with machine.scope():
            out = machine.output(_BLOCK)
            machine.call("dnk_ghash_multiply", machine.input(key), out, machine.input(block))
            return machine.read(out)

    return Claim("GHASH product", {"key": _BLOCK, "block": _BLOCK}, modes.ghash_multiply, [run])


def mode_claims(driver: ModeDriver) -> list[Claim]:
    match driver:
        case CtrDriver():
            counters = (_COUNTERS[0], *_COUNTERS)
            return [_ctr(driver, *each) for each in zip(_LENGTHS, counters, strict=True)]
        case CbcDriver():
            return [_cbc(driver, n) for n in (_LENGTHS if driver.pads else (_BLOCK, 2 * _BLOCK))]
        case CmacDriver():
            return [_mac(driver, n) for n in _LENGTHS]
        case CcmStarDriver():
            return [_ccm_star(driver, n) for n in _LENGTHS]
    assert isinstance(driver, SealingDriver)
    claims = [_sealing(driver, n, driver.nonce_bytes) for n in _LENGTHS[:-1]]
    claims.append(_sealing(driver, _LENGTHS[-1], 13))
    return [_ghash(), *claims] if isinstance(driver, GcmDriver) else claims
