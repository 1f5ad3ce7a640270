from functools import partial

import pytest

from dunnock.cores import CHIPS
from dunnock.drivers import driver_for
from dunnock.drivers.modes.gmac import HAS_CIPHERTEXT
from dunnock.drivers.modes.mode import ModeDriver
from dunnock.measure.known_answers import run_file, vector_files
from support import CATALOGUE, every_build, is_simulated_c, public_vector_files, repeats_a_mode

SAMPLED_BITS = 40_000  # of input from each file, unless --full
SAMPLED_CYCLES = 2_000_000  # after which no more of a file is begun, unless --full
SAMPLED_BITS_OF_A_MODE = 4_000  # modes have many files
FAIR_SKIPS = {"the message is not whole bytes", "the build only encrypts", HAS_CIPHERTEXT}


@pytest.fixture
def check_files(sample, random, full):
    return partial(_check_files, sample=sample, random=random, full=full)


def _check_files(driver, chip, paths, *, sample, random, full):
    bits = SAMPLED_BITS_OF_A_MODE if isinstance(driver, ModeDriver) else SAMPLED_BITS

    def choose(cases):
        average = sum(case.bits + 128 for _, case in cases) // len(cases)
        chosen = sample(cases, max(1, bits // average))
        random.shuffle(chosen)
        with machine.meter() as calls:
            for case in chosen:
                yield case
                if not full and sum(call.cycles for call in calls) > SAMPLED_CYCLES:
                    break

    with driver.start(chip) as machine:
        machine.cycle_limit = 2_000_000_000  # SHA-512 in C on RL78 takes millions a block
        for path in paths:
            result = run_file(driver, machine, path, choose)
            assert result.results
            assert not result.failures, path
            assert not result.malformed, path
            assert set(result.skipped) <= FAIR_SKIPS, path


@every_build(slow=lambda driver, chip: repeats_a_mode(driver.build) and not chip.counts_cycles)
def test_worked_examples(driver, chip, check_files):
    check_files(driver, chip, vector_files(driver.algorithm, None))


@every_build(where=lambda driver, chip: not repeats_a_mode(driver.build), slow=is_simulated_c)
def test_public_vectors(driver, chip, vectors, check_files):
    check_files(driver, chip, public_vector_files(driver.algorithm, vectors))


@pytest.mark.parametrize("variant", ["highspeed", "lowmem192", "lowmem128"])
@pytest.mark.slow
def test_groestl0_on_the_atmega163(variant, vectors, check_files):
    chip = CHIPS["atmega163"]
    driver = driver_for(CATALOGUE.build(f"groestl0_256/{variant}"), chip)
    check_files(driver, chip, public_vector_files(driver.algorithm, vectors))
