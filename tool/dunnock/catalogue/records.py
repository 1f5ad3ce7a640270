"""One known answer, from a file of any layout."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from dunnock.base.errors import DunnockError
from dunnock.base.hexadecimal import HexError, read_hex

MONTE_CARLO_STEPS = 1000  # between two answers, in all of NIST's tests
DIGEST_BYTES = (16, 20, 28, 32, 48, 64)  # any other size is damage, and not another hash
MAX_SEPARATORS = 100_000  # in one field, since hex in groups is far slower to read

_CIPHER_KEY_BYTES = (10, 16, 24, 32)
_PASSES = re.compile(r"p(ass(ed)?)?\b", re.IGNORECASE)
_FAILS = re.compile(r"f(ail(ed)?)?\b|\w*error", re.IGNORECASE)
_HEX_DIGITS = b"0123456789abcdefABCDEF"


class UnusableRecordError(DunnockError):
    """Why a sound record does not apply to a build. It counts as skipped."""


class MalformedRecordError(UnusableRecordError):
    """What is wrong with a record. It fails the test."""


def count_separators(text: str) -> int:
    """All that is not a hex digit."""
    return len(text.encode("ascii", "replace").translate(None, _HEX_DIGITS))


@dataclass(frozen=True)
class Sealing:
    """A record of an authenticated cipher."""

    key: bytes
    nonce: bytes
    aad: bytes
    message: bytes | None  # or opening must be refused
    ciphertext: bytes
    tag: bytes


@dataclass(frozen=True)
class Record:
    """The `Name = value` lines of one case. Names are in lower case.

    Layouts name one thing in several ways, so each method takes the first name that is there.
    """

    line: int  # in ACVP's JSON, the tcId
    section: str  # the last bare heading, such as `encrypt`
    fields: Mapping[str, str]
    is_monte_carlo: bool = False
    problem: UnusableRecordError | None = None  # one that its file's reader has seen

    def __contains__(self, name: str) -> bool:
        return name in self.fields

    def _field(self, names: tuple[str, ...]) -> tuple[str, str]:
        for name in names:
            if name in self.fields:
                return name, self.fields[name]
        raise MalformedRecordError(f"no {names[0]} field")

    def data(self, *names: str) -> bytes:
        """Hex, or text in double quotes."""
        name, value = self._field(names)
        if len(value) > 1 and value[0] == value[-1] == '"':
            return value[1:-1].encode()
        if count_separators(value) > MAX_SEPARATORS:
            raise MalformedRecordError(f"{name} is over the limit of {MAX_SEPARATORS:,} separators")
        try:
            return read_hex(value)
        except HexError:
            raise MalformedRecordError(f"{name} is not whole bytes of hex") from None

    def number(self, *names: str) -> int:
        name, value = self._field(names)
        if not re.fullmatch(r"[0-9]{1,18}", value):
            raise MalformedRecordError(f"{name} is not a number")
        return int(value)

    def sized(self, *names: str, **lengths: int) -> bytes:
        """Data that agrees with whichever length is stated. A keyword gives that length's unit
        in bits, as in `mlen=8`. NIST writes an empty field as 00."""
        data = self.data(*names)
        for length, unit in lengths.items():
            if length in self:
                bits = unit * self.number(length)
                if bits == 0 and data == b"\0":
                    return b""
                if len(data) != -(-bits // 8):
                    how = "shorter" if 8 * len(data) < bits else "longer"
                    raise MalformedRecordError(
                        f"{self._field(names)[0]} is {how} than {length} says"
                    )
                if bits % 8:
                    raise UnusableRecordError("the message is not whole bytes")
        return data

    def cipher_key(self) -> bytes:
        """A key of a size that no cipher has is damage, and not another algorithm's."""
        key = self.data("key", "k")
        if len(key) not in _CIPHER_KEY_BYTES:
            raise MalformedRecordError(f"no cipher has a key of {len(key)} bytes")
        return key

    def texts(self) -> tuple[bytes, bytes]:
        """The plaintext and the ciphertext of a cipher that keeps the length."""
        plaintext = self.sized("plaintext", "pt", ptlen=1)
        ciphertext = self.data("ciphertext", "ct")
        if len(plaintext) != len(ciphertext):
            raise MalformedRecordError("its plaintext and its ciphertext differ in length")
        return plaintext, ciphertext

    @property
    def is_forged(self) -> bool:
        """Whether the answer is a refusal: a bare FAIL, or a Result that is no pass."""
        result = self.fields.get("result", "pass")
        if not _PASSES.match(result) and not _FAILS.match(result):
            raise MalformedRecordError("result is neither a pass nor a failure")
        return "fail" in self or not _PASSES.match(result)

    def mac(self) -> tuple[bytes, bytes]:
        """The message and the tag of a MAC."""
        message = self.sized("msg", "message", mlen=8, len=1)
        return message, self.sized("mac", "md", "output", "tag", tlen=8, taglen=1)

    def sealing(self) -> Sealing:
        """The tag has a field of its own, or ends the ciphertext."""
        key, nonce = self.cipher_key(), self.sized("nonce", "iv", nlen=8, ivlen=1)
        aad = self.sized("aad", "adata", "ad", alen=8, aadlen=1)
        ciphertext, message = self.data("ct", "ciphertext"), None
        if not self.is_forged:
            message = self.sized("pt", "payload", "plaintext", "in", plen=8, ptlen=1)
        if "tag" in self:
            tag = self.sized("tag", tlen=8, taglen=1)
        else:
            if "tlen" in self or "taglen" in self or message is None:
                size = self.number("tlen") if "tlen" in self else self.number("taglen") // 8
            else:
                size = len(ciphertext) - len(message)
            if not 0 < size <= len(ciphertext):
                raise MalformedRecordError("it has no tag, and ct is too short to end in one")
            ciphertext, tag = ciphertext[:-size], ciphertext[-size:]
        if message is not None and len(message) != len(ciphertext):
            raise MalformedRecordError("its plaintext and its ciphertext differ in length")
        return Sealing(key, nonce, aad, message, ciphertext, tag)
