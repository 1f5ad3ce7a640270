import pytest

import oracles
from support import every_build


@every_build("cipher")
def test_random_keys_and_blocks_match_the_oracle(driver, chip, random, full):
    algorithm = driver.algorithm
    with driver.start(chip) as machine:
        for _ in range(500 if full else 40):
            key = random.randbytes(algorithm.key_bytes)
            block = random.randbytes(algorithm.block_bytes)
            expected = oracles.encrypt(algorithm, key, block)
            assert driver.crypt(machine, key, block, decrypt=False) == expected
            assert driver.crypt(machine, key, expected, decrypt=True) == block


@every_build("cipher")
@pytest.mark.parametrize("direction", ["encrypt", "decrypt"])
def test_output_may_overlap_input_at_any_offset(driver, chip, direction, random):
    size = driver.algorithm.block_bytes
    raw, plain = random.randbytes(driver.algorithm.key_bytes), random.randbytes(size)
    cipher = oracles.encrypt(driver.algorithm, raw, plain)
    given, expected = (plain, cipher) if direction == "encrypt" else (cipher, plain)
    with driver.start(chip) as machine:
        key = driver.prepare_key(machine, raw)
        area = machine.output(3 * size)
        source = area.part(size, size).const
        for offset in range(1, 2 * size):
            out = area.part(offset, size)
            machine.write(source, given)
            machine.call(f"{driver.prefix}_{direction}", key, out, source)
            assert machine.read(out) == expected, offset
