"""HMAC and HKDF: over every hash once, and in depth over SHA-256."""

from contextlib import contextmanager

import pytest
from Crypto.Hash import HMAC, SHA256
from Crypto.Protocol.KDF import HKDF

import oracle_or_model
from dunnock import cores
from dunnock.build.linking import link
from dunnock.catalogue.vectors import read_records
from dunnock.drivers.hashes.hash import split
from dunnock.machine.interface import NULL, Integer
from oracles.sha import MODULES
from support import ATMEGA128, CATALOGUE, MAIN_CHIPS, vector_file

OK, BAD_TAG, BAD_TAG_LENGTH, BAD_LENGTH = 0, 1, 3, 5

CHIPS = [chip for chip in MAIN_CHIPS if not chip.core.also_runs]
HASHES = [a for a in CATALOGUE.algorithms.values() if a.kind == "hash"]

each_chip = pytest.mark.parametrize("chip", CHIPS, ids=lambda chip: chip.name)


def model(algorithm, key, message):
    """RFC 2104, over any hash."""
    if len(key) > algorithm.block_bytes:
        key = oracle_or_model.digest(algorithm, key)
    for pad in (0x36, 0x5C):
        block = bytes(byte ^ pad for byte in key.ljust(algorithm.block_bytes, b"\0"))
        message = oracle_or_model.digest(algorithm, block + message)
    return message


class Hmac:
    """Calls the fronts of one name."""

    def __init__(self, machine, name):
        self.machine = machine
        self.name = name
        self.size = CATALOGUE.build(name).algorithm.digest_bytes
        self.prefix = f"dnk_hmac_{name.replace('/', '_')}"

    def counted(self, *inputs):
        """Each input as a pointer, null if it is empty, and a length."""
        return [
            x for data in inputs for x in (self.machine.input(data) if data else NULL, len(data))
        ]

    def one_shot(self, key, message):
        with self.machine.scope():
            mac = self.machine.output(self.size)
            self.machine.call(self.prefix, mac, *self.counted(key, message))
            return self.machine.read(mac)

    def begin(self, key, parts=()):
        context = self.machine.variable(f"{self.prefix}_ctx")
        self.machine.call(f"{self.prefix}_init", context, *self.counted(key))
        self.done = 0
        for part in parts:
            with self.machine.scope():
                self.update(context, "update", *self.counted(part), len(part))
        return context

    def update(self, context, function, source, length, count):
        self.machine.call(f"{self.prefix}_{function}", context, source, length, public=self.done)
        self.done += count

    def end(self, context, function, tag):
        name = f"{self.prefix}_{function}"
        outcome = self.machine.call(name, context, tag, tag.size, result_bytes=1, public=self.done)
        assert not any(self.machine.read(context))
        return outcome.value

    def final(self, context, size=None):
        tag = self.machine.output(size or self.size)
        assert self.end(context, "final", tag) == OK
        return self.machine.read(tag)

    def verify(self, key, message, tag):
        with self.machine.scope():
            return self.end(self.begin(key, [message]), "verify", self.machine.input(tag))

    def derive(self, suffix, length, *inputs):
        with self.machine.scope():
            out = self.machine.output(length) if length else NULL
            name = self.prefix.replace("hmac", "hkdf") + suffix
            status = self.machine.call(name, out, length, *self.counted(*inputs), result_bytes=1)
            assert status.value == OK
            return self.machine.read(out) if length else b""


@contextmanager
def start(chip, name):
    c_name = name.replace("/", "_")
    steps = ("", "_init", "_update", "_update_P", "_update_PF", "_final", "_verify")
    functions = [f"dnk_hmac_{c_name}{step}" for step in steps]
    functions += [f"dnk_hkdf_{c_name}{step}" for step in ("", "_extract", "_expand")]
    with cores.start(link(chip, functions, [f"dnk_hmac_{c_name}_ctx"])) as machine:
        yield Hmac(machine, name)


@each_chip
@pytest.mark.parametrize("algorithm", HASHES, ids=lambda algorithm: algorithm.name)
@pytest.mark.slow
def test_hmac_over_every_hash(algorithm, chip, random):
    with start(chip, algorithm.name) as hmac:
        for key_length in (7, algorithm.block_bytes, algorithm.block_bytes + 1):
            key, message = random.randbytes(key_length), random.randbytes(20)
            assert hmac.one_shot(key, message) == model(algorithm, key, message)
        assert hmac.verify(key, message, model(algorithm, key, message)) == OK


@each_chip
@pytest.mark.parametrize("name", ["sha1", "sha256", "sha512"])
def test_random_cases_match_pycryptodome(name, chip, random, full):
    module = MODULES[name.partition("/")[0]]
    with start(chip, name) as hmac:
        for _ in range(20 if full else 3):
            key, message = (random.randbytes(random.randrange(200)) for _ in range(2))
            expected = HMAC.new(key, message, module).digest()
            assert hmac.one_shot(key, message) == expected
            with hmac.machine.scope():
                context = hmac.begin(key, split(message, random.randrange(1, 90)))
                assert hmac.final(context) == expected


@each_chip
@pytest.mark.parametrize("name", ["sha256", "sha512"])
def test_public_vectors(name, chip, vectors):
    records = read_records(vector_file(vectors, f"hmac/rfc-4231-{name}.txt"))
    assert records
    with start(chip, name) as hmac:
        for record in records:
            assert hmac.one_shot(record.data("key"), record.data("msg")) == record.data("md")


@each_chip
def test_null_pointers_stand_for_empty_inputs(chip):
    with start(chip, "sha256") as hmac:
        expected = HMAC.new(b"", b"", SHA256).digest()
        assert hmac.one_shot(b"", b"") == hmac.final(hmac.begin(b"", [b""])) == expected


@each_chip
def test_the_mac_may_overwrite_the_key_and_the_message(chip, random):
    data = random.randbytes(40)
    with start(chip, "sha256") as hmac:
        area = hmac.machine.in_out(data)
        hmac.machine.call(hmac.prefix, area.part(3, 32), area.const, 16, area.const, 40)
        assert hmac.machine.read(area)[3:35] == HMAC.new(data[:16], data, SHA256).digest()


@each_chip
def test_a_message_in_flash_and_a_copied_context(chip, random):
    key, near, far = (random.randbytes(length) for length in (16, 70, 90))
    with start(chip, "sha256") as hmac:
        machine = hmac.machine
        context = machine.in_out(machine.read(hmac.begin(key)))
        hmac.update(context, "update_P", machine.in_flash(near), len(near), len(near))
        address = Integer(machine.in_flash(far, far=True).address, machine.far_address_bytes)
        hmac.update(context, "update_PF", address, Integer(len(far), 4), len(far))
        assert hmac.final(context) == HMAC.new(key, near + far, SHA256).digest()


@each_chip
@pytest.mark.parametrize("size", [4, 13, 32])
def test_any_wrong_byte_of_a_tag_is_seen_in_the_same_time(size, chip, random, sample):
    key, message = random.randbytes(16), random.randbytes(10)
    tag = HMAC.new(key, message, SHA256).digest()[:size]
    with start(chip, "sha256") as hmac:
        assert hmac.final(hmac.begin(key, [message]), size) == tag
        assert hmac.verify(key, message, tag) == OK
        for place in {0, size - 1, *sample(range(size), 3)}:
            wrong = bytearray(tag)
            wrong[place] ^= 1 << random.randrange(8)
            assert hmac.verify(key, message, bytes(wrong)) == BAD_TAG


@each_chip
@pytest.mark.parametrize("size", [0, 3, 33, 256 + 32])
def test_an_illegal_tag_length_is_refused(size, chip):
    right = HMAC.new(b"key", b"", SHA256).digest().ljust(300, b"\0")
    with start(chip, "sha256") as hmac:
        tag = hmac.machine.input(right).part(0, size)  # a write to it would be an error
        for function in ("final", "verify"):
            assert hmac.end(hmac.begin(b"key"), function, tag) == BAD_TAG_LENGTH


@each_chip
@pytest.mark.parametrize("name", ["sha1", "sha256", "sha512"])
def test_hkdf_matches_pycryptodome(name, chip, random):
    with start(chip, name) as hmac:
        size = hmac.size
        for length, salt_length in ((1, 0), (size, 13), (size + 1, 150), (3 * size, 64)):
            secret, salt, info = (random.randbytes(n) for n in (22, salt_length, salt_length // 2))
            expected = HKDF(secret, length, salt, MODULES[name], context=info)
            assert hmac.derive("", length, secret, salt, info) == expected
        key = hmac.machine.output(size)
        hmac.machine.call(f"dnk_hkdf_{name}_extract", key, *hmac.counted(secret, salt))
        assert hmac.derive("_expand", length, hmac.machine.read(key), info) == expected
        assert hmac.derive("", 0, b"", b"", b"") == b""


@each_chip
def test_hkdf_may_overwrite_its_secret(chip, random):
    data = random.randbytes(80)
    with start(chip, "sha256") as hmac:
        area = hmac.machine.in_out(data)
        hmac.machine.call("dnk_hkdf_sha256", area, 80, area.const, 80, area.const, 9, NULL, 0)
        assert hmac.machine.read(area) == HKDF(data, 80, data[:9], SHA256)


@each_chip
def test_hkdf_gives_at_most_255_digests(chip):
    with start(chip, "sha1") as hmac:
        if not chip.counts_cycles:  # the others lack the RAM
            assert hmac.derive("", 5100, b"k", b"", b"") == HKDF(b"k", 5100, b"", MODULES["sha1"])
        arguments = (NULL, 5101, *hmac.counted(b"k", b"", b""))
        assert hmac.machine.call("dnk_hkdf_sha1", *arguments, result_bytes=1).value == BAD_LENGTH


def test_a_variant_has_fronts_of_its_own(random):
    key, message = random.randbytes(16), random.randbytes(20)
    with start(ATMEGA128, "sha256/small") as hmac:
        assert hmac.final(hmac.begin(key, [message])) == HMAC.new(key, message, SHA256).digest()


def test_hmac_takes_no_static_ram_and_links_only_its_own_hash():
    program = link(ATMEGA128, ["dnk_hmac_sha256_small", "dnk_hkdf_sha256_small"])
    assert program.footprint.ram.size == 0
    kernels = {symbol.name for symbol in program.image.symbols if "compress" in symbol.name}
    assert kernels == {"dnk_sha256_small_compress"}


@pytest.mark.parametrize(
    "chip", [ATMEGA128, *(c for c in CHIPS if not c.counts_cycles)], ids=lambda chip: chip.name
)
def test_the_mac_of_a_firmware_image(chip, jobs):
    job = jobs["bootloader_image_over_64k"]
    image = bytes((i ^ i >> 8 ^ i >> 16) & 255 for i in range(job["inputs"]["image_length"]))
    with start(chip, "sha256") as hmac:
        context = hmac.begin(bytes.fromhex(job["inputs"]["key"]), split(image, 2000))
        assert hmac.final(context).hex() == job["outputs"]["hmac"]
