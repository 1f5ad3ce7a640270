"""What several test files share."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from dunnock.catalogue import load_catalogue
from dunnock.chips import CHIPS
from dunnock.kinds import driver_for

ROOT = Path(__file__).resolve().parents[1]
CATALOGUE = load_catalogue()
ATMEGA128 = CHIPS["atmega128"]

# The first chip of each core: every build is tested in depth on these.
MAIN_CHIPS = list({chip.core.name: chip for chip in reversed(CHIPS.values())}.values())[::-1]


def builds_tested_on(chip):
    """Those with code of their own there; on an extended core, only those that need it."""
    core = chip.core.name
    return [
        build for build in CATALOGUE.own_builds(core) if "+" not in core or core in build.source
    ]


def every_build(kind=None, feature=None):
    """Parametrises a test's `driver` and `chip` over the builds that have code of their own."""
    return pytest.mark.parametrize(
        ("driver", "chip"),
        [
            pytest.param(driver_for(build, chip), chip, id=f"{build.name}@{chip.name}")
            for chip in MAIN_CHIPS
            for build in builds_tested_on(chip)
            if kind in (None, build.kind) and feature in (None, *build.features)
        ],
    )


def dunnock(*arguments, cwd=None, **environment):
    """Runs the command as a user does."""
    return subprocess.run(
        [sys.executable, "-m", "dunnock", *map(str, arguments)],
        capture_output=True,
        text=True,
        cwd=cwd,
        env=os.environ | environment,
        check=False,
    )


def assert_refused(done, *words):
    """The command failed with one line, which has these words in it."""
    assert done.returncode != 0
    assert len(done.stderr.splitlines()) == 1, done.stderr
    for word in words:
        assert word in done.stderr


def is_simulated_c(driver, chip):
    """Such a build is slow, and the host tests the same source in depth."""
    return chip.core.counts_cycles and driver.build.source_on(chip.core.name).suffix == ".c"
