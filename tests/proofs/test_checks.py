"""`dunnock check` on the library's C and on a user's file, interrupts, and dnk_wipe_stack."""

import hashlib
import json
from functools import partial
from pathlib import Path

import pytest
from Crypto.Cipher import AES

from dunnock import cores
from dunnock.build.linking import link
from dunnock.cores import CHIPS
from dunnock.drivers import driver_for
from dunnock.machine.interface import Buffer
from dunnock.measure.measurement import measure
from dunnock.verify.builds import assembly_builds
from dunnock.verify.inspection import UNBALANCED, VERDICT, inspect, secrets_in_dead_stack
from dunnock.verify.library import check_build, check_job, job_names, run_job
from dunnock.verify.proving import symbolic_machine
from support import ATMEGA128, CATALOGUE, assert_refused, dunnock, marks

HERE = Path(__file__).parent
TWO_CORES = [ATMEGA128, CHIPS["rl78"]]
on_two_cores = pytest.mark.parametrize("chip", TWO_CORES, ids=lambda chip: chip.name)


@on_two_cores
@pytest.mark.parametrize("job", job_names())
@pytest.mark.slow
def test_tags_padding_and_all_that_is_built_on_hashes_pass(job, chip):
    assert check_job(job, chip).faults == []


def is_always_checked(build):
    is_quick_mode = build.algorithm.spec == "modes" and build.kind not in ("gcm", "gmac")
    return build.kind == "cipher" or (is_quick_mode and build.variant == "fast")


def builds_in_c():
    for chip in TWO_CORES:
        for build in CATALOGUE.own_builds(chip.core):
            if build not in assembly_builds(chip):
                markers = marks(slow=build.kind != "cipher", full_only=not is_always_checked(build))
                yield pytest.param(build, chip, id=f"{build.name}@{chip.name}", marks=markers)


@pytest.mark.parametrize(("build", "chip"), list(builds_in_c()))
def test_a_build_in_c_passes(build, chip):
    """Those in assembly are proved, which takes in all that is checked."""
    assert check_build(build, chip).faults == []


@on_two_cores
@pytest.mark.parametrize("name", ["aes128/fast", "aes128/small", "aes128/portable"])
def test_the_peak_stack_for_all_secrets_is_that_of_the_benchmark(name, chip):
    build = CATALOGUE.build(name)
    assert check_build(build, chip).stack == measure(build, chip, "both").stack


def leaky(chip, *functions):
    declarations = "".join(f"void {name}(void);" for name in functions)
    return link(chip, functions, sources=[HERE / "leaky.c"], declarations=declarations)


@on_two_cores
@pytest.mark.parametrize(
    ("job", "kind"),
    [("branches_on_the_verdict", VERDICT), ("branches_on_half_of_the_tag", UNBALANCED)],
)
def test_only_the_verdict_on_a_whole_tag_may_steer_the_cycles(job, kind, chip):
    report = inspect(leaky(chip, f"job_{job}"), [partial(run_job, f"job_{job}", forged=True)])
    assert list(report.branches.values()) == [kind]
    assert bool(report.faults) == (kind == UNBALANCED)


@on_two_cores
@pytest.mark.parametrize(("function", "status"), [("compare_well", 0), ("compare_badly", 1)])
def test_the_command_checks_a_function_of_any_file(function, status, chip):
    path = leaky(chip, "compare_well", "compare_badly").path
    arguments = ["--arg", "public:0001020304050607", "--arg", "u8:8", "--secret", "password"]
    done = dunnock("check", path, "--function", function, *arguments, "--json")
    assert done.returncode == status, done.stderr
    (row,) = json.loads(done.stdout)
    assert (UNBALANCED in row["branches"].values()) == bool(status)
    assert (function in done.stderr) == bool(status)


def test_the_command_lists_the_branches_of_a_build():
    done = dunnock("check", "aes128/small")
    assert done.returncode == 0, done.stderr
    assert "dnk_aes128_small_encrypt+0x" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "go with --function"),
        (["--function", "compare_well"], "nothing is secret"),
        (["--function", "compare_wel", "--arg", "secret:8"], "compare_well"),
        (["--function", "compare_well", "--secret", "pasword"], "password"),
        (["--function", "compare_well", "--arg", "secret"], "secret:SIZE"),
        (["--function", "compare_well", "--arg", "secret:0"], "from 1 to"),
        (["--function", "compare_well", "--arg", "u8:256"], "does not fit"),
    ],
)
@pytest.mark.slow
def test_the_command_refuses_bad_arguments(arguments, words):
    assert_refused(dunnock("check", leaky(ATMEGA128, "compare_well").path, *arguments), words)


@on_two_cores
@pytest.mark.parametrize("name", ["aes128/small", "aes128/portable", "sha256/portable"])
def test_wiping_as_much_stack_as_a_build_takes_leaves_no_secret(name, chip):
    build = CATALOGUE.build(name)
    driver, report = driver_for(build, chip), check_build(build, chip)
    types = list(dict.fromkeys(each for usage in driver.usages() for each in usage.contexts))
    claim = driver.claims()[-1]
    assert report.left_in_stack > 0
    with symbolic_machine(link(chip, [*driver.functions(), "dnk_wipe_stack"], types)) as machine:
        machine.values.forgo_specification()
        machine.run(claim.runs[0], [machine.secret(size) for size in claim.secrets.values()])
        machine.call("dnk_wipe_stack", 0)
        assert secrets_in_dead_stack(machine) > 0
        machine.call("dnk_wipe_stack", report.stack)
        assert secrets_in_dead_stack(machine) == 0


def test_a_timer_may_interrupt_after_every_instruction_and_call_the_library():
    source, declaration = HERE / "interrupts_avr.c", "void interrupted(void);"
    program = link(ATMEGA128, ["interrupted"], sources=[source], declarations=declaration)
    with cores.start(program) as machine:

        def variable(name):
            symbol = program.image.find(name)
            return machine.read(Buffer(symbol.address & 0xFFFF, symbol.size))

        key = bytes(range(16))
        interrupts = int.from_bytes(variable("interrupts"), "little")
        assert interrupts > 9000
        assert variable("block") == AES.new(key, AES.MODE_ECB).encrypt(key)
        assert variable("digest") == hashlib.sha1(b"abc").digest()
        chained = AES.new(key, AES.MODE_CBC, bytes(16)).encrypt(bytes(16 * interrupts))
        assert variable("handler_block") == chained[-16:]
