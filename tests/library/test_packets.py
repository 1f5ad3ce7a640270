"""AES with a prepared key, against pycryptodome. The machine also holds every call to constant
time, and the drivers check that a forgery leaves zeros."""

import json
from dataclasses import replace

import pytest
from Crypto.Cipher import AES

from dunnock.cores import CHIPS
from dunnock.drivers.aead.sealing import Envelope
from dunnock.drivers.calls import Status, Stream, call_checked, source, split
from dunnock.machine.interface import NULL
from dunnock.measure.known_answers import run_file
from dunnock.measure.measurement import measure
from mode_support import (
    BAD_NONCE_LENGTHS,
    BAD_TAG_LENGTHS,
    HOST,
    NONCE_LENGTHS,
    RL78,
    TAG_LENGTHS,
    flipped,
    nonce_for_counter,
    on_both,
    refused,
    started,
)
from oracles import modes as oracle
from support import ATMEGA128, CATALOGUE, dunnock, public_vector_files

MODES = ["ctr", "cmac", "ccm", "gcm"]
LENGTHS = [*range(50), 255, 256, 257, 1100]

with_each_key = pytest.mark.parametrize("bits", [128, 256])
sealing = pytest.mark.parametrize("mode", ["ccm", "gcm"])


@pytest.fixture
def messages(random, sample, bits):
    """AES-256 runs the same code, so a sample will do for it."""
    return list(map(random.randbytes, LENGTHS if bits == 128 else sample(LENGTHS, 8)))


@on_both
@with_each_key
def test_ctr_matches_pycryptodome(bits, chip, messages, random):
    with started(f"aes{bits}_ctr", chip) as (driver, machine):
        for message in messages:
            key, counter, _ = driver.random_job(random, 0)
            expected = oracle.ctr(key, counter, message)
            in_place = random.random() < 0.5
            assert driver.crypt(machine, key, counter, message, in_place=in_place) == expected
        assert driver.stream(machine, key, counter, split(message, 7)) == expected


@on_both
@with_each_key
def test_cmac_matches_pycryptodome(bits, chip, messages, random):
    with started(f"aes{bits}_cmac", chip) as (driver, machine):
        for n, message in enumerate(messages):
            key = random.randbytes(driver.key_bytes)
            expected = oracle.cmac(key, message)[: 16 - n % 16]
            assert driver.tag(machine, key, b"", message, len(expected)) == expected
            driver.verify(machine, key, b"", message, expected)
        assert driver.stream(machine, key, b"", split(message, 7), expected, "near") == expected


@on_both
@with_each_key
@sealing
def test_sealing_matches_pycryptodome(mode, bits, chip, messages, random):
    aad_lengths = [*range(35), 46, 256, 270, 300]
    random.shuffle(aad_lengths)
    nonces, tags = [12, 12, 12, *NONCE_LENGTHS[mode]], TAG_LENGTHS[mode]
    with started(f"aes{bits}_{mode}", chip) as (driver, machine):
        for n, message in enumerate(messages):
            sizes = (driver.key_bytes, nonces[n % len(nonces)], aad_lengths[n % len(aad_lengths)])
            envelope = Envelope(*map(random.randbytes, sizes), random.choice(tags))
            sealed, in_place = oracle.seal(mode, envelope, message), random.random() < 0.5
            assert driver.seal(machine, envelope, message, in_place=in_place) == sealed
            assert driver.open(machine, envelope, sealed, in_place=in_place) == message


@on_both
@with_each_key
def test_the_counter_of_ctr_carries_through_every_byte(bits, chip, random):
    """Each carry fills the cache again: before the second block, a later one, or a partial one."""
    key, message = random.randbytes(bits // 8), random.randbytes(53)
    with started(f"aes{bits}_ctr", chip) as (driver, machine):
        for ones in range(1, 17):
            first = (1 << 8 * ones) - 1 - ones % 3
            blocks = b"".join(((first + n) % (1 << 128)).to_bytes(16, "big") for n in range(4))
            stream = AES.new(key, AES.MODE_ECB).encrypt(blocks)
            got = driver.crypt(machine, key, blocks[:16], message)
            assert got == bytes(a ^ b for a, b in zip(message, stream, strict=False))


@pytest.mark.parametrize("chip", [CHIPS["atmega2560"], RL78], ids=lambda chip: chip.name)
@sealing
def test_a_message_of_more_than_256_blocks(mode, chip, random):
    key, nonce, message = map(random.randbytes, (16, 12, 4200))
    envelope = Envelope(key, nonce)
    sealed = oracle.seal(mode, envelope, message)
    with started(f"aes128_{mode}", chip) as (driver, machine):
        assert driver.seal(machine, envelope, message, in_place=True) == sealed
        assert driver.open(machine, envelope, sealed, in_place=True) == message


@on_both
def test_the_secret_counter_of_gcm_wraps_at_32_bits_in_constant_time(chip, random):
    key, message = random.randbytes(16), random.randbytes(53)
    with started("aes128_gcm", chip) as (driver, machine):
        for low in ("00000000", "000000fe", "00fffffe", "fffffffe", "ffffffff"):
            envelope = Envelope(key, nonce_for_counter(key, bytes.fromhex("ff" * 12 + low)))
            assert driver.seal(machine, envelope, message) == oracle.seal("gcm", envelope, message)


@pytest.mark.parametrize("mode", MODES)
def test_every_buffer_may_cross_a_border_of_256_bytes(mode, random):
    """A filler moves the key and the buffers up through a whole page."""
    key, nonce, aad, message = map(random.randbytes, (16, 16, 33, 35))
    envelope = Envelope(key, nonce[:12], aad)
    with started(f"aes128_{mode}", ATMEGA128) as (driver, machine):
        for shift in range(1 + random.randrange(7), 257, 7):
            with machine.scope():
                machine.output(shift)
                if mode == "ctr":
                    got = driver.crypt(machine, key, nonce, message)
                    assert got == oracle.ctr(key, nonce, message)
                elif mode == "cmac":
                    assert driver.tag(machine, key, b"", message, 16) == oracle.cmac(key, message)
                else:
                    sealed = driver.seal(machine, envelope, message)
                    assert sealed == oracle.seal(mode, envelope, message)
                    assert driver.open(machine, envelope, sealed) == message


@on_both
@sealing
def test_a_change_to_any_byte_of_any_tag_is_refused(mode, chip, random):
    key, nonce, aad, message = map(random.randbytes, (16, 12, 3, 17))
    with started(f"aes128_{mode}", chip) as (driver, machine):
        for size in TAG_LENGTHS[mode]:
            envelope = Envelope(key, nonce, aad, size)
            sealed = oracle.seal(mode, envelope, message)
            for n in range(len(sealed)) if size == 16 else (-size, -1):
                with refused(Status.BAD_TAG):
                    forgery = flipped(sealed, n, n % 8)
                    driver.open(machine, envelope, forgery, in_place=n % 2, forged=True)
        for field in ("key", "nonce", "aad"):
            changed = replace(envelope, **{field: flipped(getattr(envelope, field), -1)})
            with refused(Status.BAD_TAG):
                driver.open(machine, changed, sealed, forged=True)


@on_both
def test_a_change_to_any_byte_of_any_mac_is_refused(chip, random):
    key, message = random.randbytes(16), random.randbytes(5)
    tag = oracle.cmac(key, message)
    with started("aes128_cmac", chip) as (driver, machine):
        for n in range(16):
            for size in (n + 1, 16):
                with refused(Status.BAD_TAG):
                    wrong = flipped(tag[:size], n, n % 8)
                    driver.verify(machine, key, b"", message, wrong, forged=True)


@on_both
@pytest.mark.parametrize("mode", ["cmac", "ccm", "gcm"])
def test_an_illegal_length_is_refused_before_any_buffer_is_touched(mode, chip):
    """Every pointer but the key's is null."""
    cases = [(Status.BAD_TAG_LENGTH, size, 12, 0) for size in BAD_TAG_LENGTHS[mode]]
    nonces = {"cmac": [], "ccm": BAD_NONCE_LENGTHS, "gcm": [0]}[mode]
    cases += [(Status.BAD_NONCE_LENGTH, 16, size, 0) for size in nonces]
    if mode == "ccm" and chip is not HOST:
        cases.append((Status.BAD_LENGTH, 16, 12, 0xFF00))
    steps = ("", "_verify_message") if mode == "cmac" else ("_seal", "_open")
    with (
        started(f"aes128_{mode}", chip) as (driver, machine),
        driver.keyed(machine, bytes(16)) as key,
    ):
        for status, tag, nonce, aad in cases:
            middle = (NULL, tag) if mode == "cmac" else (NULL, NULL, tag, NULL, nonce, NULL, aad)
            for step in steps:
                with refused(status):
                    call_checked(machine, driver.c_name + step, key, *middle, NULL, 0)


@on_both
@with_each_key
@pytest.mark.parametrize("mode", MODES)
def test_a_key_in_flash_is_prepared_as_one_in_ram(mode, bits, chip, random):
    raw = random.randbytes(bits // 8)
    with started(f"aes{bits}_{mode}", chip) as (driver, machine), driver.keyed(machine, raw) as key:
        other = machine.variable(f"{driver.prefix}_key")
        machine.call(f"{driver.prefix}_init_P", other, machine.in_flash(raw))
        assert machine.read(other) == machine.read(key)


@with_each_key
@pytest.mark.parametrize("mode", MODES)
def test_the_c_gives_the_public_answers(mode, bits, vectors, sample):
    with started(f"aes{bits}_{mode}/portable", HOST) as (driver, machine):
        for path in public_vector_files(driver.algorithm, vectors):
            result = run_file(driver, machine, path, lambda cases: sample(list(cases), 20))
            assert result.results
            assert not result.failures, path


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("bits", [128, 256])
@pytest.mark.slow
def test_lowram_seals_a_packet_on_an_attiny85(mode, bits):
    build = CATALOGUE.build(f"aes{bits}_{mode}/lowram")
    ours = measure(build, CHIPS["attiny85"], "one-shot")
    assert any(name.endswith("_64") for name in ours.cycles)


@pytest.mark.slow
def test_bench_sets_each_mode_beside_the_calls_of_its_cipher():
    names = [f"aes128_{mode}/fast" for mode in MODES]
    rows = json.loads(dunnock("bench", *names, "--json").stdout)
    block = measure(CATALOGUE.build("aes128/fast"), ATMEGA128, "encrypt").cycles["enc"]
    bare = [row["cipher_cycles"] for row in rows if row["usage"] == "one-shot"]
    calls = [[n / block for name, n in each.items() if name.endswith("_64")] for each in bare]
    assert calls == [[4], [4, 4], [10, 10], [5, 5]]
    assert all("init" in row["cycles"] for row in rows)
    assert f"{10 * block:,}" in dunnock("bench", "aes128_ccm/fast").stdout


@on_both
@sealing
def test_a_context_may_be_moved(mode, chip, random):
    key, nonce, aad, message = map(random.randbytes, (16, 12, 20, 40))
    envelope = Envelope(key, nonce, aad)
    with (
        started(f"aes128_{mode}", chip) as (driver, machine),
        driver.begin(machine, envelope, length=len(message)) as stream,
    ):
        old, stream.context = stream.context, machine.in_out(machine.read(stream.context))
        machine.write(old, bytes(old.size))
        got, tag = stream.transform("encrypt", message, in_place=False), machine.output(16)
        stream.call_checked("final", tag, 16)
        assert got + machine.read(tag) == oracle.seal(mode, envelope, message)


class TestParts:
    @on_both
    @sealing
    def test_every_split(self, mode, chip, random):
        key, nonce, aad, message = map(random.randbytes, (16, 12, 35, 37))
        envelope = Envelope(key, nonce, aad, 8)
        sealed = oracle.seal(mode, envelope, message)
        ciphertext, tag = envelope.separate(sealed)
        with started(f"aes128_{mode}", chip) as (driver, machine):
            for n in range(len(message) + 1):
                plain, hidden = ([data[:n], data[n:]] for data in (message, ciphertext))
                assert driver.seal_parts(machine, envelope, plain, n, in_place=n % 2) == sealed
                got = driver.open_in_one_pass(machine, envelope, hidden, tag, in_place=n % 2)
                assert got == message

    @on_both
    @with_each_key
    @sealing
    def test_other_nonces_and_empty_data(self, mode, bits, chip, random):
        with started(f"aes{bits}_{mode}", chip) as (driver, machine):
            for sizes in [(7, 0, 0), (13, 14, 0), (12, 0, 16), (8, 15, 33)]:
                key, nonce, aad, message = map(random.randbytes, (bits // 8, *sizes))
                envelope = Envelope(key, nonce, aad)
                sealed = oracle.seal(mode, envelope, message)
                ciphertext, tag = envelope.separate(sealed)
                assert driver.seal_parts(machine, envelope, split(message, 9)) == sealed
                parts = split(ciphertext, 9)
                assert driver.open_in_one_pass(machine, envelope, parts, tag) == message
                with refused(Status.BAD_TAG):
                    driver.open_in_one_pass(machine, envelope, parts, flipped(tag, 15), forged=True)
                if mode == "gcm":
                    assert driver.open_parts(machine, envelope, parts, tag, "near") == message

    @pytest.mark.parametrize(
        ("chip", "aad_length", "length"),
        [
            (HOST, 0xFEFF, 0x10001),
            pytest.param(ATMEGA128, 0xFF00, 17, marks=pytest.mark.slow),
            (RL78, 0xFEFF, 0x10001),
            (RL78, 0xFF00, 17),
            (RL78, 0x10002, 0),
        ],
    )
    def test_ccm_takes_lengths_that_a_whole_message_cannot(self, chip, aad_length, length, random):
        key, nonce, aad, message = map(random.randbytes, (16, 12, aad_length, length))
        envelope = Envelope(key, nonce, aad)
        with started("aes128_ccm", chip) as (driver, machine):
            got = driver.seal_parts(machine, envelope, split(message, 1000))
        assert got == oracle.seal("ccm", envelope, message)

    @on_both
    @pytest.mark.parametrize(
        ("steps", "status"),
        [
            ("aad:4 aad:1", Status.BAD_LENGTH),
            ("aad:3 encrypt:5", Status.BAD_LENGTH),
            ("aad:4 encrypt:6", Status.BAD_LENGTH),
            ("aad:4 encrypt:4 final:8", Status.BAD_LENGTH),
            ("aad:4 decrypt_unverified:4 verify:8", Status.BAD_LENGTH),
            ("aad:4 encrypt:5 final:16", Status.BAD_TAG_LENGTH),
            ("aad:4 decrypt_unverified:5 verify:4", Status.BAD_TAG_LENGTH),
            ("aad:4 encrypt:1 aad:0", Status.BAD_ARGUMENT),
            ("aad:4 encrypt:1 decrypt_unverified:1", Status.BAD_ARGUMENT),
            ("aad:4 encrypt:5 verify:8", Status.BAD_ARGUMENT),
            ("aad:4 decrypt_unverified:5 final:8", Status.BAD_ARGUMENT),
            ("aad:4 encrypt:5 final:8 final:8", Status.BAD_ARGUMENT),
        ],
    )
    def test_ccm_holds_the_caller_to_the_lengths_and_the_order(self, steps, status, chip):
        """It was promised 4 bytes of associated data, 5 of message and a tag of 8."""
        envelope = Envelope(bytes(16), bytes(12), bytes(4), 8)
        with (
            started("aes128_ccm", chip) as (driver, machine),
            driver.keyed(machine, envelope.key) as key,
        ):
            stream = Stream(machine, driver.c_name, ())
            stream.call_checked("start", key, *driver.start_arguments(machine, envelope, 5))
            check_last_step_fails(stream, steps, status)

    @on_both
    @pytest.mark.parametrize(
        ("tag", "nonce", "length", "status"),
        [
            (5, 12, 0, Status.BAD_TAG_LENGTH),
            (8, 14, 0, Status.BAD_NONCE_LENGTH),
            (8, 13, 1 << 16, Status.BAD_LENGTH),
            (8, 12, 1 << 24, Status.BAD_LENGTH),
        ],
    )
    def test_ccm_refuses_to_start(self, tag, nonce, length, status, chip):
        envelope = Envelope(bytes(16), bytes(nonce), b"", tag)
        with (
            started("aes128_ccm", chip) as (driver, machine),
            refused(status),
            driver.begin(machine, envelope, length=length),
        ):
            pass

    @on_both
    @pytest.mark.parametrize("first", ["encrypt:1", "decrypt_unverified:1"])
    @pytest.mark.parametrize("then", ["aad:1", "decrypt:1", "other"])
    def test_gcm_does_not_mix_its_ways(self, first, then, chip):
        other = "verify:16" if first.startswith("encrypt") else "final:16"
        with (
            started("aes128_gcm", chip) as (driver, machine),
            driver.begin(machine, Envelope(bytes(16), bytes(12))) as stream,
        ):
            steps = f"{first} {then.replace('other', other)}"
            check_last_step_fails(stream, steps, Status.BAD_ARGUMENT)


def check_last_step_fails(stream, steps, status):
    """Each step is a call and its length. The failure must end the context."""

    def take(step):
        name, length = step.split(":")
        data = bytes(int(length))
        if "crypt" in name:
            stream.transform(name, data, in_place=False)
        elif name == "final":
            stream.call_checked(name, stream.machine.output(len(data)), len(data))
        else:
            stream.call_checked(name, *source(stream.machine, data))

    *before, last = steps.split()
    for step in before:
        take(step)
    with refused(status):
        take(last)
    stream.expect_wiped()
    with refused(Status.BAD_ARGUMENT):
        take("encrypt:0")
