import base64
import csv
import json
import os
import pty
import subprocess
import sys

import pytest
from typer.main import get_command

from dunnock import __version__
from dunnock.cli import app
from dunnock.cli.examples import EXAMPLES
from dunnock.cli.output import print_table
from dunnock.cores import CHIPS
from support import assert_refused, dunnock

COMMAND = [sys.executable, "-m", "dunnock"]
KEY = "000102030405060708090a0b0c0d0e0f"
PLAIN = "00112233445566778899aabbccddeeff"
CIPHER = "69c4e0d86a7b0430d8cdb78070b4c55a"


@pytest.mark.slow
def test_bench_prints_the_same_figures_in_every_format():
    rows = json.loads(dunnock("bench", "aes128/fast", "--json").stdout)
    table = dunnock("bench", "aes128/fast").stdout
    lines = list(csv.DictReader(dunnock("bench", "aes128/fast", "--csv").stdout.splitlines()))
    assert [row["usage"] for row in rows] == ["both", "encrypt"]
    assert rows[0]["ram"] == rows[0]["static"] + rows[0]["context"] + rows[0]["stack"]
    assert f"{rows[0]['cycles']['dec']:,}" in table
    assert "simulated" in table
    assert int(lines[0]["cycles.dec"]) == rows[0]["cycles"]["dec"]


def test_bench_leaves_out_a_message_that_a_small_chip_cannot_hold():
    rows = json.loads(
        dunnock("bench", "groestl256/lowram128", "--chip", "atmega163", "--json").stdout
    )
    assert list(rows[0]["cycles"]) == ["bytes_55", "next_block"]


def test_bench_published_has_the_documented_fields():
    done = dunnock("bench", "aes128", "--published", "--chip", "atmega128", "--json")
    rows = {row["point"]: row for row in json.loads(done.stdout)}
    row = rows["feichtner/aes128-lowram"]
    assert list(row) == ["point", "build", "flash", "ram", "cycles", "compiler"]
    assert (row["build"], list(row["cycles"])) == ("aes128/lowram", ["enc", "dec"])


def test_run_encrypts_and_decrypts():
    assert dunnock("run", "aes128/small", "--key", KEY, "--hex", PLAIN).stdout == CIPHER + "\n"
    done = dunnock("run", "aes128", "--key", KEY.upper(), "--hex", CIPHER, "--decrypt")
    assert done.stdout == PLAIN + "\n"


def test_run_needs_only_a_build():
    assert dunnock("run", "aes128").stdout == CIPHER + "\n"


def test_run_hashes_a_message_larger_than_ram():
    arguments = ("run", "groestl256", "--hex", "ab" * 5000)
    digest = dunnock(*arguments).stdout
    assert len(digest) == 65
    assert digest == dunnock(*arguments, "--chip", "host").stdout


def test_run_takes_hex_text_or_a_file_and_prints_three_ways(tmp_path):
    (path := tmp_path / "my message").write_text("Grøstl")
    digest = bytes.fromhex(dunnock("run", "groestl256", "--hex", path.read_bytes().hex()).stdout)
    done = dunnock("run", "groestl256", "--text", "Grøstl", "--format", "base64")
    assert base64.b64decode(done.stdout) == digest
    for file in (path, "-"):
        command = [*COMMAND, "run", "groestl256", "--file", file, "--format", "raw"]
        assert subprocess.check_output(command, input=path.read_bytes()) == digest


def test_test_lists_the_cycles_of_each_case():
    rows = json.loads(dunnock("test", "aes128/fast", "--cycles", "--json").stdout)
    cycles = json.loads(dunnock("bench", "aes128/fast", "--json").stdout)[0]["cycles"]
    assert (rows[0]["bits"], rows[0]["cycles"]) == (128, cycles["init"] + cycles["enc"])


def test_test_counts_passes_failures_and_skips(tmp_path):
    record = "KEY = {}\nPLAINTEXT = {}\nCIPHERTEXT = {}\n\n"
    path = tmp_path / "cases.rsp"
    cases = [(KEY, PLAIN, CIPHER), (KEY, PLAIN, PLAIN), (KEY * 2, PLAIN, CIPHER)]
    path.write_text("".join(record.format(*case) for case in cases))
    done = dunnock("test", "aes128/fast", "--vectors", path, "--json")
    (row,) = json.loads(done.stdout)
    assert (done.returncode, row["passed"], row["failed"], row["skipped"]) == (1, 1, 1, 1)
    assert "cases.rsp:5" in done.stderr
    assert "key of 16 bytes, not 32" in done.stderr


def test_test_finds_the_algorithm_by_the_place_of_its_file(tmp_path):
    (path := tmp_path / "aes" / "ECBMine128.rsp").parent.mkdir()
    path.write_text(f"KEY = {KEY}\nPLAINTEXT = {PLAIN}\nCIPHERTEXT = {CIPHER}\n")
    for location in (path, tmp_path):
        rows = json.loads(dunnock("test", "--vectors", location, "--json").stdout)
        assert {(row["build"][:7], row["passed"]) for row in rows} == {("aes128/", 1)}
    assert_refused(dunnock("test", "--vectors", __file__), "name the algorithm")


def test_test_says_when_a_folder_cannot_serve_an_algorithm(tmp_path):
    for build in ("cbc_pkcs7/fast", "ccm_star/fast", "sha256/fast"):
        assert_refused(dunnock("test", build, "--vectors", tmp_path), "holds no vectors")


def test_test_runs_the_worked_examples_by_default():
    done = dunnock("test", "aes128", "--json")
    assert done.returncode == 0
    assert all(row["passed"] for row in json.loads(done.stdout))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["bench", "aes128/fsat"], ["unknown build", "aes128/fast"]),
        (["bench", "--chip", "atmega12"], ["unknown chip", "atmega128"]),
        (["bench", "aes128", "--chip", "host"], ["no cycle counts"]),
        (["run", "aes128", "--key", KEY, "--hex", "abc"], ["odd number"]),
        (["run", "aes128", "--key", "secret", "--hex", PLAIN], ["--key", "'s'"]),
        (["run", "aes128", "--key", "00", "--hex", PLAIN], ["key of 16 bytes, not 1"]),
        (["run", "aes128", "--key", KEY, "--hex", "00"], ["whole blocks"]),
        (["run", "aes128", "--hex", PLAIN], ["needs a key"]),
        (["run", "groestl256", "--decrypt"], ["is a hash"]),
        (["run", "aes128", "--nonce", "00"], ["takes no --nonce"]),
        (["run", "groestl256", "--hex", "00", "--text", "a"], ["choose one"]),
        (["run", "groestl256", "--file", "/dev/zero"], ["over the limit"]),
        (["run"], ["Missing argument"]),
        (["bnech"], ["bench"]),
        (["pick", "hash265"], ["unknown algorithm", "hash256"]),
        (["pick", "aes128", "--flash", "lots"], ["--flash takes a size"]),
        (["pick", "aes128", "--length", "9999m"], ["over the limit"]),
        (["sweep", "aes128", "--lengths", "0..1m"], ["over the limit"]),
        (["sweep", "aes128", "-o", "plot.bmp"], [".svg"]),
        (["sweep", "aes128/fast", "-o", "/dev/null/a.csv"], ["cannot write"]),
        (["sweep", "groestl256", "--decrypt"], ["no usage that decrypts"]),
        (["profile", "aes128", "--workload", "decrypt"], ["unknown workload", "dec"]),
        (["profile", "aes128", "--function", "main"], ["with an ELF file"]),
        (["profile", "groestl256", "--workload", "next_block"], ["several runs"]),
        (["trace", "aes128", "--chip", "host"], ["no cycle counts"]),
        (["profile", "groestl256/highspeed", "--chip", "attiny85"], ["attiny85"]),
        (["test", "aes128", "--vectors", "absent.rsp"], ["cannot read absent.rsp"]),
        (["test", "aes128", "--vectors", __file__], ["no usable record"]),
    ],
)
@pytest.mark.slow
def test_bad_input_gets_one_clear_line(arguments, words):
    assert_refused(dunnock(*arguments), *words)


def test_a_missing_compiler_is_named_with_its_package(tmp_path):
    assert_refused(dunnock("bench", "aes128", PATH=str(tmp_path)), "avr-gcc", "gcc-avr")


def test_doctor_lists_every_core_and_fails_without_the_avr_tools(tmp_path):
    done = dunnock("doctor", "--json")
    assert done.returncode == 0
    assert {row["core"] for row in json.loads(done.stdout)} == {c.core.name for c in CHIPS.values()}
    assert_refused(dunnock("doctor", PATH=str(tmp_path)), "apt-get install gcc-avr")


def test_doctor_passes_without_the_rl78_toolchain(tmp_path):
    done = dunnock("doctor", DUNNOCK_CACHE=str(tmp_path))
    assert done.returncode == 0
    assert "avr: ready" in done.stdout
    assert "rl78: ready" not in done.stdout


def test_version():
    assert dunnock("--version").stdout == f"dunnock {__version__}\n"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("pro", "profile"), ("run aes128/fa", "aes128/fastest"), ("bench --chip rl", "rl78")],
)
def test_the_shell_completes(typed, offered):
    words = {"COMP_WORDS": f"dunnock {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert offered in dunnock(_DUNNOCK_COMPLETE="complete_bash", **words).stdout.split()


@pytest.mark.slow
def test_only_a_terminal_gets_a_progress_bar():
    ours, theirs = pty.openpty()
    command, terminal = [*COMMAND, "bench", "aes128/fast"], os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=theirs, env=terminal) as process:
        os.close(theirs)
        shown = b""
        while b"Measuring" not in shown:
            shown += os.read(ours, 4096)  # raises once the command has ended
        assert b"\x1b" not in process.stdout.read()
    os.close(ours)
    assert dunnock("bench", "aes128/fast").stderr == ""


def test_a_wide_table_loses_nothing_within_100_columns(capsys):
    columns = ["name", *(f"column {n}" for n in range(14))]
    rows = [["x" * 70, *range(10**9, 10**9 + 14)], ["short", *range(14)]]
    print_table("A title " * 20, columns, rows)
    text = capsys.readouterr().out
    assert max(map(len, text.splitlines())) <= 100
    assert all(f"{number:,}" in text for number in rows[0][1:])
    assert text.count("x") == 70 * text.count("short")


def test_each_command_has_a_whole_summary_and_an_example_that_parses():
    listed = " ".join(dunnock("--help").stdout.split())
    for name, command in get_command(app).commands.items():
        assert " ".join(command.help.split("\n\n")[0].split()) in listed
        for example in EXAMPLES.get(name, ()):
            assert f"dunnock {name} {example}" in command.epilog
            command.make_context(name, example.split())
        assert "dunnock " + name in (command.epilog or ""), "add one to cli/examples.py"
