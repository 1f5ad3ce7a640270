"""The counter, the stored seed and the stored window, under power cuts, damage and wear.

Each test runs on the simulated AVR, with its assembly and EEPROM, and on the host, with the C.
"""

import re
import struct
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import pytest

from dunnock import cores
from dunnock.build.compiling import compile_file, compile_library
from dunnock.build.linking import link
from dunnock.cores import CHIPS
from dunnock.machine.interface import Integer
from dunnock.report.eeprom import COUNTER_MARK, SEED_MARK, Device, record
from firmware import build, flash_of
from support import MAIN_CHIPS, PLAIN_CHIPS, ROOT

HERE = Path(__file__).parent
COUNT, RANDOM, RECEIVE, PROVISION, MIX_AND_SAVE, COUNT_CARELESSLY, PROVISION_AT = range(7)
OK, BAD_STORAGE, WRITE_FAILED, EXHAUSTED, NOT_SEEDED = 0, 10, 11, 12, 14
RESERVE = 8192
STATE_BYTES, NO_CELL = 120, 999
COUNTER, SEED = range(14), range(14, 84)
SAMPLE = (  # version 1 of both layouts: a counter at 0x01020304, and the seed 00 01 ... 1f
    "c1226104030201" * 2
    + "51b323000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f" * 2
)


def image(first=0, seed=bytes(range(32))):
    return record(COUNTER_MARK, first.to_bytes(4, "little")) + record(SEED_MARK, seed)


def with_byte(storage, address, byte):
    return storage[:address] + bytes([byte]) + storage[address + 1 :]


@dataclass(frozen=True)
class Start:
    """What one start of the device did."""

    before: bytes
    events: list

    @property
    def results(self):
        """Each is a status and a value."""
        given = bytes(int(event[1:], 16) for event in self.events if event[0] == "o")
        return list(struct.iter_unpack("<BI", given))

    @property
    def values(self):
        assert {status for status, _ in self.results} == {OK}
        return [value for _, value in self.results]

    @property
    def writes(self):
        return [tuple(bytes.fromhex(e[1:].replace("=", ""))) for e in self.events if e[0] == "w"]

    @property
    def after(self):
        storage = self.before
        for write in self.writes:
            storage = with_byte(storage, *write)
        return storage

    def cuts(self, torn_values):
        """Each storage that a cut can leave, with all the values that may be out by then."""
        storage, unsettled, bytes_out, left = self.before, None, 0, {self.before: []}
        for event in self.events:
            if event[0] == "w":
                unsettled, byte = bytes.fromhex(event[1:].replace("=", ""))
                storage = with_byte(storage, unsettled, byte)
            elif event[0] == "r":
                unsettled = None
            else:
                bytes_out += 1
            begun = (
                [value for _, value in self.results[: (bytes_out + 4) // 5]] if bytes_out else []
            )
            left[storage] = begun
            if unsettled is not None:
                left |= {with_byte(storage, unsettled, byte): begun for byte in torn_values}
        return left.items()


@pytest.fixture(scope="module", params=["atmega328p", "host"])
def start(request, tmp_path_factory):
    folder, chip = tmp_path_factory.mktemp("device"), CHIPS[request.param]
    program, source = folder / "device", HERE / "stored_state.c"
    archive = compile_library(chip).archive
    build(*chip.toolchain.linker(chip), compile_file(chip, source), archive, "-o", program)
    if chip.counts_cycles:
        (folder / "flash.bin").write_bytes(flash_of(program, 32 * 1024))
        build("cc", "-O2", HERE / "power_cuts.c", "-lsimavr", "-lelf", "-o", folder / "run")
        command = [folder / "run", folder / "flash.bin"]
    else:
        command = [program]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as device:

        def run(storage, job, argument=0, stuck=NO_CELL):
            storage = storage.ljust(STATE_BYTES, b"\xff")
            print(stuck, (storage + struct.pack("<BI3x", job, argument)).hex(), file=device.stdin)
            device.stdin.flush()
            line = device.stdout.readline()
            assert line.endswith("\n"), "the program crashed"
            return Start(storage, re.findall(r"\b(?:w..=..|r|o..)(?= )", line))

        yield run


ANY_VALUE = range(256)
TELLING_VALUES = (0x00, 0xFF, COUNTER_MARK, SEED_MARK)


def assert_counts_on(start, storage, job, torn_values, used=-1, depth=1):
    """After any cut, the next start succeeds, and gives only numbers above all that are out."""
    for left, out in start(storage, job, 2).cuts(torn_values):
        highest = max([used, *out])
        assert min(start(left, job, 2).values) > highest, left.hex()
        if depth > 1:
            assert_counts_on(start, left, job, torn_values, highest, depth - 1)


@pytest.mark.parametrize("first", [0, 0x00FFE000 + 255])
@pytest.mark.slow
def test_no_cut_repeats_a_number_whatever_it_leaves_in_the_byte(start, first):
    """In the second case, the sum carries through every byte."""
    assert_counts_on(start, image(first), COUNT, ANY_VALUE, used=first - 1)


def test_nor_does_a_second_cut_while_it_recovers(start):
    assert_counts_on(start, image(0xFFE000), COUNT, TELLING_VALUES[:3], 0xFFDFFF, depth=2)


def test_nor_does_a_cut_when_it_reserves_again(start):
    run = start(image(), COUNT, RESERVE + 1)
    assert (run.values, len(run.writes)) == ([0, RESERVE], 2 * 16)
    cuts = list(run.cuts(TELLING_VALUES))
    for left, out in cuts[len(cuts) // 2 :]:
        assert start(left, COUNT, 1).values[0] >= RESERVE * len(out)


def test_a_counter_with_one_copy_is_caught(start):
    with pytest.raises(AssertionError, match="assert 1 > 255"):
        assert_counts_on(start, b"\xff\x00", COUNT_CARELESSLY, (), used=255)


def test_no_cut_repeats_random_bytes(start, full):
    """Every cut, with telling values in the byte. All values take minutes on the simulated chip."""
    earlier = start(image(), RANDOM)
    cut = start(earlier.after, RANDOM)
    for left, out in cut.cuts(ANY_VALUE if full else (0xFF, SEED_MARK)):
        assert start(left, RANDOM).values[0] not in earlier.values + out, left.hex()


def test_no_cut_lets_a_packet_in_twice(start):
    for left, out in start(image(), RECEIVE, 6).cuts(TELLING_VALUES):
        accepted = start(left, RECEIVE, 12).values
        assert accepted == list(range(accepted[0], 12))
        assert max(out, default=-1) < accepted[0] <= max(out, default=-1) + 1 + 4


def test_a_window_writes_once_for_each_reserve(start):
    run = start(image(), RECEIVE, 9)
    assert (run.values, len(run.writes)) == (list(range(9)), 3 * 16)


def test_ten_years_of_a_packet_a_second_wear_no_cell_out(start):
    """With a reset every day besides."""
    run = start(image(), COUNT, 2 * RESERVE)
    assert run.values == [0, 2 * RESERVE - 1]
    writes_a_reserve = max(Counter(address for address, _ in run.writes).values()) / 2
    days = 3653
    assert writes_a_reserve * (days * 86400 / RESERVE + days) < 100_000


def test_opening_writes_nothing(start):
    assert not start(image(), COUNT, 0).writes


@pytest.mark.parametrize("blank", [b"\xff", b"\0"])
def test_blank_storage_is_refused_and_left_blank(start, blank):
    for job, then in ((COUNT, BAD_STORAGE), (RANDOM, NOT_SEEDED), (RECEIVE, BAD_STORAGE)):
        run = start(blank * STATE_BYTES, job, 1)
        assert (run.results, run.writes) == ([(BAD_STORAGE, 0), (then, 0)], [])


def test_noise_another_version_or_another_kind_is_refused(start, random):
    others = [record(0xC2, bytes(4)) + record(0x52, bytes(32)), record(SEED_MARK, bytes(4))]
    for storage in (*others, *(random.randbytes(STATE_BYTES) for _ in range(50))):
        for job in (COUNT, RANDOM):
            assert start(storage, job, 1).results[0] == (BAD_STORAGE, 0)


@pytest.mark.parametrize(("job", "cells"), [(COUNT, COUNTER), (RANDOM, SEED)])
def test_damage_to_one_copy_is_mended_and_to_both_refused(start, job, cells, random):
    used = start(image(), job, 1)
    sound, half = start(used.after, job, 1), len(cells) // 2
    for address in cells:
        damaged = with_byte(used.after, address, used.after[address] ^ 1 << random.randrange(8))
        run = start(damaged, job, 1)
        assert (run.values, run.after) == (sound.values, sound.after)
        twin = cells[(address - cells[0] + half) % len(cells)]
        assert (
            start(with_byte(damaged, twin, damaged[address]), job, 1).results[0][0] == BAD_STORAGE
        )


def test_a_worn_cell_stops_it_before_any_output(start):
    for job, cells, then in (
        (COUNT, COUNTER, BAD_STORAGE),
        (RECEIVE, COUNTER, BAD_STORAGE),
        (RANDOM, SEED[::9], NOT_SEEDED),
    ):
        sound = start(image(), job, 2)
        for cell in {a for a, byte in sound.writes if a in cells and byte != sound.before[a]}:
            assert start(image(), job, 2, stuck=cell).results == [(WRITE_FAILED, 0), (then, 0)]


@pytest.mark.parametrize("start", ["atmega328p"], indirect=True)
def test_an_address_past_the_eeprom_does_not_wrap_onto_another_counter(start):
    run = start(image(5 * RESERVE), PROVISION_AT, 1024)
    assert (run.results, run.writes) == ([(WRITE_FAILED, 0)], [])


def test_the_counter_refuses_to_wrap(start):
    first = (1 << 32) - RESERVE - 1
    run = start(image(first), COUNT, RESERVE + 2)
    assert run.results == [(OK, first), (EXHAUSTED, 0), (EXHAUSTED, 0)]
    for storage in (run.after, image(first + 1)):
        run = start(storage, COUNT, 1)
        assert (run.results, run.writes) == ([(EXHAUSTED, 0)], [])


def test_the_device_and_the_workbench_write_the_layouts_of_version_1(start):
    assert start(b"", PROVISION, 0x01020304).after[:84].hex() == SAMPLE == image(0x01020304).hex()
    assert start(bytes.fromhex(SAMPLE), COUNT, 1).values == [0x01020304]
    assert Device(1, bytes(16), bytes(range(32))).image().startswith(image())


def test_what_is_mixed_in_and_saved_outlasts_a_reset(start):
    plain, mixed = start(image(), RANDOM), start(image(), MIX_AND_SAVE)
    later = [start(run.after, RANDOM).values for run in (plain, mixed)]
    assert len({*plain.values, *mixed.values, *later[0], *later[1]}) == 4


@pytest.mark.parametrize("chip", PLAIN_CHIPS, ids=lambda chip: chip.name)
def test_two_functions_of_the_program_give_it_storage(chip):
    """Here an address is a pointer. The second reservation carries through three bytes."""
    functions = [f"dnk_counter_{step}" for step in ("provision", "open", "next")]
    program = link(chip, functions, ["dnk_counter_ctx"], sources=[HERE / "ram_storage.c"])
    with cores.start(program) as machine:

        def call(function, *arguments):
            """A call may touch only the buffers that it is given, so each gets the storage."""
            done = machine.call(function, *arguments, storage, result_bytes=1, public=object())
            assert done.value == OK

        storage, number = machine.in_out(b"\xff" * len(COUNTER)), machine.output(4, aligned=True)
        counter, first = machine.variable("dnk_counter_ctx"), (1 << 24) - 2 * RESERVE + 255
        call("dnk_counter_provision", storage, Integer(first, 4))
        for reserved in (first, first + RESERVE):
            call("dnk_counter_open", counter, storage)
            for expected in (reserved, reserved + 1):
                call("dnk_counter_next", counter, number)
                assert int.from_bytes(machine.read(number), "little") == expected
            assert machine.read(storage) == image(reserved + RESERVE)[: len(COUNTER)]


@pytest.mark.parametrize(
    "model", ["atmega128", "atmega2560", "atmega328p", "atmega4809", "avr128da48"]
)
@pytest.mark.slow  # AVRxt needs avr-gcc 14
def test_the_counter_takes_at_most_400_bytes_with_its_eeprom_code(model):
    footprint = link(CHIPS[model], ["dnk_counter_open", "dnk_counter_next"]).footprint
    assert footprint.flash.size <= 400
    assert footprint.ram.size == 0


@pytest.mark.parametrize(
    "chip", [c for c in MAIN_CHIPS if c.core.name == "avr"], ids=lambda chip: chip.name
)
def test_the_eeprom_code_links_for_each_kind_of_avr(chip):
    symbols = link(chip, ["dnk_counter_next"]).image.symbols
    assert any("eeprom_write_byte" in symbol.name for symbol in symbols)


def test_no_example_provisions_anything():
    sources = [*ROOT.glob("examples/**/*.ino"), *ROOT.glob("examples/**/*.c")]
    assert not [
        path for path in sources if re.search(r"_provision\(|EEPROM\.put", path.read_text())
    ]
