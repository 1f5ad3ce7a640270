"""Proving the builds of the catalogue, through the cache."""

import json
from dataclasses import asdict
from functools import cache
from pathlib import Path

from dunnock.cache import cached
from dunnock.catalogue import Build, load_catalogue
from dunnock.cores.base import Chip
from dunnock.kinds import driver_for
from dunnock.paths import PACKAGE
from dunnock.program import Program
from dunnock.prove.claims import claims_of
from dunnock.prove.processors import processor_of
from dunnock.prove.proving import Verdict, prove_claims
from dunnock.runner_process import runner_fingerprint

_SOURCES = (
    "prove/**/*.py",
    "spec/*.py",
    "kinds/*.py",
    "cores/**/*.py",
    "machine.py",
    "simulator.py",
)


def assembly_builds(chip: Chip, algorithm: str | None = None) -> list[Build]:
    """Those with code for the chip's very core: no C, and nothing that an extension inherits."""
    core = chip.core.name
    builds = load_catalogue().own_builds(core, algorithm)
    return [build for build in builds if core in build.source]


@cache
def _prover_fingerprint() -> list[bytes]:
    paths = [path for pattern in _SOURCES for path in sorted(PACKAGE.glob(pattern))]
    return [*(path.read_bytes() for path in paths), *runner_fingerprint()]


def analysis_inputs(program: Program) -> list[str | bytes]:
    """All that an analysis of the program depends on: the machine code, the specs, the prover."""
    image = program.image
    places = [(symbol.name, symbol.address) for symbol in image.symbols if symbol.is_function]
    layout = repr((program.chip.name, program.sizes, places, [start for start, _ in image.flash]))
    return [layout, *(data for _, data in image.flash), *_prover_fingerprint()]


def prove_build(build: Build, chip: Chip) -> Verdict:
    """Of the code that runs under the build's name."""
    processor_of(chip.core)
    driver = driver_for(build, chip)
    program = driver.link(chip)

    def make(folder: Path) -> None:
        verdict = prove_claims(program, claims_of(driver))
        (folder / "verdict.json").write_text(json.dumps(asdict(verdict)))

    entry = cached(
        "proofs", [driver.build.name, driver.build.kind, *analysis_inputs(program)], make
    )
    return Verdict(**json.loads((entry / "verdict.json").read_text()))
