"""The modes give the right output. The machine also holds every call to constant time."""

from functools import partial
from itertools import combinations_with_replacement

import pytest
from Crypto.Cipher import AES

from dunnock import cores
from dunnock.build.linking import link
from dunnock.cores import CHIPS
from dunnock.drivers import driver_for
from dunnock.drivers.aead.sealing import Envelope
from dunnock.drivers.calls import Status
from dunnock.drivers.hashes.hash import split
from dunnock.measure.measurement import measure_usage
from dunnock.spec import modes as spec
from dunnock.spec.field import INVERSE_SBOX
from mode_support import (
    CLANG,
    HOST,
    NONCE_LENGTHS,
    RL78,
    TAG_LENGTHS,
    nonce_for_counter,
    on_both,
    refused,
    started,
)
from oracles import modes as oracle
from support import ATMEGA128, CATALOGUE, MAIN_CHIPS, builds_tested_on

MODES_OF_ANY_BLOCK = ["ctr", "cbc_pkcs7", "cmac"]


@pytest.fixture
def cases(random, full):
    """A key of any size, a message and whether to work in place, for each of many lengths."""
    lengths = [*range(35), 255, 256, 257, 512]
    lengths += [random.randrange(600) for _ in range(300 if full else 10)]
    return [
        (random.randbytes(random.choice([16, 24, 32])), random.randbytes(n), random.random() < 0.5)
        for n in lengths
    ]


@pytest.fixture
def splits(sample):
    """Every split of some data in two, and a sample of those in three, empty parts included."""

    def of(data):
        places = range(len(data) + 1)
        cuts = sample(combinations_with_replacement(places, 2), 20)
        return [[data[:n], data[n:]] for n in places] + [
            [data[:a], data[a:b], data[b:]] for a, b in cuts
        ]

    return of


@on_both
def test_ctr_matches_pycryptodome(chip, cases, random):
    with started("ctr", chip) as (driver, machine):
        for key, message, in_place in cases:
            counter = random.randbytes(16)
            got = driver.for_key(key).crypt(machine, key, counter, message, in_place=in_place)
            assert got == oracle.ctr(key, counter, message)


@on_both
@pytest.mark.parametrize("name", ["cbc", "cbc_pkcs7"])
def test_cbc_matches_pycryptodome(name, chip, cases, random):
    with started(name, chip) as (driver, machine):
        for key, message, in_place in cases:
            iv = random.randbytes(16)
            message = message if driver.pads else message[len(message) % 16 :]
            crypt = partial(driver.for_key(key).crypt, machine, key, iv, in_place=in_place)
            expected = oracle.cbc(key, iv, message, pads=driver.pads)
            assert crypt(message, decrypt=False) == expected
            assert crypt(expected, decrypt=True) == message


@on_both
@pytest.mark.parametrize("name", ["cmac", "gmac"])
def test_a_mac_matches_pycryptodome(name, chip, cases, random):
    with started(name, chip) as (driver, machine):
        for key, message, _ in cases:
            nonce = random.randbytes(random.choice(NONCE_LENGTHS["gcm"]))
            size = random.choice(range(1, 17) if name == "cmac" else TAG_LENGTHS["gcm"])
            expected = oracle.mac(name, key, nonce, message)[:size]
            assert driver.for_key(key).tag(machine, key, nonce, message, size) == expected
            driver.for_key(key).verify(machine, key, nonce, message, expected)


@on_both
@pytest.mark.parametrize("name", ["ccm", "gcm"])
def test_sealing_matches_pycryptodome(name, chip, cases, random):
    with started(name, chip) as (driver, machine):
        for key, message, in_place in cases:
            nonce = random.randbytes(random.choice(NONCE_LENGTHS[name]))
            aad = random.randbytes(random.choice([0, 1, 13, 14, 15, 16, 30, 32, 256, 300]))
            envelope = Envelope(key, nonce, aad, random.choice(TAG_LENGTHS[name]))
            sealed, keyed = oracle.seal(name, envelope, message), driver.for_key(key)
            assert keyed.seal(machine, envelope, message, in_place=in_place) == sealed
            assert keyed.open(machine, envelope, sealed, in_place=in_place) == message


@on_both
def test_ccm_star_is_ccm_without_its_tag(chip, cases, random):
    with started("ccm_star", chip) as (driver, machine):
        for key, message, in_place in cases:
            nonce = random.randbytes(random.choice(NONCE_LENGTHS["ccm"]))
            got = driver.for_key(key).crypt(machine, key, nonce, message, in_place=in_place)
            assert got == oracle.seal("ccm", Envelope(key, nonce), message)[:-16]


@on_both
def test_ctr_in_every_split(chip, splits, random):
    key, counter, message = map(random.randbytes, (16, 16, 37))
    with started("ctr", chip) as (driver, machine):
        for n, parts in enumerate(splits(message)):
            got = driver.stream(machine, key, counter, parts, in_place=n % 2)
            assert got == oracle.ctr(key, counter, message)


@on_both
@pytest.mark.parametrize("name", ["cbc", "cbc_pkcs7"])
def test_cbc_in_every_split(name, chip, random):
    with started(name, chip) as (driver, machine):
        key, iv, message = map(random.randbytes, (16, 16, 53 if driver.pads else 64))
        ciphertext = oracle.cbc(key, iv, message, pads=driver.pads)
        for a, b in combinations_with_replacement(range(0, 64, 16), 2):
            for given, expected in ((message, ciphertext), (ciphertext, message)):
                parts, decrypt = [given[:a], given[a:b], given[b:]], given is ciphertext
                got = driver.stream(machine, key, iv, parts, decrypt=decrypt, in_place=a == b)
                assert got == expected


@on_both
@pytest.mark.parametrize("name", ["cmac", "gmac"])
@pytest.mark.parametrize("length", [32, 37])
def test_a_mac_in_every_split(name, length, chip, splits, random):
    key, nonce, message = map(random.randbytes, (16, 12, length))
    expected = oracle.mac(name, key, nonce, message)
    with started(name, chip) as (driver, machine):
        for n, parts in enumerate(splits(message)):
            assert driver.stream(machine, key, nonce, parts, expected if n % 2 else 16) == expected


@on_both
def test_gcm_in_every_split(chip, splits, random):
    key, nonce, aad, message = map(random.randbytes, (16, 12, 35, 37))
    envelope = Envelope(key, nonce, aad)
    sealed = oracle.seal("gcm", envelope, message)
    ciphertext, tag = envelope.separate(sealed)
    with started("gcm", chip) as (driver, machine):
        for n, parts in enumerate(splits(message)):
            assert driver.seal_parts(machine, envelope, parts, n % 36, in_place=n % 2) == sealed
        for n, parts in enumerate(splits(ciphertext)):
            assert driver.open_parts(machine, envelope, parts, tag, in_place=n % 2) == message


@on_both
@pytest.mark.parametrize("aad", [b"", b"header"])
def test_gcm_streams_an_empty_message(chip, aad):
    envelope = Envelope(bytes(16), bytes(12), aad)
    tag = oracle.seal("gcm", envelope, b"")
    with started("gcm", chip) as (driver, machine):
        for parts in ([], [b""]):
            assert driver.seal_parts(machine, envelope, parts) == tag
            assert driver.open_parts(machine, envelope, parts, tag) == b""


@on_both
def test_a_gcm_context_may_be_moved(chip, random):
    key, nonce, aad, message = map(random.randbytes, (16, 12, 20, 40))
    envelope = Envelope(key, nonce, aad)
    with started("gcm", chip) as (driver, machine), driver.begin(machine, envelope) as stream:
        old, stream.context = stream.context, machine.in_out(machine.read(stream.context))
        machine.write(old, bytes(old.size))
        got, tag = stream.transform("encrypt", message, in_place=False), machine.output(16)
        stream.call_checked("final", tag, 16)
        assert got + machine.read(tag) == oracle.seal("gcm", envelope, message)


@on_both
@pytest.mark.parametrize("name", ["cmac", "gmac"])
@pytest.mark.parametrize(("memory", "length"), [("near", 1001), ("far", 70_001)])
def test_a_mac_reads_flash_past_64_kb(name, memory, length, chip, random):
    key, nonce, message = map(random.randbytes, (16, 12, length))
    with started(name, chip) as (driver, machine):
        got = driver.stream(machine, key, nonce, [message[:5], message[5:]], 16, memory)
    assert got == oracle.mac(name, key, nonce, message)


@pytest.mark.parametrize(
    ("memory", "chip"), [("near", ATMEGA128), ("far", ATMEGA128), ("near", RL78)]
)
def test_gcm_opens_more_than_64_kb_from_flash_in_two_passes(memory, chip, random):
    key, nonce, message = map(random.randbytes, (16, 12, 66_003))
    envelope = Envelope(key, nonce)
    ciphertext, tag = envelope.separate(oracle.seal("gcm", envelope, message))
    with started("gcm", chip) as (driver, machine):
        assert driver.open_parts(machine, envelope, split(ciphertext, 1500), tag, memory) == message


@on_both
def test_the_counter_of_ctr_carries_through_every_byte(chip, random):
    key, message = random.randbytes(16), random.randbytes(48)
    with started("ctr", chip) as (driver, machine):
        for ones in range(1, 17):
            first = (1 << 8 * ones) - 2
            blocks = b"".join(((first + n) % (1 << 128)).to_bytes(16, "big") for n in range(3))
            stream = AES.new(key, AES.MODE_ECB).encrypt(blocks)
            got = driver.crypt(machine, key, blocks[:16], message)
            assert got == bytes(a ^ b for a, b in zip(message, stream, strict=True))


@on_both
def test_the_secret_counter_of_gcm_wraps_at_32_bits_in_constant_time(chip, random):
    key, message = random.randbytes(16), random.randbytes(64)
    with started("gcm", chip) as (driver, machine):
        for low in ("00000000", "000000fe", "00fffffe", "fffffffe", "ffffffff"):
            envelope = Envelope(key, nonce_for_counter(key, bytes.fromhex("ff" * 12 + low)))
            assert driver.seal(machine, envelope, message) == oracle.seal("gcm", envelope, message)


@pytest.mark.parametrize(
    ("aad_length", "length"), [(0xFEFF, 0xFFFF), (0xFF00, 4097), (0x10001, 0)], ids=str
)
@pytest.mark.slow
def test_ccm_with_long_data(aad_length, length, random):
    key, nonce, aad, message = map(random.randbytes, (16, 13, aad_length, length))
    envelope = Envelope(key, nonce, aad)
    sealed = oracle.seal("ccm", envelope, message)
    with started("ccm", HOST) as (driver, machine):
        assert driver.seal(machine, envelope, message) == sealed
        assert bytes(driver.spec_seal(envelope, message)) == sealed


@on_both
def test_the_product_of_ghash(chip, random, sample):
    bits = [(1 << n).to_bytes(16, "big") for n in range(128)]
    edges = [bytes(16), b"\xff" * 16, *bits[:9], bits[63], bits[64], bits[127]]
    pairs = [(a, b) for a in edges for b in edges]
    pairs += sample([(a, b) for a in bits for b in bits[::9]], 100)
    pairs += [(random.randbytes(16), random.randbytes(16)) for _ in range(100)]
    program = link(chip, ["dnk_ghash_multiply"], declarations='#include "modes/mode_steps.h"')
    with cores.start(program) as machine:
        for key, block in pairs:
            with machine.scope():
                out = machine.output(16)
                machine.call("dnk_ghash_multiply", machine.input(key), out, machine.input(block))
                assert machine.read(out) == bytes(spec.ghash_multiply(key, block))


def ciphers_on(chip):
    """Every build with handles; where the modes are C, the default of each algorithm will do."""
    builds = builds_tested_on(chip)
    if chip is HOST:
        builds = [CATALOGUE.build(name) for name in dict.fromkeys(b.algorithm.name for b in builds)]
    return [
        build
        for build in builds
        if build.kind in ("cipher", "ext_cipher") and build.algorithm.block_bytes <= 16
    ]


@pytest.mark.parametrize(
    ("cipher", "chip"),
    [
        pytest.param(cipher, chip, id=f"{cipher.name}@{chip.name}")
        for chip in MAIN_CHIPS
        for cipher in ciphers_on(chip)
    ],
)
@pytest.mark.slow
def test_every_mode_over_every_cipher(cipher, chip, random):
    """Each workload compares its output with the specification's."""
    names = MODES_OF_ANY_BLOCK + ["ccm", "gcm"] * (cipher.algorithm.block_bytes == 16)
    drivers = [driver_for(CATALOGUE.build(n), chip).over(cipher.name).for_length(37) for n in names]
    usages = [usage for driver in drivers for usage in driver.usages()]
    functions = dict.fromkeys(name for usage in usages for name in usage.functions)
    types = dict.fromkeys(name for usage in usages for name in usage.contexts)
    with cores.start(link(chip, list(functions), list(types))) as machine:
        for usage in usages:
            for workload in usage.workloads.values():
                assert workload(machine, random)


@pytest.mark.parametrize(
    "chip",
    [CHIPS["atmega2560"], pytest.param(CLANG, marks=pytest.mark.slow)],
    ids=lambda chip: chip.name,
)
@pytest.mark.parametrize("name", [*MODES_OF_ANY_BLOCK, "ccm", "gcm"])
def test_c_and_assembly_agree_on_where_arguments_are(name, chip):
    """The Mega's return addresses move those on the stack, and clang would split a handle."""
    driver = driver_for(CATALOGUE.build(name), chip).for_length(37)
    for usage in driver.usages():
        assert measure_usage(driver, chip, usage).cycles


SMALL_BLOCKS = [a.name for a in CATALOGUE.algorithms.values() if a.kind == "cipher"]
SMALL_BLOCKS = [name for name in SMALL_BLOCKS if CATALOGUE.algorithm(name).block_bytes == 8]


@on_both
@pytest.mark.parametrize("cipher", SMALL_BLOCKS)
def test_the_edges_of_64_bit_blocks(cipher, chip, random):
    ctr, cbc, cmac = (driver_for(CATALOGUE.build(n), chip).over(cipher) for n in MODES_OF_ANY_BLOCK)
    key, iv, message = ctr.random_job(random, 25)
    with ctr.start(chip) as machine:
        for ones in range(1, 9):
            counter = ((1 << 8 * ones) - 2).to_bytes(8, "big")
            got = ctr.stream(machine, key, counter, split(message, 3))
            assert got == bytes(spec.ctr(ctr.spec_cipher(key), counter, message))
    with cbc.start(chip) as machine:
        too_long = bytes(spec.cbc(cbc.spec_cipher(key), iv, [9] * 16))
        with refused(Status.BAD_PADDING):
            cbc.crypt(machine, key, iv, too_long, decrypt=True)
    with cmac.start(chip) as machine:
        for length in range(18):
            key = cmac.random_job(random, 0)[0]
            tag = bytes(cmac.spec_tag(key, b"", message[:length]))
            assert cmac.stream(machine, key, b"", split(message[:length], 3), tag, "near") == tag
        with refused(Status.BAD_TAG_LENGTH):
            cmac.tag(machine, key, b"", message, 9)


@pytest.mark.parametrize(
    ("name", "usage"),
    [("cbc_pkcs7", "encrypt"), *((name, None) for name in ("ctr", "cmac", "ccm", "gcm"))],
)
def test_only_cbc_decryption_links_the_inverse_cipher(name, usage):
    driver = driver_for(CATALOGUE.build(name), ATMEGA128)
    image = driver.link(ATMEGA128, driver.usage(usage)).image
    assert not [data for _, data in image.flash if bytes(INVERSE_SBOX.entries) in data]
    assert not [symbol for symbol in image.symbols if "decrypt" in symbol.name]


class TestRealJobs:
    @pytest.fixture
    def job(self, jobs, request):
        """The inputs and outputs of the job that the test is named after."""
        found = jobs[request.node.originalname.removeprefix("test_")]
        fields = found["inputs"] | found["outputs"]
        return {name: bytes.fromhex(value) for name, value in fields.items()}

    def check_sealing(self, name, job):
        envelope = Envelope(job["key"], job["nonce"], job["aad"], len(job["tag"]))
        sealed = job["ciphertext"] + job["tag"]
        with started(name, ATMEGA128) as (driver, machine):
            assert driver.seal(machine, envelope, job["plaintext"]) == sealed
            assert driver.open(machine, envelope, sealed) == job["plaintext"]

    def check_cbc(self, name, job):
        with started(name, ATMEGA128) as (driver, machine):
            crypt = partial(driver.crypt, machine, job["key"], job["iv"])
            assert crypt(job["plaintext"], decrypt=False) == job["ciphertext"]
            assert crypt(job["ciphertext"], decrypt=True) == job["plaintext"]

    def test_lorawan_uplink(self, job):
        with started("ctr", ATMEGA128) as (driver, machine):
            ciphertext = driver.crypt(machine, job["app_s_key"], job["A1"], job["plaintext"])
        with started("cmac", ATMEGA128) as (driver, machine):
            parts = [job["B0"], job["header"], ciphertext]
            mic = driver.stream(machine, job["nwk_s_key"], b"", parts, 4)
        assert (ciphertext, mic) == (job["ciphertext"], job["mic"])

    def test_ieee802154_beacon_mic64(self, job):
        self.check_sealing("ccm", job)

    def test_dlms_suite0_gcm(self, job):
        self.check_sealing("gcm", job)

    def test_wmbus_oms_mode5(self, job):
        self.check_cbc("cbc", job)

    def test_openssl_enc_cbc_pkcs7(self, job):
        self.check_cbc("cbc_pkcs7", job)

    def test_openssl_enc_ctr_carry(self, job):
        parts = [job["plaintext"][a:b] for a, b in ((0, 5), (5, 25), (25, 37))]
        with started("ctr", ATMEGA128) as (driver, machine):
            assert driver.stream(machine, job["key"], job["iv"], parts) == job["ciphertext"]
