import csv
import json

import pytest

from support import assert_refused, dunnock

KEY = "000102030405060708090a0b0c0d0e0f"
PLAIN = "00112233445566778899aabbccddeeff"
CIPHER = "69c4e0d86a7b0430d8cdb78070b4c55a"


def test_bench_prints_the_same_figures_in_every_format():
    rows = json.loads(dunnock("bench", "aes128/fast", "--json").stdout)
    table = dunnock("bench", "aes128/fast").stdout
    lines = list(csv.DictReader(dunnock("bench", "aes128/fast", "--csv").stdout.splitlines()))
    assert [row["usage"] for row in rows] == ["both", "encrypt"]
    assert rows[0]["ram"] == rows[0]["static"] + rows[0]["context"] + rows[0]["stack"]
    assert f"{rows[0]['cycles']['dec']:,}" in table
    assert "simulated" in table
    assert int(lines[0]["cycles.dec"]) == rows[0]["cycles"]["dec"]


def test_bench_published_has_the_documented_fields():
    done = dunnock("bench", "aes128", "--published", "--chip", "atmega128", "--json")
    rows = {row["point"]: row for row in json.loads(done.stdout)}
    row = rows["feichtner/aes128-lowram"]
    assert list(row) == ["point", "build", "flash", "ram", "cycles"]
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
        (["test", "aes128", "--vectors", "absent.rsp"], ["cannot read absent.rsp"]),
        (["test", "aes128", "--vectors", __file__], ["no usable record"]),
    ],
)
def test_bad_input_gets_one_clear_line(arguments, words):
    assert_refused(dunnock(*arguments), *words)


def test_a_missing_compiler_is_named_with_its_package(tmp_path):
    assert_refused(dunnock("bench", "aes128", PATH=str(tmp_path)), "avr-gcc", "gcc-avr")
