"""`dunnock test` on files in each layout. Oracles compute the answers."""

import hashlib
import hmac
import json
import tracemalloc

import pytest
from Crypto.Cipher import AES
from Crypto.Hash import CMAC

from dunnock.base.errors import DunnockError
from dunnock.catalogue.vectors import EXAMPLES, opening_records, read_records
from dunnock.cores import CHIPS
from dunnock.drivers import driver_for
from dunnock.measure.known_answers import require_usable, run_file, vector_files
from support import ATMEGA128, CATALOGUE, assert_refused, dunnock

KEY, IV, BLOCK, NONCE = bytes(range(16)), bytes(range(16, 32)), bytes(range(32, 48)), bytes(12)
HOST = CHIPS["host"]


def record(**fields):
    values = {n: v.hex() if isinstance(v, bytes) else v for n, v in fields.items()}
    return "".join(f"{name} = {value}\n" for name, value in values.items()) + "\n"


def nist(title, *records):
    return f'#  CAVS 11.1\n#  "{title}" information\n\n' + "".join(records)


def acvp(algorithm, *tests, **group):
    numbered = [{"tcId": n, **test} for n, test in enumerate(tests, 1)]
    groups = [{"tgId": 1, "testType": "AFT", **group, "tests": numbered}]
    return json.dumps({"algorithm": algorithm, "testGroups": groups}, default=bytes.hex)


def digests(name, count=3):
    messages = (bytes(range(n + 1)) for n in range(count))
    return [record(Len=8 * len(m), Msg=m, MD=hashlib.new(name, m).digest()) for m in messages]


@pytest.fixture
def counts(tmp_path):
    """How many records of a text pass, fail, do not apply, and are malformed."""

    def run(name, text, file="cases.rsp"):
        (tmp_path / file).write_text(text)
        driver = driver_for(CATALOGUE.build(name), HOST)
        with driver.start(HOST) as machine:
            result = run_file(driver, machine, tmp_path / file, monte_carlo_records=2)
        failed = len(result.failures)
        return len(result.results) - failed, failed, result.skipped.total(), len(result.malformed)

    return run


@pytest.mark.parametrize("way", ["encrypt", "decrypt"])
@pytest.mark.parametrize("name", ["aes128", "cbc"])
def test_monte_carlo_of_aes(name, way, counts):
    is_cbc = name == "cbc"
    step = getattr(AES.new(KEY, AES.MODE_CBC, IV) if is_cbc else AES.new(KEY, AES.MODE_ECB), way)
    outputs = [IV, step(BLOCK)]
    while len(outputs) <= 1000:
        outputs.append(step(outputs[-2 if is_cbc else -1]))
    pt, ct = (BLOCK, outputs[-1]) if way == "encrypt" else (outputs[-1], BLOCK)
    fields = {"key": KEY, **({"iv": IV} if is_cbc else {})}
    mode = "CBC" if is_cbc else "ECB"
    text = f"# AESVS MCT test data for {mode}\n[{way}]\n"
    assert counts(name, text + record(**fields, plaintext=pt, ciphertext=ct)) == (1, 0, 0, 0)
    test = {"resultsArray": [{**fields, "pt": pt, "ct": ct}]}
    text = acvp(f"ACVP-AES-{mode}", test, testType="MCT", direction=way)
    assert counts(name, text) == (1, 0, 0, 0)


@pytest.mark.parametrize(
    ("name", "title", "joined"), [("sha1", "SHA-1", 3), ("sha3_256", "SHA3-256", 1)]
)
def test_monte_carlo_of_a_hash(name, title, joined, counts):
    answers = [hashlib.new(name).digest()]
    for _ in range(3):
        last = answers[-1:] * joined
        for _ in range(1000):
            last.append(hashlib.new(name, b"".join(last[-joined:])).digest())
        answers.append(last[-1])
    records = [record(COUNT=n, MD=digest) for n, digest in enumerate(answers[1:])]
    text = nist(f"{title} Monte", record(Seed=answers[0]), *records)
    assert counts(name, text) == (2, 0, 1, 0)
    assert counts(name, text.replace(answers[2].hex(), answers[0].hex())) == (1, 1, 1, 0)


def test_monte_carlo_of_shake(counts):
    text = "[Minimum Output Length (bits) = 16]\n[Maximum Output Length (bits) = 400]\n"
    text += record(Msg=BLOCK)
    output, length = BLOCK, 50
    for count in range(2):
        for _ in range(1000):
            output = hashlib.shake_128((output + bytes(16))[:16]).digest(length)
            length = 2 + int.from_bytes(output[-2:], "big") % 49
        text += record(COUNT=count, Outputlen=8 * len(output), Output=output)
    assert counts("shake128", nist("SHAKE128 Monte", text)) == (2, 0, 0, 0)


def test_a_verification_file_has_tags_that_must_be_refused(counts):
    good = CMAC.new(KEY, BLOCK, AES).digest()[:8]
    cases = [(good, "P"), (bytes(8), "F (3 - MAC changed)"), (good, "F"), (good, "perhaps")]
    records = (
        record(Count=0, Mlen=16, Tlen=8, Key=KEY, Msg=BLOCK, Mac=m, Result=r) for m, r in cases
    )
    assert counts("cmac", nist("CMACVer", *records)) == (2, 1, 0, 1)


def test_nists_hmac_file_has_a_section_for_each_hash(counts):
    text = ""
    for name in ("sha1", "sha256", "sha512"):
        mac = hmac.digest(KEY, BLOCK, name)
        text += f"[L={len(mac)}]\n" + record(Count=0, Tlen=16, Key=KEY, Msg=BLOCK, Mac=mac[:16])
    assert counts("hmac_sha256", nist("HMAC", text)) == (1, 0, 2, 0)
    test = {"key": KEY, "msg": BLOCK, "mac": mac[:10]}
    assert counts("hmac_sha512", acvp("HMAC-SHA2-512", test, macLen=80)) == (1, 0, 0, 0)


@pytest.mark.parametrize("name", ["gcm", "ccm", "aes128_gcm", "aes128_ccm"])
def test_every_layout_serves_every_authenticated_cipher(name, counts, tmp_path):
    mode = name[-3:].upper()
    cipher = AES.new(KEY, getattr(AES, f"MODE_{mode}"), nonce=NONCE, mac_len=12).update(b"ad")
    ct, tag = cipher.encrypt_and_digest(BLOCK)
    lwc = record(Count=1, Key=KEY, Nonce=NONCE, PT=BLOCK, AD='"ad"', CT=ct + tag)
    assert counts(name, lwc) == (1, 0, 0, 0)
    given = {"key": KEY, "iv": NONCE, "aad": b"ad"}
    questions = [{**given, "ct": ct, "tag": tag}, {**given, "ct": ct + bytes(12)}]
    answers = [{"pt": BLOCK}, {"testPassed": False}]
    tests = [question | answer for question, answer in zip(questions, answers, strict=True)]
    whole = acvp(f"ACVP-AES-{mode}", *tests, direction="decrypt", tagLen=96)
    assert counts(name, f'[{{"acvVersion": "1.0"}}, {whole}]') == (2, 0, 0, 0)
    (tmp_path / "expectedResults.json").write_text(acvp(f"ACVP-AES-{mode}", *answers))
    prompt = acvp(f"ACVP-AES-{mode}", *questions, tagLen=96)
    assert counts(name, prompt, "prompt.json") == (2, 0, 0, 0)


def test_key_wrap_in_both_of_nists_layouts(counts):
    wrapped = AES.new(KEY, AES.MODE_KW).seal(BLOCK)
    forged = record(COUNT=1, K=KEY, C=bytes(24)).strip() + "\nFAIL\n"
    text = record(COUNT=0, K=KEY, P=BLOCK, C=wrapped) + forged
    assert counts("key_wrap", nist("KW-AD", text)) == (2, 0, 0, 0)
    tests = (
        {"key": KEY, "pt": BLOCK, "ct": wrapped},
        {"key": KEY, "ct": bytes(24), "testPassed": False},
    )
    assert counts("key_wrap", acvp("ACVP-AES-KW", *tests)) == (2, 0, 0, 0)


def test_the_lwc_layout_of_a_hash_states_no_length(counts):
    text = record(Count=1, Msg="", MD=hashlib.sha256().digest())
    assert counts("sha256", text) == (1, 0, 0, 0)
    assert counts("shake128", record(Count=1, Msg="", MD=hashlib.shake_128().digest(64))) == (
        1,
        0,
        0,
        0,
    )


@pytest.mark.parametrize("name", ["sha256", "aes128", "gcm", "cmac", "hmac_sha256"])
def test_a_file_that_is_cut_within_a_record_never_passes(name, counts, sample):
    text = (EXAMPLES / f"{name}.txt").read_text().strip()
    start = text.rindex("\n\n") + 2
    ends = [end for end in range(start + 1, len(text)) if "#" not in text[start:end]]
    for end in sample(ends, 12):
        _, failed, skipped, malformed = counts(name, text[:end])
        is_a_shorter_tag = name == "cmac" and "OUTPUT = " in text[start:end].upper()
        assert failed or malformed or skipped or is_a_shorter_tag, text[start:end]


def test_malformed_records_fail_and_are_told_from_those_that_do_not_apply(tmp_path):
    good, other = digests("sha256", 1)[0], digests("sha224", 1)[0]
    (path := tmp_path / "cases.rsp").write_text(good + other)
    assert dunnock("test", "sha256/fast", "--vectors", path).returncode == 0
    path.write_text(good + other + good.replace("Msg = 00", "Msg = 0z"))
    done = dunnock("test", "sha256/fast", "--vectors", path, "--json")
    (row,) = json.loads(done.stdout)
    assert (done.returncode, row["passed"], row["skipped"], row["malformed"]) == (1, 1, 1, 1)
    assert "MALFORMED" in done.stderr
    assert "cases.rsp:9: msg is not" in done.stderr


@pytest.mark.slow
def test_a_folder_as_nist_ships_it(tmp_path):
    (folder := tmp_path / "shabytetestvectors").mkdir()
    titles = {"sha512": "SHA-512", "sha512_256": "SHA-512/256", "sha256": "SHA-256"}
    for name, title in titles.items():
        text = nist(f"{title} ShortMsg", *digests(name))
        for suffix in ("rsp", "txt"):
            (folder / f"{name.upper()}ShortMsg.{suffix}").write_text(text)
    (folder / "Readme.txt").write_text("What these files are\n")
    for location in (folder, tmp_path):
        done = dunnock("test", "sha512/fast", "sha256/fast", "--vectors", location, "--json")
        rows = [(row["file"], row["passed"]) for row in json.loads(done.stdout)]
        assert rows == [("SHA512ShortMsg.rsp", 3), ("SHA256ShortMsg.rsp", 3)]
    done = dunnock("test", "sha256/fast", "--vectors", folder / "SHA512_256ShortMsg.rsp")
    assert_refused(done, "is for SHA512256, not for sha256")
    assert_refused(dunnock("test", "sha256", "sha1", "--vectors", folder), "no vectors for sha1")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("cbc", "# AESVS MMT test data for OFB\n", "is for OFB"),
        ("sha256", nist("SHA3-256 ShortMsg"), "is for SHA3256"),
        ("sha256", acvp("HMAC-SHA2-256"), "is for HMAC"),
        ("sha256", acvp("ML-KEM"), "is for ML-KEM"),
        ("ctr", nist("SP800-108 - KDF") + "[CTRLOCATION=BEFORE_FIXED]", "is for KDF"),
        ("keccak256", "# Algorithm Name: Skein\n", "is for SKEIN"),
        ("sha256", acvp("SHA2-256")[:-5], "not valid JSON"),
        ("sha256", '{"algorithm": "SHA2-256", "testGroups": [3]}', "not an ACVP vector set"),
        ("sha256", '{"name": 1}', "not an ACVP vector set"),
    ],
)
def test_a_file_for_another_algorithm_is_refused_by_name(name, text, cause, counts):
    with pytest.raises(DunnockError, match=cause):
        counts(name, text)


def test_json_with_something_round_it_is_refused_as_json(counts):
    with pytest.raises(DunnockError, match=r"not valid JSON.*line 1"):
        counts("sha256", f"```json\n{acvp('SHA2-256')}\n```", "cases.json")


def test_a_listed_file_is_found_in_a_folder_of_another_name(tmp_path):
    (folder := tmp_path / "ciphers" / "CTR").mkdir(parents=True)
    (ours := folder / "aes-128-ctr.txt").write_text((EXAMPLES / "ctr.txt").read_text())
    (tmp_path / "nist-800-108-KBKDF-CTR.txt").write_text("# CAVS 14.4\n" + record(COUNT=0, KI=KEY))
    (tmp_path / "ciphers" / "rfc-6229-80.txt").write_text(record(KEY=KEY))
    with pytest.raises(DunnockError, match="no vectors for present80"):
        vector_files(CATALOGUE.algorithms["present80"], tmp_path)
    assert vector_files(CATALOGUE.algorithms["ctr"], tmp_path) == [ours]


COSTLY_RECORDS = {
    "hex in groups": record(Len=8, Msg="00:" * 600 + "00", MD="00" * 32),
    "a field that stays in force": f"[Msg = {'00' * 100_000}]\n" + record(Len=8, MD="00" * 32),
}


@pytest.mark.parametrize("kind", COSTLY_RECORDS)
def test_the_opening_is_shorter_where_records_cost_more_to_read(kind, tmp_path):
    text = COSTLY_RECORDS[kind]
    last = text.rpartition("]\n")[2]
    (path := tmp_path / "costly.rsp").write_text(text + last * 2000)
    assert len(read_records(path)) == 2001
    assert len(list(opening_records(path))) < 1000


def test_hex_in_too_many_groups_is_refused_by_name(counts):
    with pytest.raises(DunnockError, match="msg is over the limit of 100,000 separators"):
        counts("sha256", record(Len=8 * 100_002, Msg=bytes(100_002).hex(":"), MD="00" * 32))


def test_json_of_too_many_values_is_refused_before_it_is_parsed(tmp_path):
    (path := tmp_path / "set.json").write_text('{"algorithm": "SHA2-256", "x": [' + "[]," * 250_000)
    with pytest.raises(DunnockError, match="over the limit of 500,000 values"):
        read_records(path)


@pytest.mark.parametrize(
    "unit", [record(KEY=KEY, PLAINTEXT=BLOCK), "\n", "0", "#" * 9999 + "\n"], ids=len
)
def test_a_large_file_is_refused_from_its_opening(unit, tmp_path):
    """Its end, which is sound, is never reached."""
    (path := tmp_path / "large.rsp").write_text(
        unit * ((20 << 20) // len(unit)) + "\n" + digests("sha256")[0]
    )
    tracemalloc.start()
    try:
        with pytest.raises(DunnockError, match=r"no usable record|line over the limit"):
            require_usable(driver_for(CATALOGUE.build("sha256"), ATMEGA128), path)
        assert tracemalloc.get_traced_memory()[1] < 16 << 20
    finally:
        tracemalloc.stop()
