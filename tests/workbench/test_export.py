import hashlib
import hmac
import re
import tarfile
from dataclasses import replace
from io import BytesIO
from random import Random

import pytest

from dunnock import cores
from dunnock.base.tools import run_tool
from dunnock.build.elf import read_image
from dunnock.drivers import driver_for
from dunnock.machine.interface import Integer
from dunnock.profile.firmware import load_firmware
from dunnock.report.amalgam import amalgamate
from dunnock.report.ebash import ebash_archive
from dunnock.spec import spec_of
from oracles import modes as oracle
from support import (
    ATMEGA128,
    CATALOGUE,
    MAIN_CHIPS,
    assert_refused,
    builds_tested_on,
    dunnock,
)

HOST = next(chip for chip in MAIN_CHIPS if not chip.counts_cycles)
UNO = cores.CHIPS["atmega328p"]
COLLECTING = ("-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections")


def link_alone(chip, folder, header, functions, flags=()):
    """A program of the folder's C files, which can see nothing else of the library."""
    kept = "".join(f"kept = (void (*)(void)){name};" for name in functions)
    main = f"int main(void) {{ void (*volatile kept)(void); {kept} return !kept; }}"
    (folder / "main.c").write_text(f'#include "{header}"\n{main}\n')
    compiler = [
        *chip.toolchain.compiler(chip),
        "-std=c99",
        "-Wall",
        "-Werror",
        "-Wa,--fatal-warnings",
    ]
    run_tool([*compiler, *flags, "-c", *folder.glob("*.c")], cwd=folder)
    inputs = [*folder.glob("*.o"), *chip.toolchain.libraries]
    run_tool([*chip.toolchain.linker(chip), *flags, *inputs, "-o", "alone.elf"], cwd=folder)
    return folder / "alone.elf"


def as_program(like, elf):
    if not like.chip.counts_cycles:
        return replace(like, path=elf, image=read_image(elf))
    span = load_firmware(elf, like.chip).static_span
    return replace(like, path=elf, image=read_image(elf), static_span=span)


def assert_right_answers(driver, chip, folder, header, flags=()):
    elf = link_alone(chip, folder, header, driver.functions(), flags)
    workloads = driver.for_length(driver.algorithm.block_bytes + 1).usage().workloads
    with cores.start(as_program(driver.link(chip), elf)) as machine:
        for workload in workloads.values():
            assert workload(machine, Random(1))  # each checks its output against the specification


@pytest.mark.parametrize("chip", MAIN_CHIPS, ids=lambda chip: chip.name)
@pytest.mark.slow
def test_an_exported_build_stands_alone(chip, sample, tmp_path):
    for build in sample(builds_tested_on(chip), 3 if chip is HOST else 12):
        driver, folder = driver_for(build, chip), tmp_path / build.prefix
        folder.mkdir()
        for name, text in amalgamate([driver], chip, "exported").files().items():
            (folder / name).write_text(text)
        try:
            assert_right_answers(driver, chip, folder, "exported.h")
        except Exception as error:
            error.add_note(f"{build.name}\n{getattr(error, 'output', '')}")
            raise


@pytest.mark.parametrize("flags", [COLLECTING, (*COLLECTING, "-flto", "-Os")], ids=["gc", "lto"])
@pytest.mark.parametrize("name", ["aes128/fastest", "groestl256/lowram256"])
@pytest.mark.slow
def test_the_command_writes_one_source_and_one_header(name, flags, tmp_path):
    folder = tmp_path / "my firmware"
    assert dunnock("export", name, "-o", folder).returncode == 0
    build = CATALOGUE.build(name)
    assert {path.name for path in folder.iterdir()} == {f"{build.prefix}.c", f"{build.prefix}.h"}
    driver = driver_for(build, ATMEGA128, build.prefix)
    assert_right_answers(driver, ATMEGA128, folder, f"{build.prefix}.h", flags)


CRYPTO_HASH_H = "int crypto_hash(unsigned char *, const unsigned char *, unsigned long long);\n"


def unpacked(tmp_path, *arguments):
    done = dunnock("export", *arguments, "--ebash", cwd=tmp_path)
    with tarfile.open(tmp_path / done.stdout.strip()) as archive:
        archive.extractall(tmp_path)
    folders = sorted((tmp_path / "crypto_hash" / "groestl256").iterdir())
    for folder in folders:
        assert "#define CRYPTO_BYTES 32\n" in (folder / "api.h").read_text()
        (folder / "crypto_hash.h").write_text(CRYPTO_HASH_H)  # SUPERCOP supplies it
    return folders


@pytest.mark.slow
def test_each_implementation_in_an_ebash_archive_hashes(tmp_path, random):
    builds = CATALOGUE.own_builds(ATMEGA128.core, "groestl256")
    folders = unpacked(tmp_path, "groestl256")
    assert {folder.name for folder in folders} == {f"dunnock_{b.variant}" for b in builds}
    message = random.randbytes(70)
    expected = bytes(spec_of(builds[0].algorithm).digest(message, 8 * len(message)))
    like = driver_for(builds[0], ATMEGA128).link(ATMEGA128)
    for folder in folders:
        elf = link_alone(ATMEGA128, folder, "crypto_hash.h", ["crypto_hash"])
        with cores.start(as_program(like, elf)) as machine:
            out, source = machine.output(32), machine.input(message)
            for length, status in ((len(message), 0), (1 << 16, 0xFFFF)):
                call = machine.call("crypto_hash", out, source, Integer(length, 8), result_bytes=2)
                assert (call.value, machine.read(out)) == (status, expected)


def test_ebash_refuses_a_cipher_and_leaves_no_file(tmp_path):
    assert_refused(dunnock("export", "aes128", "--ebash", cwd=tmp_path), "eBASH takes hashes")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "supercop", "size"),
    [
        ("keccak256", "keccakc512", 32),
        ("skein512", "skein512512", 64),
        ("shake128", "shake128", 168),
    ],
)
def test_ebash_has_supercops_names_and_lengths(name, supercop, size, tmp_path):
    driver = driver_for(CATALOGUE.build(f"{name}/small"), ATMEGA128)
    with tarfile.open(fileobj=BytesIO(ebash_archive([driver], ATMEGA128))) as archive:
        archive.extractall(tmp_path)
    folder = tmp_path / "crypto_hash" / supercop / "dunnock_small"
    assert f"CRYPTO_BYTES {size}\n" in (folder / "api.h").read_text()
    (folder / "crypto_hash.h").write_text(CRYPTO_HASH_H)
    elf = link_alone(ATMEGA128, folder, "crypto_hash.h", ["crypto_hash"])
    spec = spec_of(driver.algorithm)
    expected = spec.output(b"abc", size) if driver.one_shot_xof else spec.digest(b"abc", 24)
    with cores.start(as_program(driver.link(ATMEGA128), elf)) as machine:
        out = machine.output(size)
        machine.call("crypto_hash", out, machine.input(b"abc"), Integer(3, 8))
        assert machine.read(out) == bytes(expected)


JOB = ("ctr/small", "cmac/small", "hmac_sha256/small", "sha1")
SKETCH = """
#include <avr/io.h>
static const uint8_t raw[DNK_AES128_KEY_BYTES] = {1}, counter[16] = {2};
int main()
{
    uint8_t out[3 + 16 + 32 + 20];
    dnk_aes128_small_key key;
    dnk_aes128_small_init(&key, raw);
    dnk_ctr(dnk_aes128_small_cipher(&key), out, counter, "abc", 3);
    if (dnk_cmac(dnk_aes128_small_cipher(&key), out + 3, 16, "abc", 3) != DNK_OK) return 1;
    dnk_hmac_sha256_small(out + 19, raw, 16, "abc", 3);
    dnk_sha1(out + 51, "abc", 3);
    dnk_wipe(&key, sizeof key);
    UCSR0B = _BV(TXEN0);
    for (uint8_t byte : out) {
        for (int8_t at = 4; at >= 0; at -= 4) {
            loop_until_bit_is_set(UCSR0A, UDRE0);
            UDR0 = "0123456789abcdef"[byte >> at & 15];
        }
    }
}
"""


@pytest.mark.parametrize("groups", [[JOB], [[name] for name in JOB]], ids=["together", "apart"])
@pytest.mark.slow
def test_a_job_links_into_cpp_with_arduinos_flags(groups, tmp_path):
    for number, names in enumerate(groups):
        drivers = [driver_for(CATALOGUE.build(name), UNO) for name in names]
        for name, text in amalgamate(drivers, UNO, f"part{number}").files().items():
            (tmp_path / name).write_text(text)
    includes = "".join(f'#include "{path.name}"\n' for path in tmp_path.glob("*.h"))
    (tmp_path / "sketch.cpp").write_text(includes + SKETCH)
    gcc = [*UNO.toolchain.compiler(UNO), "-flto", "-Wall", "-Werror", *COLLECTING]
    run_tool([*gcc, "-std=gnu++11", "-c", "sketch.cpp"], cwd=tmp_path)
    run_tool([*gcc, "-std=gnu11", "sketch.o", *tmp_path.glob("*.c"), "-o", "a.elf"], cwd=tmp_path)
    key, counter = b"\1".ljust(16, b"\0"), b"\2".ljust(16, b"\0")
    expected = oracle.ctr(key, counter, b"abc") + oracle.cmac(key, b"abc")
    expected += hmac.digest(key, b"abc", "sha256") + hashlib.sha1(b"abc").digest()
    assert dunnock("run", tmp_path / "a.elf").stdout == expected.hex()


@pytest.mark.parametrize("names", [["sha256/small"], JOB], ids=len)
@pytest.mark.slow
def test_the_header_declares_only_what_the_source_holds(names, tmp_path):
    assert dunnock("export", *names, "-o", tmp_path).returncode == 0
    (header,) = tmp_path.glob("*.h")
    code = re.sub(r"/\*.*?\*/", "", header.read_text(), flags=re.DOTALL)
    functions = set(re.findall(r"\b(dnk_\w+) ?\(", code)) - set(
        re.findall(r"typedef \w+ (\w+)\(", code)
    )
    link_alone(ATMEGA128, tmp_path, header.name, sorted(functions), COLLECTING)
    assert ("hmac" in code) == (names == JOB)
    assert "sha512" not in code
    assert "dnk_sha256_fast" not in code
    symbols = run_tool(["avr-nm", "--undefined-only", tmp_path / "alone.elf"])
    assert "dnk_" not in symbols


@pytest.mark.slow
def test_export_needs_no_simulator_for_the_chip(tmp_path):
    assert "atmega644p" not in cores.CHIPS
    assert dunnock("export", "aes128/small", "--chip", "atmega644p", "-o", tmp_path).returncode == 0
    chip = cores.find_chip_to_compile_for("atmega644p")
    link_alone(chip, tmp_path, "dnk_aes128_small.h", ["dnk_aes128_small_init_P"], COLLECTING)
    assert_refused(dunnock("export", "aes128", "--chip", "atmega9"), "unknown chip")


@pytest.mark.rl78
def test_assembly_too_long_for_one_string_of_a_16_bit_compiler_is_exported(tmp_path):
    chip = cores.CHIPS["rl78"]
    driver = driver_for(CATALOGUE.build("aes128_gcm/fast"), chip)
    for name, text in amalgamate([driver], chip, "exported").files().items():
        (tmp_path / name).write_text(text)
    assert_right_answers(driver, chip, tmp_path, "exported.h")
