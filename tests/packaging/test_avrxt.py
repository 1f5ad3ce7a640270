"""AVRxt: its simulation, and all that depends on its timings. test_chips.py has known answers."""

import json
from pathlib import Path
from random import Random

import pytest
from yasimavr.device_library import load_device
from yasimavr.lib import core as yasimavr

from avr_setups import Gcc14
from dunnock import cores
from dunnock.base.errors import MisbehaviourError
from dunnock.build.linking import link
from dunnock.cores import CHIPS, main_chips
from dunnock.drivers import driver_for
from dunnock.drivers.base import Claim
from dunnock.machine.interface import Buffer
from dunnock.measure.measurement import measure, usage_names
from dunnock.verify.builds import assembly_builds, prove_build
from dunnock.verify.firmware import OutputBuffer, SecretBuffer, check_function
from dunnock.verify.proving import PROVED, prove_claims
from firmware import build
from support import ATMEGA128, CATALOGUE, MAIN_CHIPS, assert_refused, dunnock, marks

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
ATMEGA4809 = CHIPS["atmega4809"]
AVRXT = [chip for chip in CHIPS.values() if chip.timing == ATMEGA4809.timing]
ASSEMBLY = assembly_builds(ATMEGA4809)
PROVED_BY_DEFAULT = Random(0).sample(ASSEMBLY, 6)

on_each_chip = pytest.mark.parametrize("chip", AVRXT, ids=lambda chip: chip.name)


def test_no_timing_is_left_without_tests():
    assert set(main_chips()) == {*MAIN_CHIPS, ATMEGA4809}


# ---- Every build ----


@pytest.mark.parametrize(
    "each",
    [
        pytest.param(each, id=each.name, marks=marks(full_only=each not in ASSEMBLY))
        for each in CATALOGUE.own_builds(ATMEGA4809.core)
    ],
)
def test_a_build_is_measured_and_takes_about_the_classic_cycles(each):
    """Measuring checks each output, and that two sets of secrets take the same cycles."""
    for usage in usage_names(each, ATMEGA4809):
        ours, classic = (measure(each, chip, usage).cycles for chip in (ATMEGA4809, ATMEGA128))
        first = next(iter(classic))
        assert 0.5 < ours[first] / classic[first] < 1.5


@pytest.mark.parametrize(
    "each",
    [
        pytest.param(each, id=each.name, marks=marks(full_only=each not in PROVED_BY_DEFAULT))
        for each in ASSEMBLY
    ],
)
def test_a_build_is_proved(each):
    verdict = prove_build(each, ATMEGA4809, most_cases=1)
    assert verdict.result == PROVED, verdict.reason


@on_each_chip
def test_aes_takes_the_same_cycles_on_each_chip(chip):
    cycles = measure(CATALOGUE.build("aes128/fast"), chip, "both").cycles
    assert cycles == {"init": 621, "enc": 1889, "dec": 2165}


@on_each_chip
def test_the_stored_counter_links_with_the_chips_eeprom(chip):
    """The simulation has no EEPROM, so test_chips.py runs it on RAM."""
    assert link(chip, ["dnk_counter_next"]).image.find("eeprom_write_byte")


# ---- The simulation ----


def probe(chip, name, source="avrxt_probes.S"):
    return link(chip, [name], sources=[HERE / source], declarations=f"void {name}(void);")


def call(name, machine, data):
    with machine.scope():
        out = machine.output(4)
        machine.call(name, out, machine.input(data))
        return machine.read(out)


# Classic and AVRxt, from tables 5-3 to 5-5 of the AVR Instruction Set Manual, DS40002198B.
MANUAL = {
    **{"st": (2, 1), "std": (2, 1), "push": (2, 1), "sts": (2, 2)},
    **{"ld": (2, 2), "ldd": (2, 2), "pop": (2, 2), "lds": (2, 3), "lpm": (3, 3)},
    **{"call": (4, 3), "rcall": (3, 2), "icall": (3, 2), "ret": (4, 4)},
    **{"movw": (1, 1), "ldi": (1, 1)},
}


@pytest.mark.parametrize(("column", "chip"), [(0, ATMEGA128), (1, ATMEGA4809)])
def test_each_instruction_takes_the_cycles_of_the_manual(column, chip):
    program, steps = probe(chip, "each_timing"), []
    with cores.start(program) as machine:
        machine.observer = steps.append
        variable = Buffer(chip.ram_start, 1, writable=True)  # the only static data
        machine.call("each_timing", machine.output(4), variable)
    listing = chip.toolchain.disassemble(program.path)
    seen = {(listing[step.address].text.split()[0], step.cycles) for step in steps[1:]}
    assert seen == {(name, cycles[column]) for name, cycles in MANUAL.items()}


@pytest.mark.parametrize(
    ("name", "is_safe_on"),
    [
        ("writes_sp_in_the_classic_order", ATMEGA128),
        ("writes_spl_first", ATMEGA4809),
        ("writes_a_port_in_between", None),
    ],
)
@pytest.mark.parametrize("chip", [ATMEGA128, CHIPS["avr128da48"]], ids=lambda chip: chip.name)
def test_each_core_has_its_own_safe_write_of_the_stack_pointer(chip, name, is_safe_on):
    claim = Claim("copy", {"data": 4}, list, [lambda machine, data: call(name, machine, data)])
    verdict = prove_claims(probe(chip, name), [claim])
    if is_safe_on and is_safe_on.timing == chip.timing:
        assert verdict.result == PROVED, verdict.reason
    else:
        assert "the stack pointer is half written" in verdict.reason


@on_each_chip
def test_constants_are_read_from_mapped_flash_at_a_cycle_each(chip):
    program, steps = probe(chip, "look_up", "avrxt_constants.c"), []
    assert (program.static_span, program.footprint.ram.size) == (0, 0)
    with cores.start(program) as machine:
        machine.observer = steps.append
        assert call("look_up", machine, bytes([0, 15, 4, 0x21])) == bytes([2, 53, 11, 3])
    assert [step.cycles for step in steps if step.flash_cycles] == [3] * 4
    assert not check_function(program, "look_up", [OutputBuffer(4), SecretBuffer(4)], []).faults


def test_mapped_flash_cannot_be_written_nor_a_port_reached_by_its_address():
    with cores.start(probe(ATMEGA4809, "writes_spl_first")) as machine:
        window = Buffer(ATMEGA4809.flash_window.addresses.start, 4, writable=True)
        with pytest.raises(MisbehaviourError, match="beyond the end of RAM"):
            machine.call("writes_spl_first", window, machine.input(bytes(4)))
    with (
        cores.start(probe(ATMEGA4809, "reads_a_port_by_address")) as machine,
        pytest.raises(MisbehaviourError, match="reach the ports"),
    ):
        machine.call("reads_a_port_by_address")


@on_each_chip
def test_the_memory_map_is_that_of_avr_libc(chip, tmp_path):
    window = chip.flash_window.addresses
    facts = {
        "FLASHEND + 1": chip.flash_bytes,
        "RAMSTART": chip.ram_start,
        "RAMEND + 1": chip.ram_end,
        "MAPPED_PROGMEM_START": window.start,
        "MAPPED_PROGMEM_SIZE": len(window),
    }
    lines = [f'#if {name} != {value}\n#error "{name}"\n#endif\n' for name, value in facts.items()]
    (tmp_path / "map.c").write_text("".join(["#include <avr/io.h>\n", *lines]))
    build(*chip.toolchain.compiler(chip), "-Wundef", "-Werror", "-E", tmp_path / "map.c")


class Yasimavr:
    """Another simulator, which has the ATmega4809's memory map but not its cycles."""

    def __init__(self, program):
        self.device = load_device("atmega4809")
        self.loop = yasimavr.SimLoop(self.device)
        firmware = yasimavr.Firmware.read_elf(str(program.path))
        firmware.frequency = 1_000_000
        self.device.load_firmware(firmware)
        self.probe = yasimavr.DeviceDebugProbe(self.device)
        self.device.exec_cycle()

    def state(self):
        """As our runner has it: the registers, the flags and the stack pointer."""
        probe = self.probe
        registers = [*map(probe.read_gpreg, range(32)), probe.read_sreg()]
        return bytes(registers) + probe.read_sp().to_bytes(2, "little")

    def take_over(self, step, ram):
        self.probe.write_data(ATMEGA4809.ram_start, ram)
        for address, byte in step.writes:
            self.probe.write_data(address, bytes([byte]))
        for number in range(32):
            self.probe.write_gpreg(number, step.registers[number])
        self.probe.write_sreg(step.registers[32])
        self.probe.write_sp(int.from_bytes(step.registers[33:], "little"))
        self.probe.write_pc(step.next_address)


def compare_with_yasimavr(machine, job):
    """Replays each call of the job from the same state, and gives the instructions compared."""
    other, steps, counts = Yasimavr(machine.program), [], []
    ram, execute = Buffer(ATMEGA4809.ram_start, ATMEGA4809.ram_bytes), machine._execute

    def in_both(*arguments):
        before = machine.read(ram)
        steps.clear()
        outcome = execute(*arguments)
        after = machine.read(ram)
        stacked = steps[0].stack_top + 2 - ram.address  # the arguments above the return address
        other.take_over(steps[0], before[:stacked] + after[stacked:])
        for step in steps[1:]:
            assert other.device.exec_cycle()
            assert (other.probe.read_pc(), other.state()) == (step.next_address, step.registers)
        assert bytes(other.probe.read_data(ram.address, ram.size)) == after
        counts.append(len(steps))
        return outcome

    machine.observer, machine._execute = steps.append, in_both
    job()
    return sum(counts)


@pytest.mark.parametrize(
    "name", ["aes128/fastest", "aes128/lowram", "aes128/portable", "sha256/fast", "cmac/fast"]
)
def test_yasimavr_runs_a_build_alike_instruction_by_instruction(name):
    driver = driver_for(CATALOGUE.build(name), ATMEGA4809)
    usage = driver.usages()[0]
    workload = usage.workloads.get("dec") or next(iter(usage.workloads.values()))
    with driver.start(ATMEGA4809, usage) as machine:
        assert compare_with_yasimavr(machine, lambda: workload(machine, Random(0))) > 1000


def test_yasimavr_reads_mapped_flash_alike():
    with cores.start(probe(ATMEGA4809, "look_up", "avrxt_constants.c")) as machine:
        assert compare_with_yasimavr(machine, lambda: call("look_up", machine, b"\1\5\7\17")) > 20


# ---- The commands ----


@pytest.mark.parametrize(
    ("line", "chip"),
    [
        ("bench aes128/small", "attiny1614"),
        ("pick aes128 --flash 1k", "attiny3224"),
        ("sweep sha256/fast --lengths 16,64", "avr128da48"),
        ("test aes128/small", "attiny3224"),
        ("check aes128/small", "attiny1614"),
        ("prove aes128/small", "atmega4809"),
    ],
)
def test_a_result_names_its_compiler(line, chip):
    done = dunnock(*line.split(), "--chip", chip, "--json", DUNNOCK_AVR_GCC=Gcc14().gcc())
    assert done.returncode == 0, done.stderr
    (compiler,) = {row["compiler"] for row in json.loads(done.stdout)}
    assert compiler.startswith("avr-gcc 14.")


@pytest.mark.parametrize("command", ["run", "profile", "calls", "trace", "disasm", "export"])
def test_the_other_commands_take_the_chip(command, tmp_path):
    more = {"export": ["-o", tmp_path], "run": ["--hex", "00" * 16, "--key", "00" * 16]}
    done = dunnock(command, "aes128/fast", "--chip", "avr128da48", *more.get(command, []))
    assert done.returncode == 0, done.stderr
    assert done.stdout


def test_firmware_is_profiled_from_reset_on_the_chip_that_it_names(tmp_path):
    main = "void look_up(char *, char *);\nint main(void) { char b[4] = {1}; look_up(b, b); }\n"
    (tmp_path / "main.c").write_text(main)
    chip, elf = CHIPS["attiny3224"], tmp_path / "firmware.elf"
    build(
        *chip.toolchain.compiler(chip), tmp_path / "main.c", HERE / "avrxt_constants.c", "-o", elf
    )
    done = dunnock("profile", elf, "--function", "look_up", "--json")
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)[0]["chip"] == chip.name


def test_a_compiler_that_is_too_old_is_named_with_the_way_to_a_newer(tmp_path):
    old = tmp_path / "bin" / "avr-gcc"
    old.parent.mkdir()
    old.write_text(f'#!/bin/sh\ncase "$*" in *4809*) exit 1;; esac\nexec {Gcc14().gcc()} "$@"\n')
    old.chmod(0o755)
    machine = {"PATH": f"{old.parent}:/usr/bin:/bin", "DUNNOCK_CACHE": str(tmp_path / "cache")}
    bench = ["bench", "aes128", "--chip", "atmega4809"]
    assert_refused(dunnock(*bench, **machine), "too old", "`dunnock setup atmega4809`")
    assert "`dunnock setup atmega4809`" in dunnock("doctor", **machine).stdout
    assert_refused(dunnock(*bench, DUNNOCK_AVR_GCC=str(old)), "too old", "DUNNOCK_AVR_GCC")
    assert_refused(dunnock(*bench, DUNNOCK_AVR_GCC=str(tmp_path)), "not a program")


def test_a_compiler_outside_debians_folders_serves_from_the_path(tmp_path):
    path = f"{Path(Gcc14().gcc()).parent}:/usr/bin:/bin"
    done = dunnock("setup", "atmega4809", PATH=path, DUNNOCK_CACHE=str(tmp_path))
    assert done.stdout.startswith("atmega4809: ready, with avr-gcc 14.")
    assert {path.name for path in tmp_path.iterdir()} <= {"pruned"}


def test_without_apt_the_set_up_says_what_to_do(tmp_path):
    done = dunnock("setup", "atmega4809", PATH=str(tmp_path), DUNNOCK_CACHE=str(tmp_path))
    assert_refused(done, "not a Debian system", "DUNNOCK_AVR_GCC")
