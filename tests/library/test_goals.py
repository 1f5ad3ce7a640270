"""A goal, such as `fast` or `small`, makes the same promise for every algorithm and core."""

import pytest

from dunnock.cores import CHIPS
from dunnock.measure.measurement import measure, usage_names
from support import ATMEGA128, CATALOGUE

RL78 = CHIPS["rl78"]


def cost(build, chip):
    """Of the one-shot call; for a block cipher, of both directions."""
    build = CATALOGUE.resolve(build, chip.core)
    return measure(build, chip, usage_names(build, chip)[0])


def rivals(build, chip):
    """The costs of the builds that take the same arguments."""
    builds = CATALOGUE.own_builds(chip.core, build.algorithm.name)
    return [cost(each, chip) for each in builds if each.kind == build.kind]


def cycles(measurement):
    return sum(measurement.cycles.values())


def every(goal, where=lambda build: True):
    return pytest.mark.parametrize(
        ("build", "chip"),
        [
            pytest.param(
                build,
                chip,
                id=f"{build.name}@{chip.name}",
                marks=[pytest.mark.rl78] * (chip is RL78),
            )
            for chip in (ATMEGA128, RL78)
            for build in CATALOGUE.builds.values()
            if build.variant == goal and where(build)
        ],
    )


@pytest.mark.parametrize("name", CATALOGUE.algorithms)
def test_an_algorithm_has_the_three_goals_and_defaults_to_fast(name):
    assert {f"{name}/{goal}" for goal in ("fast", "small", "portable")} <= set(CATALOGUE.builds)
    for chip in (ATMEGA128, CHIPS["host"]):
        default, fast = (
            CATALOGUE.resolve(CATALOGUE.build(each), chip.core) for each in (name, f"{name}/fast")
        )
        assert default == fast


@every("fast")
@pytest.mark.slow
def test_fast_takes_the_fewest_cycles_with_no_static_ram(build, chip):
    ours = cost(build, chip)
    assert ours.footprint.ram.size == 0
    assert cycles(ours) == min(cycles(r) for r in rivals(build, chip) if not r.footprint.ram.size)


@every("fastest")
def test_fastest_takes_the_fewest_cycles(build, chip):
    assert cycles(cost(build, chip)) == min(map(cycles, rivals(build, chip)))


@every("small")
def test_small_takes_the_least_flash(build, chip):
    assert cost(build, chip).flash == min(rival.flash for rival in rivals(build, chip))


@every("lowram")
def test_lowram_takes_the_least_ram(build, chip):
    assert cost(build, chip).ram == min(rival.ram for rival in rivals(build, chip))


@every("portable", where=lambda build: build.algorithm.spec != "modes")
def test_portable_is_c(build, chip):
    """A mode has one implementation on each core: its variant names the cipher under it."""
    assert CATALOGUE.resolve(build, chip.core).source_on(chip.core).suffix == ".c"
