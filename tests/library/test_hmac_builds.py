"""HMAC's prepared key, keys in flash, and the builds of HMAC and its kin on the workbench."""

import hmac

import pytest

from dunnock.drivers import driver_for
from dunnock.drivers.calls import RefusedError, Status, Stream
from dunnock.measure.measurement import measure
from dunnock.verify.builds import prove_build
from dunnock.verify.library import check_build
from dunnock.verify.proving import PROVED
from support import ATMEGA128, CATALOGUE, assert_refused, dunnock, every_build, repeats_a_mode

RFC_OTP_KEY = b"12345678901234567890".hex()


def mac_of(driver, key, message):
    return hmac.digest(key, message, driver.algorithm.options["hash"])


def is_slow_c(driver, chip):
    return chip.counts_cycles and driver.build.variant == "portable"


@every_build("hmac", full_only=is_slow_c)
def test_a_prepared_key_gives_the_same_tags_again_and_again(driver, chip, random):
    block = driver.block_bytes
    with driver.start(chip) as machine:
        for size, in_flash in ((0, False), (block, True), (block + 1, True)):
            raw = random.randbytes(size)
            with driver.prepared(machine, raw, in_flash=in_flash) as key:
                for message in (b"", random.randbytes(block + 1))[: 1 if size else 2]:
                    tag = driver.tag(machine, key, message, driver.mac_bytes)
                    assert tag == mac_of(driver, raw, message)


@every_build("hmac", where=lambda driver, chip: not repeats_a_mode(driver.build))
def test_a_prepared_key_refuses_a_wrong_tag_or_length(driver, chip):
    mac = mac_of(driver, b"key", b"message")
    with driver.start(chip) as machine, driver.prepared(machine, b"key") as key:
        driver.verify(machine, key, b"message", mac[:4])
        for tag, status in (
            (mac[:-1] + bytes([mac[-1] ^ 1]), Status.BAD_TAG),
            (mac[:3], Status.BAD_TAG_LENGTH),
            (mac + b"\0", Status.BAD_TAG_LENGTH),
        ):
            with pytest.raises(RefusedError, match=f"DNK_{status.name}:"):
                driver.verify(machine, key, b"message", tag)
        with pytest.raises(RefusedError, match="DNK_BAD_TAG_LENGTH"):
            driver.tag(machine, key, b"message", len(mac) + 1)


def test_a_context_takes_a_key_in_flash():
    driver = driver_for(CATALOGUE.build("hmac_sha256"), ATMEGA128)
    with driver.start(ATMEGA128) as machine:
        stream, tag = Stream(machine, driver.prefix, ()), machine.output(32)
        stream.call("init_P", machine.in_flash(b"key"), 3)
        stream.update(b"message")
        stream.call_checked("final", tag, tag.size)
        assert machine.read(tag) == mac_of(driver, b"key", b"message")


@pytest.mark.parametrize("name", ["sha1", "sha256", "sha512"])
def test_a_short_message_under_a_prepared_key_costs_two_compressions(name):
    block = measure(CATALOGUE.build(name), ATMEGA128, "one-shot").cycles["next_block"]
    tag = measure(CATALOGUE.build(f"hmac_{name}"), ATMEGA128, "prepared").cycles["short_tag"]
    assert 2 * block < tag < 2.5 * block


@pytest.mark.slow
@pytest.mark.full_only
def test_hkdf_is_proved_over_the_assembly_of_the_hash():
    """HMAC is among the builds of proofs/test_proofs.py."""
    verdict = prove_build(CATALOGUE.build("hkdf_sha256"), ATMEGA128)
    assert verdict.result == PROVED, verdict.reason


@pytest.mark.slow
def test_a_one_time_password_passes_the_checks():
    assert check_build(CATALOGUE.build("totp_sha1"), ATMEGA128).faults == []


@pytest.mark.parametrize(
    ("arguments", "output"),
    [
        (
            "hmac_sha256 --key 8af8c2fee770d0d4302b010cb08c9f1cb79c1efc --text level=88",
            "66d177f70b4ba1aae4b9dcffb0ea170b75d30cdf532c64a1e84c2b1cb64e13b1",
        ),
        (
            f"hkdf_sha256 --key {'0b' * 22} --nonce {bytes(range(13)).hex()} "
            "--hex f0f1f2f3f4f5f6f7f8f9 --output-bytes 8",
            "3cb25f25faacd57a",
        ),
        (f"hotp_sha1 --key {RFC_OTP_KEY} --text 1", "287082"),
        (f"totp_sha1 --key {RFC_OTP_KEY} --text 59 --tag-bytes 8", "94287082"),
    ],
    ids=lambda value: value[:9],
)
def test_the_command_runs_each(arguments, output):
    done = dunnock("run", *arguments.split())
    assert done.stdout == f"{output}\n", done.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("hmac_sha256 --text a", "--key"),
        ("hmac_sha256 --tag-bytes 33", "DNK_BAD_TAG_LENGTH"),
        ("hkdf_sha256 --text a", "--key"),
        ("totp_sha1 --key 00 --text noon", "decimal"),
        ("hotp_sha1 --tag-bytes 5", "6 to 10"),
    ],
)
@pytest.mark.slow
def test_the_command_names_what_is_wrong(arguments, words):
    assert_refused(dunnock("run", *arguments.split()), words)
