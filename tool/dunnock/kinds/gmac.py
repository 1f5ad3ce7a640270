"""GMAC, which has the calls of CMAC with a nonce."""

from dunnock.kinds.base import Case
from dunnock.kinds.cmac import CmacDriver
from dunnock.kinds.mode import Status
from dunnock.machine import Machine
from dunnock.spec import modes
from dunnock.vectors import Record, UnusableRecordError

HAS_CIPHERTEXT = "it has a ciphertext, so it is for GCM"


class GmacDriver(CmacDriver):
    stem = "gmac"
    takes = ("nonce", "tag_bytes")
    nonce_bytes = 12

    def spec_tag(self, key: bytes, nonce: bytes, message: bytes) -> bytes:
        return bytes(modes.gmac(self.spec_cipher(key), nonce, message))

    def case(self, record: Record) -> Case:
        """One of GCM's. A good tag is made, then verified."""
        if record.data("ct"):
            raise UnusableRecordError(HAS_CIPHERTEXT)
        key, nonce, message, tag = map(record.data, ("key", "iv", "aad", "tag"))
        driver, forged = self.for_key(key), "fail" in record

        def run(machine: Machine) -> bytes:
            made = driver.tag(machine, key, nonce, message, len(tag))
            driver.verify(machine, key, nonce, message, tag, forged=made != tag)
            return made

        return self.make_case(message, Status.BAD_TAG if forged else tag, run)


DRIVER = GmacDriver
