"""Ordinary slips, each made in a copy of the library's source. None may be proved."""

import shutil

import pytest

from dunnock.build.linking import link
from dunnock.drivers import driver_for
from dunnock.verify.proving import PROVED, prove_claims
from support import ATMEGA128, CATALOGUE, ROOT

STEPS, LOOPS = "modes/avr/mode_steps_avr.S", "modes/avr/modes.inc"
CTR, SMALL_AES = "modes/avr/ctr_avr.S", "aes/avr/aes128_small.S"
LOST_CARRY = "no base plus a known offset"

# The build, the file that is changed, the change, the file that is compiled, the claim that must
# fail, and words of the reason.
FAULTS = {
    "every forged tag is accepted": (
        "ccm/fast", STEPS, ("ldi     r24, BAD_TAG", "clr     r24"), STEPS,
        "every wrong tag", "it gave 00",
    ),
    "only the last byte of a tag counts": (
        "cmac/fast", STEPS, ("or      r24, OTHER", "mov     r24, OTHER"), STEPS,
        "every wrong tag", "for all secrets",
    ),
    "a forgery leaves its plaintext": (
        "gcm/fast", "modes/avr/seal.inc", ("st      X+, r1", "adiw    XL, 1"),
        "modes/avr/gcm_avr.S", "every wrong tag", "its output is not zeros",
    ),
    "the high byte of a length is ignored": (
        "ctr/fast", CTR, ("cpse    LENGTH + 1, r1\n        rjmp    2b", ""), CTR,
        "every length", "but the specification",
    ),
    "the count of blocks loses its carry": (
        "sha256/small", "sha/avr/stream.inc", ("breq    4b", ""), "sha/avr/sha256_small.S",
        "every carry of the count", "does not come to",
    ),
    "a length of 32 KB is negative, in a mode": (
        "cmac/fast", LOOPS, ("brsh    .Lenough", "brge    .Lenough"), STEPS,
        "any long part", "dnk_cmac_update",
    ),
    "a length of 32 KB is negative, in a hash": (
        "sha256/small", "sha/avr/stream.inc", ("brcs    .Ltaken", "brmi    .Ltaken"),
        "sha/avr/sha256_small.S", "any long part", "may return before it has read its input",
    ),
    "CCM counts down only 16 bits": (
        "ccm/fast", "modes/ccm_stream.c", ("*left -= (uint32_t)", "*(size_t *)left -= "),
        "modes/ccm_stream.c", "in parts, from any count", "does not come to",
    ),
    "only the last byte of a wrapped key's check counts": (
        "key_wrap/fast", "modes/key_wrap.c", ("wrong |=", "wrong ="), "modes/key_wrap.c",
        "every forgery", "for all secrets",
    ),
    "a table is aligned to 128": (
        "aes128/fast", "arch/avr.inc", ("        .balign 256\n        .global \\name\\()_page\n",
        "        .balign 128\n        .global \\name\\()_page\n"), "aes/avr/aes_sbox_flash.S",
        "encrypt", LOST_CARRY,
    ),
    "a pointer into a context loses its carry": (
        "ctr/fast", LOOPS, ("adc     ZH, r1", ""), CTR, "15 bytes", LOST_CARRY,
    ),
    "a pointer into a block loses its carry": (
        "aes128/small", "aes/avr/*", ("add     ZL, A0\n        adc     ZH, r1", "add     ZL, A0"),
        SMALL_AES, "encrypt", LOST_CARRY,
    ),
    "padding of 0 passes": (
        "cbc_pkcs7/fast", "modes/cbc.c", ("(uint8_t)(padding - 1) &", "padding &"), "modes/cbc.c",
        "every padding", "does not come to",
    ),
    "a tag of 3 bytes is taken": (
        "hmac_sha1/fast", "hmac/hmac.c", (">= DNK_HMAC_MIN_TAG_BYTES", ">= 3"), "hmac/hmac.c",
        "every refused length", "tag length",
    ),
}  # fmt: skip


def plant(folder, pattern, old, new, compiled):
    """The file to compile, in a copy of the library with the change."""
    library = shutil.copytree(ROOT / "src", folder / "src")
    paths = [path for path in library.glob(pattern) if old in path.read_text()]
    assert paths, "the source has changed: plant the fault anew"
    for path in paths:
        path.write_text(path.read_text().replace(old, new))
    shutil.copytree(library / "arch", (library / compiled).parent / "arch")  # found first there
    return library / compiled


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.slow
def test_a_planted_fault_is_not_proved(fault, tmp_path):
    build, pattern, change, compiled, name, reason = FAULTS[fault]
    driver = driver_for(CATALOGUE.build(build), ATMEGA128)
    source = plant(tmp_path, pattern, *change, compiled)
    types = list(driver.link(ATMEGA128).sizes)
    program = link(ATMEGA128, driver.functions(), types, sources=[source])
    claims = [
        each for each in driver.claims() + driver.wider_claims() if each.name.startswith(name)
    ]
    verdict = prove_claims(program, claims[::-1])
    assert verdict.result != PROVED
    assert reason in verdict.reason
