"""CCM."""

from dunnock.kinds.base import Case
from dunnock.kinds.mode import cut_field
from dunnock.kinds.sealing import Envelope, SealingDriver
from dunnock.spec import modes
from dunnock.vectors import Record, UnusableRecordError


class CcmDriver(SealingDriver):
    stem = "ccm"

    def spec_seal(self, envelope: Envelope, message: bytes) -> bytes:
        cipher = self.spec_cipher(envelope.key)
        return bytes(modes.ccm(cipher, envelope.nonce, envelope.aad, message, envelope.tag_bytes))

    def case(self, record: Record) -> Case:
        aad, sealed = cut_field(record, "adata", "alen"), record.data("ct")
        envelope = Envelope(record.data("key"), record.data("nonce"), aad, record.number("tlen"))
        if len(sealed) < envelope.tag_bytes:
            raise UnusableRecordError("ct is shorter than its tag")
        forged = record.fields.get("result", "").lower().startswith("fail")
        message = None if forged else cut_field(record, "payload", "plen")
        return self.sealing_case(envelope, message, sealed)


DRIVER = CcmDriver
