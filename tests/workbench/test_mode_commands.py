"""The workbench on the modes, and their specifications."""

import json
from functools import partial

import pytest
from Crypto.Cipher import AES, DES3

from dunnock.catalogue.vectors import EXAMPLES
from dunnock.drivers.aead.sealing import Envelope
from dunnock.spec import modes as spec
from oracles import modes as oracle
from support import assert_refused, dunnock

KEY, IV, NONCE = bytes(range(32)), bytes(range(16)), bytes(range(12))
KEYED = ("--key", KEY.hex())


def block_function(cipher, key):
    return lambda block: list(cipher.new(key, cipher.MODE_ECB).encrypt(bytes(block)))


@pytest.mark.parametrize("cipher", [AES, DES3], ids=["128-bit", "64-bit"])
def test_the_specifications_of_any_block_size_match_pycryptodome(cipher, random):
    size = cipher.block_size
    for length in range(35):
        key, iv, message = map(random.randbytes, (24, size, length))
        function, padded = block_function(cipher, key), spec.pkcs7_pad(message, size)
        assert bytes(spec.ctr(function, iv, message)) == oracle.ctr(key, iv, message, cipher)
        assert bytes(spec.cbc(function, iv, padded)) == oracle.cbc(
            key, iv, message, cipher, pads=True
        )
        assert bytes(spec.cmac(function, message, size)) == oracle.cmac(key, message, cipher)


@pytest.mark.parametrize("name", ["ccm", "gcm"])
def test_the_specifications_of_sealing_match_pycryptodome(name, random):
    for length in range(35):
        key, nonce, aad, message = map(random.randbytes, (16, 7 + length % 7, 34 - length, length))
        got = getattr(spec, name)(block_function(AES, key), nonce, aad, message, 12)
        assert bytes(got) == oracle.seal(name, Envelope(key, nonce, aad, 12), message)


def test_bench_shows_three_lengths_with_ram():
    rows = json.loads(dunnock("bench", "ccm/fast", "--json").stdout)
    assert {"seal_16", "seal_64", "seal_1024"} <= rows[0]["cycles"].keys()
    assert rows[0]["ram"] == 176 + rows[0]["stack"]


@pytest.mark.parametrize(
    ("name", "options", "length", "expected"),
    [
        ("ctr", ["--iv", IV.hex()], 5000, partial(oracle.ctr, KEY, IV)),
        ("cbc/lowram", ["--iv", IV.hex()], 32, partial(oracle.cbc, KEY, IV)),
        ("cbc_pkcs7", ["--iv", IV.hex()], 5120, partial(oracle.cbc, KEY, IV, pads=True)),
        (
            "ccm",
            ["--nonce", NONCE.hex(), "--aad", "01", "--tag-bytes", 8],
            5,
            partial(oracle.seal, "ccm", Envelope(KEY, NONCE, b"\1", 8)),
        ),
        ("gcm", ["--nonce", NONCE.hex()], 5000, partial(oracle.seal, "gcm", Envelope(KEY, NONCE))),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.slow
def test_run_goes_both_ways(name, options, length, expected, random):
    message = random.randbytes(length)
    there = dunnock("run", name, *KEYED, *options, "--hex", message.hex()).stdout.strip()
    assert there == expected(message).hex()
    back = dunnock("run", name, *KEYED, *options, "--hex", there, "--decrypt")
    assert back.stdout.strip() == message.hex()


def test_run_makes_a_mac_or_an_example():
    done = dunnock("run", "cmac", *KEYED, "--text", "abc", "--tag-bytes", 4)
    assert done.stdout.strip() == oracle.cmac(KEY, b"abc")[:4].hex()
    example = oracle.mac("gmac", KEY[:16], bytes(12), b"abc")
    assert dunnock("run", "gmac").stdout.strip() == example.hex()


@pytest.mark.parametrize(
    ("arguments", "word"),
    [
        (["gcm", *KEYED, "--hex", "00"], "--nonce"),
        (["ctr", "--iv", "00"], "16 bytes, not 1"),
        (["cmac", "--key", "00"], "16, 24 or 32"),
        (["cbc", *KEYED, "--iv", IV.hex(), "--hex", "00"], "cbc_pkcs7"),
        (["ccm", "--tag-bytes", 5], "DNK_BAD_TAG_LENGTH"),
        (["gcm", *KEYED, "--nonce", "00", "--hex", "00", "--decrypt"], "must end in a tag"),
        (["gcm", *KEYED, "--nonce", "00", "--hex", "00" * 17, "--decrypt"], "tag is wrong"),
    ],
)
@pytest.mark.slow
def test_run_refuses_in_one_line(arguments, word):
    assert_refused(dunnock("run", *arguments), word)


@pytest.mark.parametrize(("old", "new"), [("ab6e47d4", "ab6e47d5"), ("bdde", "bddf")])
def test_a_wrong_known_answer_fails(old, new, tmp_path):
    """The first spoils a good tag; the second mends one that must be refused."""
    path = tmp_path / "gcm.txt"
    path.write_text((EXAMPLES / "gcm.txt").read_text().replace(old, new))
    done = dunnock("test", "gcm/fast", "--vectors", path, "--json")
    assert done.returncode == 1
    assert json.loads(done.stdout)[0]["failed"] == 1
