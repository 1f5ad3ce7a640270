from functools import cache, partial
from random import Random

import pytest

import oracle_or_model
from dunnock.drivers.hashes.hash import split
from dunnock.spec import spec_of
from oracle_or_model import has_only_our_model, needs_an_oracle
from support import CATALOGUE, every_build, is_simulated_c


@cache
def example(algorithm, length):
    """A message and its digest. Builds share them, since some oracles are slow."""
    message = Random(length).randbytes(length)
    return message, oracle_or_model.digest(algorithm, message)


def is_slow(driver, chip):
    """C on a simulated chip, or on RL78's slow simulator anything but a default build."""
    core = chip.core
    if core.name == "rl78":
        default = CATALOGUE.resolve(CATALOGUE.build(driver.algorithm.name), core)
        return driver.build != default or driver.build.variant == "portable"
    return is_simulated_c(driver, chip)


def is_spare_c(driver, chip):
    """Where RL78 has assembly, the C only gets its known answers there, unless --full."""
    has_assembly = CATALOGUE.build(driver.algorithm.name).source_on(chip.core)
    return chip.core.name == "rl78" and has_assembly and driver.build.variant == "portable"


every_hash = partial(every_build, "hash", slow=is_simulated_c, full_only=is_spare_c)


@every_hash(
    slow=lambda driver, chip: is_simulated_c(driver, chip) or driver.build.variant != "fast"
)
def test_every_length_round_the_padding_boundaries(driver, chip, full):
    block = driver.algorithm.block_bytes
    near = {n * block + offset for n in (0, 1, 2) for offset in (*range(-18, -7), -2, -1, 0, 1, 2)}
    lengths = range(2 * block + 3) if full else sorted(n for n in near if n >= 0)
    if is_slow(driver, chip):
        few = [0, *(block + offset for offset in (-17, -16, -9, -8, -1, 0, 1))]
        lengths = sorted(n for n in near if n >= 0) if full else few
    with driver.start(chip) as machine:
        for length in lengths:
            message, expected = example(driver.algorithm, length)
            assert driver.hash(machine, message) == expected, length
            assert driver.stream(machine, [message]) == expected, length


def check_random_messages(driver, chip, random, full):
    lengths = [257, *(random.randrange(1000) for _ in range(3 if full else 1))]
    if not is_slow(driver, chip):
        lengths += [255, 256, 320]
    with driver.start(chip) as machine:
        for length in lengths:
            message, expected = example(driver.algorithm, length)
            assert driver.hash(machine, message) == expected, length


@every_hash(where=needs_an_oracle)
def test_random_messages_match_the_oracle(driver, chip, random, full):
    check_random_messages(driver, chip, random, full)


@every_hash(where=has_only_our_model)
def test_random_messages_match_our_own_model(driver, chip, random, full):
    check_random_messages(driver, chip, random, full)


@every_hash()
def test_every_split_of_a_streamed_message(driver, chip, sample):
    message, expected = example(driver.algorithm, 2 * driver.algorithm.block_bytes + 3)
    cuts = range(len(message) + 1)
    if is_slow(driver, chip):
        cuts = cuts[1::31]
    with driver.start(chip) as machine:
        for cut in sample(cuts, 24):
            assert driver.stream(machine, [message[:cut], b"", message[cut:]]) == expected, cut
        assert driver.stream(machine, split(message, 1)) == expected


@every_hash()
@pytest.mark.parametrize("memory", ["near", "far"])
def test_a_message_in_flash(driver, chip, memory):
    message, expected = example(driver.algorithm, 320)
    with driver.start(chip) as machine:
        assert driver.stream(machine, [message[:301], b"", message[301:]], memory) == expected


@every_hash(
    slow=lambda driver, chip: driver.algorithm.name != "sha256",
    full_only=lambda driver, chip: is_slow(driver, chip) or driver.algorithm.block_bytes > 64,
)
def test_a_stream_past_65535_bytes(driver, chip):
    message, expected = example(driver.algorithm, 70_001)
    with driver.start(chip) as machine:
        assert driver.stream(machine, split(message, 1001)) == expected


@every_hash()
def test_the_digest_may_overlap_the_message(driver, chip):
    size = driver.algorithm.digest_bytes
    message, expected = example(driver.algorithm, 100)
    with driver.start(chip) as machine:
        for offset in (0, 5, len(message) - size):
            with machine.scope():
                area = machine.in_out(message)
                machine.call(driver.prefix, area.part(offset, size), area.const, len(message))
                assert machine.read(area.part(offset, size)) == expected


@every_hash(feature="final_bits")
def test_bits_below_a_partial_last_byte_are_ignored(driver, chip):
    message = b"\xff" * 66
    with driver.start(chip) as machine:
        for bits in (*range(9), *range(439, 450), 511, 513):
            expected = bytes(spec_of(driver.algorithm).digest(message, bits))
            whole, extra = divmod(bits, 8)
            assert driver.stream(machine, [message[:whole]], last_bits=(0xFF, extra)) == expected
            if "bits_P" in driver.build.features:
                exact = message[: -(-bits // 8)]
                assert driver.hash_bits_in_flash(machine, exact, bits) == expected


@pytest.mark.slow
@every_hash(feature="bits_P", full_only=is_slow)
def test_one_call_of_more_than_255_blocks(driver, chip):
    message, expected = example(driver.algorithm, 16_400)
    with driver.start(chip) as machine:
        machine.cycle_limit = 1_000_000_000
        assert driver.hash_bits_in_flash(machine, message, 8 * len(message)) == expected
