"""`pick` and `sweep`, and the cost of a message that both rest on."""

import csv
import json
import re
from xml.etree import ElementTree

import pytest
from openpyxl import load_workbook

from dunnock.base.sheets import write_xlsx
from dunnock.build.compiling import compile_file
from dunnock.build.linking import link
from dunnock.cli.parsing import parse_lengths, parse_size
from dunnock.cores import CHIPS
from dunnock.drivers import driver_for
from dunnock.measure.measurement import measure
from dunnock.measure.messages import message_cost, message_usages
from dunnock.measure.picking import Budget, jobs_for, offer_for
from dunnock.measure.prototypes import calling_lines
from dunnock.measure.together import best_teams
from support import ATMEGA128, CATALOGUE, assert_refused, dunnock
from workbench.samples import one_build_of_each_kind


def picked(*arguments):
    done = dunnock("pick", *arguments, "--json")
    return done.returncode, json.loads(done.stdout)


@pytest.mark.parametrize("text", ["1024", "1k", "1K", "1 KB", "1KiB", "0x400", "1,024", "1024 B"])
def test_a_size_is_taken_as_people_type_it(text):
    assert parse_size(text, "--flash") == 1024


def test_lengths_are_sizes_and_ranges():
    assert parse_lengths("1.5k,0..32:16,5-7", "--lengths") == [0, 5, 6, 7, 16, 32, 1536]


@pytest.mark.parametrize(("build", "chip"), one_build_of_each_kind())
def test_every_kind_has_a_cost_for_a_message(build, chip):
    if not message_usages(build, chip):  # such as TOTP, which is ranked by one call
        jobs = jobs_for([build.name], chip, encrypt_only=False)
        assert offer_for(jobs[0], chip, 0).cycles > 0
        return
    usage, block = message_usages(build, chip)[0], build.algorithm.block_bytes
    shorter, longer = (message_cost(build, chip, usage, n) for n in (block - 1, 2 * block + 1))
    assert 0 < shorter.cycles < longer.cycles


@pytest.mark.parametrize(("build", "chip"), one_build_of_each_kind())
@pytest.mark.slow
def test_the_lines_that_pick_prints_compile(build, chip, tmp_path):
    driver = driver_for(build, chip)
    for job in jobs_for([build.name], chip, encrypt_only=True):
        usage = driver.usage(job.usage)
        include, _, *lines = calling_lines(usage, chip)
        given, body = re.fullmatch(r"/\* Given (.*): \*/", lines[0]), "\n".join(lines)
        head = f"void use({given[1] if given else 'void'})"
        (tmp_path / "use.c").write_text(f"{include}\n{head}\n{{\n{body}\n}}\n")
        compile_file(chip, tmp_path / "use.c", ["-Wall", "-Werror"])
        assert all(f"{function}(" in body for function in usage.functions)
        assert not given or "dnk_" not in given[1]
    assert (tmp_path / "use.c").exists()


def test_a_cipher_costs_its_key_and_its_blocks():
    build = CATALOGUE.build("aes128/fast")
    cycles = measure(build, ATMEGA128, "both").cycles
    cost = message_cost(build, ATMEGA128, "both", 33, inverse=True)
    assert cost.cycles == cycles["init"] + 3 * cycles["dec"]


def test_a_message_beyond_ram_is_extrapolated_closely():
    build = CATALOGUE.build("groestl256/highspeed")
    small, large = (
        message_cost(build, CHIPS[n], "one-shot", 1516) for n in ("atmega163", "atmega128")
    )
    assert (small.method, large.method) == ("extrapolated", "run")
    assert small.cycles == pytest.approx(large.cycles, rel=0.001)


@pytest.mark.parametrize(
    ("budget", "expected"),
    [
        ([], "aes128/fastest"),
        (["--ram", "256"], "aes128/fast"),
        (["--ram", "64"], "aes128/lowram"),
        (["--flash", "1k", "--ram", "64"], "aes128/small"),
        (["--flash", "1.5k", "--ram", "64", "--encrypt-only"], "aes128/lowram"),
    ],
)
@pytest.mark.slow
def test_pick_gives_the_fastest_build_that_fits(budget, expected):
    status, rows = picked("aes128", *budget)
    assert (status, rows[0]["build"]) == (0, expected)
    assert ("_decrypt(" in rows[0]["code"]) == ("--encrypt-only" not in budget)


@pytest.mark.slow
def test_a_budget_takes_in_the_worst_padding():
    ours = measure(CATALOGUE.build("aes128/fast"), ATMEGA128, "both")
    assert picked("aes128/fast", "--flash", ours.flash + 254)[0] == 1
    assert picked("aes128/fast", "--flash", ours.flash + 255)[0] == 0


@pytest.mark.slow
def test_pick_shows_the_nearest_when_nothing_fits():
    done = dunnock("pick", "aes128", "--flash", "100")
    assert_refused(done, "nothing fits", "aes128/small")
    assert "The nearest" in done.stdout


@pytest.mark.slow
def test_pick_compares_the_algorithms_of_a_class():
    _, rows = picked("cipher128", "--flash", "1.5k", "--encrypt-only", "--length", "1k")
    assert len({row["build"].partition("/")[0] for row in rows}) > 1
    assert [row["cycles"] for row in rows] == sorted(row["cycles"] for row in rows)


@pytest.mark.parametrize("chip", ["rl78", "avr+aes"])
@pytest.mark.slow
def test_pick_offers_only_what_c_can_call_whole(chip):
    _, rows = picked("aes128", "--chip", chip)
    assert all("_ax(" not in row["code"] for row in rows)
    assert all("_init(" in row["code"] or "_area" in row["code"] for row in rows)


@pytest.mark.slow
def test_sweep_writes_the_same_figures_to_every_file(tmp_path):
    files = [f"--output=my sweep.{suffix}" for suffix in ("csv", "xlsx", "svg", "png")]
    builds = ("aes128/fast", "groestl256/highspeed")
    done = dunnock("sweep", *builds, "--lengths", "0,55,56", *files, "--json", cwd=tmp_path)
    rows = json.loads(done.stdout)
    cycles = [row["cycles"] for row in rows]
    assert (
        cycles[4] == measure(CATALOGUE.build(builds[1]), ATMEGA128, "one-shot").cycles["bytes_55"]
    )
    assert [row["cycles_per_byte"] for row in rows[3:5]] == [None, round(cycles[4] / 55, 2)]
    lines = csv.DictReader((tmp_path / "my sweep.csv").read_text().splitlines())
    assert [int(line["cycles"]) for line in lines] == cycles
    sheet = load_workbook(tmp_path / "my sweep.xlsx").active
    assert [cell.value for cell in sheet["D"]] == ["cycles", *cycles]
    assert ElementTree.parse(tmp_path / "my sweep.svg").getroot().tag.endswith("svg")
    assert builds[1] in (tmp_path / "my sweep.svg").read_text()
    assert (tmp_path / "my sweep.png").read_bytes().startswith(b"\x89PNG")


def test_text_in_a_workbook_is_never_a_formula(tmp_path):
    write_xlsx(tmp_path / "a.xlsx", "Sheet", [{"name": "=1+1", "cycles": 2}])
    name, cycles = load_workbook(tmp_path / "a.xlsx").active[2]
    assert (name.value, name.data_type, cycles.data_type) == ("=1+1", "s", "n")


JOB = ("ctr", "cmac", "sha256")


@pytest.mark.slow
def test_pick_together_gives_the_fastest_set_that_links_within_the_budget(tmp_path):
    status, rows = picked("--together", *JOB, "--flash", "4k", "--ram", "300")
    best = rows[0]
    assert (status, [name.partition("/")[0] for name in best["build"].split()]) == (0, list(JOB))
    assert best["shared"] > 400
    (tmp_path / "use.c").write_text(best["code"] + "\n")
    compile_file(ATMEGA128, tmp_path / "use.c", ["-Wall", "-Werror"])
    program = link(ATMEGA128, sorted(set(re.findall(r"(dnk_\w+)\(", best["code"]))))
    assert best["flash"] == program.footprint.flash.size + program.footprint.flash.worst_padding
    assert best["flash"] <= 4096
    assert best["ram"] <= 300


def test_the_search_for_a_set_agrees_with_linking_every_set():
    choices = [
        [
            offer_for(job, ATMEGA128, 16)
            for job in jobs_for(names, ATMEGA128, encrypt_only=True)
            if job.usage == "one-shot"
        ]
        for names in (["ctr/fast", "ctr/lowram", "ctr/small"], ["cmac/fast", "cmac/small"])
    ]
    everything = list(best_teams(choices, Budget(1 << 17, 4096), ATMEGA128))
    assert len(everything) == 6
    for team in everything:
        budget = Budget(team.flash, team.ram)
        fastest = min(each.cycles for each in everything if budget.overrun(each) <= 1)
        assert next(best_teams(choices, budget, ATMEGA128)).cycles == fastest


@pytest.mark.slow
def test_pick_together_says_what_comes_closest():
    done = dunnock("pick", "--together", "ctr", "cmac", "--flash", "500")
    assert_refused(done, "nothing fits", "ctr/small cmac/small")


def test_pick_takes_an_algorithm_that_has_no_message():
    status, rows = picked("totp_sha1/fast")
    assert (status, rows[0]["build"]) == (0, "totp_sha1/fast")
