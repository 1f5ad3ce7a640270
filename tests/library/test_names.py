"""The headers agree with variants.toml on what each name stands for."""

import subprocess
from random import Random

import pytest

from dunnock.build.compiling import library_sources
from dunnock.build.declarations import declarations
from dunnock.drivers import driver_for
from support import CATALOGUE, MAIN_CHIPS, PLAIN_CHIPS, ROOT, marks


def other_names():
    """Each default name and stand-in, on one seeded chip unless --full."""
    defaults = [(f"dnk_{n}", CATALOGUE.build(n), PLAIN_CHIPS) for n in CATALOGUE.algorithms]
    stand_ins = [
        (build.prefix, build, [chip for chip in PLAIN_CHIPS if build.stand_in_on(chip.core)])
        for build in CATALOGUE.builds.values()
    ]
    for prefix, build, chips in defaults + stand_ins:
        for chip in chips:
            markers = marks(full_only=chip is not Random(prefix).choice(chips))
            yield pytest.param(prefix, build, chip, id=f"{prefix}@{chip.name}", marks=markers)


@pytest.mark.parametrize(("prefix", "build", "chip"), list(other_names()))
@pytest.mark.slow
def test_another_name_runs_the_listed_code_and_is_no_copy(prefix, build, chip):
    target = driver_for(build, chip)
    alias = driver_for(build, chip, prefix)

    def library_symbols(driver):
        symbols = driver.link(chip, driver.usages()[0]).image.symbols
        return {symbol.name for symbol in symbols if "dnk_" in symbol.name}

    def is_front(symbol):
        """A static function of a header, which each name has for itself."""
        name = symbol.lstrip("_").removesuffix("_apart")
        return name in target.usages()[0].functions and not declarations(chip)[name].is_shared

    usage = alias.usages()[0]
    added = library_symbols(alias) - library_symbols(target)
    assert all(map(is_front, library_symbols(target) - library_symbols(alias)))
    assert {name.lstrip("_").removesuffix("_apart") for name in added} <= set(usage.functions)
    with alias.start(chip) as machine:
        assert next(iter(usage.workloads.values()))(machine, Random(0))


@pytest.mark.parametrize("chip", MAIN_CHIPS, ids=lambda chip: chip.name)
@pytest.mark.parametrize("name", ["aes128/lowram", "aes128/small"])
def test_a_stand_in_keeps_the_key_small(name, chip):
    driver = driver_for(CATALOGUE.build(name), chip)
    assert driver.link(chip).sizes[driver.key_type] == 16


def test_every_listed_source_exists_and_no_two_share_a_name():
    sources = library_sources()
    assert len({path.stem.lower() for path in sources}) == len(sources)
    listed = {path for build in CATALOGUE.builds.values() for path in build.source.values()}
    assert listed <= {*sources, *ROOT.glob("src/*/variants.h")}


@pytest.mark.parametrize("compiler", [["g++"], ["avr-g++", "-mmcu=atmega128"]], ids=lambda c: c[0])
def test_the_header_compiles_as_cpp11(compiler):
    flags = ["-std=c++11", "-pedantic", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", "-x", "c++"]
    subprocess.run([*compiler, *flags, ROOT / "src" / "dunnock.h"], check=True)
