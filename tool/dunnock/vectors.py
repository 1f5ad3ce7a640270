"""Reading known-answer files: NIST's .rsp and the SHA-3 competition's .txt."""

import codecs
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from dunnock.errors import DunnockError

MAX_FILE_BYTES = 64 << 20

_COUNTERS = ("count", "len")  # each opens a record, even with no blank line before it


class UnusableRecordError(DunnockError):
    """Why a record cannot be run. It counts as skipped."""


@dataclass(frozen=True)
class Record:
    """The `Name = value` lines of one case. Names are in lower case."""

    line: int
    section: str  # the last bare heading, such as `encrypt`
    fields: Mapping[str, str]

    def __contains__(self, name: str) -> bool:
        return name in self.fields

    def _field(self, name: str) -> str:
        if name not in self.fields:
            raise UnusableRecordError(f"no {name} field")
        return self.fields[name]

    def data(self, name: str) -> bytes:
        try:
            return bytes.fromhex(self._field(name))
        except ValueError:
            raise UnusableRecordError(f"{name} is not whole bytes of hex") from None

    def number(self, name: str) -> int:
        if not re.fullmatch(r"[0-9]{1,18}", self._field(name)):
            raise UnusableRecordError(f"{name} is not a number")
        return int(self.fields[name])


def parse_records(text: str) -> Iterator[Record]:
    """Bracketed `[Name = value]` lines stay in force for the records that follow them."""
    section = ""
    settings: dict[str, str] = {}
    fields: dict[str, str] = {}
    first = 0
    for number, raw in enumerate([*text.splitlines(), "[end]"], 1):
        line = raw.partition("#")[0].strip()
        is_heading = line.startswith("[") and line.endswith("]")
        name, equals, value = (part.strip() for part in line.strip("[]").partition("="))
        name = name.lower()
        if fields and (is_heading or (equals and (name in fields or name in _COUNTERS))):
            yield Record(first, section, settings | fields)
            fields = {}
        if is_heading and equals:
            settings[name] = value
        elif is_heading:
            section = name
        elif equals:
            first = first if fields else number
            fields[name] = value


def read_records(path: Path) -> list[Record]:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise DunnockError(f"{path} is over the limit of {MAX_FILE_BYTES >> 20} MB")
        data = path.read_bytes()
    except OSError as error:
        raise DunnockError(f"cannot read {path}: {error.strerror}") from error
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return list(parse_records(data.decode("utf-16" if is_utf16 else "utf-8-sig", "replace")))
