import csv
import json
import os
import re
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest

from dunnock.base.errors import DunnockError
from dunnock.base.tools import run_tool
from dunnock.cores import CHIPS
from dunnock.drivers import driver_for
from dunnock.measure.measurement import measure
from dunnock.profile.events import stream_instructions
from dunnock.profile.firmware import MAX_ELF_BYTES, load_firmware
from dunnock.profile.profile import Profile
from dunnock.profile.subject import BuildSubject
from support import ATMEGA128, CATALOGUE, assert_refused, dunnock
from workbench.samples import SIMULATED, one_build_of_each_kind

HERE = Path(__file__).parent


def build_firmware(folder, chip, source, *flags):
    core, elf = chip.toolchain, folder / "my app.elf"
    core.prepare()
    run_tool([*core.compiler(chip), *flags, "-c", HERE / source, "-o", "app.o"], cwd=folder)
    run_tool([*core.linker(chip), "app.o", *core.libraries, "-o", elf], cwd=folder)
    return elf


@pytest.fixture
def app(tmp_path):
    return build_firmware(tmp_path, ATMEGA128, "firmware.c")


@pytest.fixture
def assembly(tmp_path):
    return build_firmware(tmp_path, ATMEGA128, "firmware_avr.S")


def rows_of(*arguments):
    done = dunnock(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def by_name(rows, key="function"):
    return {row[key]: row for row in rows}


@pytest.mark.parametrize(("build", "chip"), one_build_of_each_kind())
def test_the_rows_add_up_to_the_figures_of_bench(build, chip):
    driver = driver_for(build, chip)
    subject = BuildSubject(driver, chip, driver.usage(), None)
    profile, ours = Profile(subject), measure(build, chip, driver.usage().name)
    for lines in (profile.functions(), profile.labels()):
        assert sum(line.own.cycles for line in lines) == ours.cycles[subject.job]
        assert sum(line.bytes for line in lines) == ours.flash
        assert all(line.bytes >= 0 and line.total_cycles >= line.own.cycles for line in lines)
    assert 0 < profile.stack <= ours.stack


def test_a_profile_agrees_with_a_count_by_hand(assembly):
    (run,) = rows_of("profile", assembly, "--function", "counted")
    columns = ("instructions", "bytes", "calls", "own_cycles", "total_cycles")
    functions, labels = by_name(run["functions"]), by_name(run["labels"], "label")
    assert [functions["counted"][name] for name in columns] == [5, 10, 1, 22, 46]
    assert [functions["inner"][name] for name in columns] == [3, 6, 3, 24, 24]
    assert [labels["again"][name] for name in columns] == [4, 8, 0, 21, 45]
    assert (run["cycles"], run["stack"], run["deepest_chain"]) == (50, 5, ["counted", "inner"])
    assert run["ram_share"] == 5 / 4096


def test_interrupts_get_rows_of_their_own(assembly):
    (run,) = rows_of("profile", assembly, "--function", "busy")
    functions = by_name(run["functions"])
    assert (functions["pause"]["calls"], functions["pause"]["own_cycles"]) == (256, 256 * 7)
    assert functions["busy"]["own_cycles"] == 1 + 256 * 6 - 1 + 4
    assert functions["__vector_16"]["executed"] > 10


@pytest.mark.parametrize("chip", SIMULATED, ids=lambda chip: chip.name)
@pytest.mark.slow
def test_recursion_and_tail_calls_in_anybodys_firmware(chip, tmp_path):
    elf = build_firmware(tmp_path, chip, "firmware.c")
    first, second = (
        by_name(rows_of("profile", elf, "--function", "work", "--call", n)[0]["functions"])
        for n in (1, 2)
    )
    assert (first["leaf"]["calls"], second["leaf"]["calls"]) == (2 + 1, 5 + 1)
    assert first["countdown"]["calls"] == 4
    assert first["countdown"]["total_cycles"] == first["countdown"]["own_cycles"]
    assert first["tail"]["total_cycles"] > first["tail"]["own_cycles"]


def test_firmware_runs_on_the_chip_that_it_was_linked_for(tmp_path):
    elf = build_firmware(tmp_path, CHIPS["atmega163"], "firmware.c")
    assert rows_of("profile", elf, "--function", "main")[0]["chip"] == "atmega163"
    assert_refused(dunnock("calls", elf, "--function", "work", "--chip", "atmega128"), "atmega163")


def test_builds_and_files_stand_side_by_side(app):
    done = dunnock("profile", "aes128/fast", app, "--function", "work", "--function", "leaf")
    assert re.search(r"Side by side.*aes128/fast +enc.*work.*leaf", done.stdout, re.DOTALL)
    assert "stall" not in done.stdout
    assert "\x1b" not in done.stdout + done.stderr


@pytest.mark.rl78
def test_a_core_with_stalls_shows_them():
    done = dunnock("profile", "aes128", "--chip", "rl78")
    assert ["own", "total", "stall", "flash"] in map(str.split, done.stdout.splitlines())


def test_length_chooses_the_message():
    (run,) = rows_of("profile", "groestl256/highspeed", "--length", "0x40")
    (row,) = rows_of("sweep", "groestl256/highspeed", "--lengths", "64")
    assert (run["job"], run["cycles"]) == ("bytes_64", row["cycles"])


def test_callgrind_annotate_reads_the_same_costs(assembly, tmp_path):
    out = tmp_path / "callgrind.out"
    rows_of("profile", assembly, "--function", "counted", "--callgrind", out)
    for inclusive, counted in (("no", 22), ("yes", 46)):
        command = ["callgrind_annotate", f"--inclusive={inclusive}", "--threshold=100", out]
        done = subprocess.run(command, capture_output=True, text=True, check=True)
        assert not done.stderr
        for cycles, name in ((50, "PROGRAM TOTALS"), (counted, "counted"), (24, "inner")):
            assert re.search(rf"^ *{cycles} .*{name}", done.stdout, re.MULTILINE), done.stdout


def test_calls_nest_and_count_from_the_call_instruction(assembly):
    rows = rows_of("calls", assembly, "--function", "counted")
    inner = [(1, "call", "inner", None), (1, "return", "inner", 11)]
    expected = [(0, "call", "counted", None), *inner * 3, (0, "return", "counted", 50)]
    assert [(r["depth"], r["event"], r["function"], r["cycles"]) for r in rows] == expected
    assert (
        "    return inner: 11 cycles" in dunnock("calls", assembly, "--function", "counted").stdout
    )


def test_trace_shows_what_each_instruction_changed(assembly):
    rows = rows_of("trace", assembly, "--function", "counted")
    assert sum(row["cycles"] for row in rows) == 50
    assert (rows[1]["place"], rows[1]["changes"]) == ("counted", "r24=03")
    assert (rows[3]["instruction"], rows[3]["changes"]) == ("push r24", "SPL=f8 [10f9]=03")


def test_trace_keeps_nothing():
    driver = driver_for(CATALOGUE.build("groestl256/highspeed"), ATMEGA128)
    subject = BuildSubject(driver, ATMEGA128, driver.usage(), "bytes_55")
    sizes = []

    def weigh(row):
        if row["cycle"] > 5000 * (1 + len(sizes)):
            sizes.append(tracemalloc.get_traced_memory()[0])

    tracemalloc.start()
    try:
        stream_instructions(subject, weigh)
    finally:
        tracemalloc.stop()
    assert len(sizes) > 5
    assert sizes[-1] - sizes[2] < 200_000  # the last 15,000 rows would take megabytes


def test_trace_stops_quietly_when_its_reader_does():
    command = [sys.executable, "-m", "dunnock", "trace", "groestl256"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert b"groestl256" in process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_disasm_has_counts_and_cycles(assembly):
    rows = rows_of("disasm", assembly, "--function", "counted")
    assert sum(row["cycles"] for row in rows) == 50
    (branch,) = (row for row in rows if row["instruction"].startswith("brne"))
    assert (branch["count"], branch["cycles"]) == (3, 5)
    assert "\ninner:\n" in dunnock("disasm", assembly, "--function", "counted").stdout


def test_a_symbol_or_a_file_name_is_never_a_formula(app):
    run_tool(["avr-objcopy", "--redefine-sym", "leaf==1+1", app, app.with_name("@app.elf")])
    done = dunnock("profile", "@app.elf", "--function", "work", "--csv", cwd=app.parent)
    rows = list(csv.DictReader(done.stdout.splitlines()))
    assert {row["target"] for row in rows} == {"'@app.elf"}
    assert "'=1+1" in {row["label"] for row in rows}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--function", "wrok"], ["unknown function", "work"]),
        (["--function", "sink"], ["unknown function"]),
        (["--function", "unused"], ["unused is never called", "the program ended"]),
        (["--function", "work", "--call", "3"], ["not called 3 times"]),
        (["--function", "work", "--chip", "rl78"], ["another core, AVR"]),
        (["--function", "work", "--workload", "enc"], ["go with a build"]),
        (["--function", "work", "--max-cycles", "9" * 12], ["--max-cycles"]),
    ],
)
@pytest.mark.slow
def test_a_bad_choice_in_firmware_gets_one_line(app, arguments, words):
    assert_refused(dunnock("profile", app, *arguments), *words)


def test_firmware_that_runs_on_is_stopped(tmp_path):
    elf = build_firmware(tmp_path, ATMEGA128, "firmware.c", "-DSTUCK")
    done = dunnock("profile", elf, "--function", "unused", "--max-cycles", 5000)
    assert_refused(done, "never called", "cycle limit")
    done = dunnock("profile", elf, "--max-cycles", "5k", "--json")
    (run,) = json.loads(done.stdout)
    assert (done.returncode, run["job"], run["finished"]) == (0, "main", False)
    assert "did not return" in done.stderr
    assert 4500 < by_name(run["functions"])["stuck"]["total_cycles"] + 500 < 5500
    assert sum(row["own_cycles"] for row in run["functions"]) == run["cycles"] <= 5000


def test_a_file_that_cannot_run_gets_one_line(app, tmp_path):
    (tmp_path / "cut.elf").write_bytes(app.read_bytes()[:200])
    run_tool(["avr-strip", app, "-o", tmp_path / "stripped.elf"])
    run_tool(["avr-gcc", "-mmcu=atmega64", HERE / "firmware.c", "-o", tmp_path / "other.elf"])
    (tmp_path / "huge.elf").touch()
    os.truncate(tmp_path / "huge.elf", MAX_ELF_BYTES + 1)
    for path, words in {
        __file__: "not an ELF file",
        sys.executable: "another core",
        "absent.elf": "cannot read",
        "cut.elf": "damaged",
        "app.o": "not a linked program",
        "stripped.elf": "stripped",
        "other.elf": "atmega64, which is not simulated",
        "huge.elf": "over the limit",
    }.items():
        with pytest.raises(DunnockError, match=words):
            load_firmware(tmp_path / path)


def test_a_damaged_file_loads_or_is_refused(app, random, tmp_path):
    refused = 0
    for _ in range(60):
        data = bytearray(app.read_bytes())
        for _ in range(3):  # the headers lie at both ends
            data[random.randrange(-600, 120)] = random.randrange(256)
        (tmp_path / "damaged.elf").write_bytes(data)
        try:
            load_firmware(tmp_path / "damaged.elf")
        except DunnockError:
            refused += 1
    assert 0 < refused < 60
