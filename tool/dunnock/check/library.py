"""Checking the library: the builds of the catalogue, and the jobs of jobs.c."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict
from functools import cache, partial
from pathlib import Path

from dunnock.cache import cached
from dunnock.catalogue import Build
from dunnock.check.inspection import Inspection, Report, Scenario, inspect
from dunnock.cores.base import Chip
from dunnock.kinds import driver_for
from dunnock.kinds.hash import HashDriver
from dunnock.linking import link
from dunnock.program import Program
from dunnock.prove.builds import analysis_inputs
from dunnock.prove.claims import Claim, claims_of
from dunnock.prove.claims.hashes import two_block_claim

_HERE = Path(__file__).parent
_JOBS = _HERE / "jobs.c"
_SECRET_BYTES, _TAG_BYTES = 96, 16  # as jobs.c has them


@cache
def job_names() -> list[str]:
    return re.findall(r"^JOB\((\w+)\)", _JOBS.read_text(), re.MULTILINE)


def _cached(name: str, program: Program, scenarios: Sequence[Scenario]) -> Report:
    def make(folder: Path) -> None:
        (folder / "report.json").write_text(json.dumps(asdict(inspect(program, scenarios))))

    sources = [path.read_bytes() for path in sorted(_HERE.glob("*.py"))]
    entry = cached("checks", [name, *sources, *analysis_inputs(program)], make)
    return Report(**json.loads((entry / "report.json").read_text()))


def _run_claim(claim: Claim, inspection: Inspection) -> None:
    machine = inspection.machine
    secrets = [machine.secret(size) for size in claim.secrets.values()]
    for run in claim.runs:
        machine.run(run, secrets)


def check_build(build: Build, chip: Chip) -> Report:
    """Of the code that runs under the build's name."""
    driver = driver_for(build, chip)
    claims = [two_block_claim(driver)] if isinstance(driver, HashDriver) else claims_of(driver)
    scenarios = [partial(_run_claim, claim) for claim in claims]
    return _cached(driver.build.name, driver.link(chip), scenarios)


def run_job(function: str, inspection: Inspection, *, forged: bool) -> None:
    machine = inspection.machine
    secret, error = machine.output(_SECRET_BYTES), machine.output(_TAG_BYTES)
    machine.write_values(secret, machine.secret(_SECRET_BYTES))
    machine.write_values(error, inspection.tag_error(_TAG_BYTES) if forged else bytes(_TAG_BYTES))
    machine.call(function, secret.const, error.const, result_bytes=1)


def check_job(name: str, chip: Chip) -> Report:
    """With any wrong tag, and with the right one."""
    function = f"job_{name}"
    program = link(chip, [function], sources=[_JOBS], declarations=f"void {function}(void);")
    scenarios = [partial(run_job, function, forged=forged) for forged in (True, False)]
    return _cached(name, program, scenarios)
