"""Known answers as lines of `Name = value`: NIST's, its competitions', NESSIE's and NTT's."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from dunnock.catalogue.records import MalformedRecordError, Record

_COUNTERS = ("count", "len")  # each opens a record, even with no blank line before it
_PREAMBLE = {"alen", "plen", "nlen", "tlen", "key", "nonce"}  # stay in force in NIST's CCM files
_MOST_BRACKETED = 16  # fields in one pair of brackets; NIST's have at most 4
_NTT_NAME = re.compile(r"([kpc]) no\.\s*\d+\s*:", re.IGNORECASE)
_SYNONYMS = {"k": "key", "p": "plain", "c": "cipher"}
_BEFORE_COMMENT = re.compile(r'(?:[^"#]++|"[^"]*+"|")*+(?=#)')
_WORKING = re.compile(r"\s*(?:i|m|mdi|intermediate[^=]*)\s*=", re.IGNORECASE)  # of a Monte Carlo


def _field_of(text: str) -> tuple[str, str] | None:
    """The name and the value on a line. A bare FAIL is a field `fail` with no value."""
    if ntt := _NTT_NAME.match(text):
        return _SYNONYMS[ntt[1].lower()], text.partition(":")[2].strip()
    name, equals, value = text.partition("=")
    name = name.strip().lower()
    return (name, value.strip()) if (name and equals) or name == "fail" else None


def _opens_record(name: str, fields: Mapping[str, str], *, after_gap: bool) -> bool:
    ends_in_answer = "ct" in fields or "cipher" in fields
    return name in fields or name in _COUNTERS or (name == "key" and after_gap and ends_in_answer)


def _groups(lines: Iterable[str]) -> Iterator[tuple[int, dict[str, str]] | str]:
    """The text of each heading, and each run of fields with the line that it starts on."""
    fields: dict[str, str] = {}
    opener = line = ""
    first = last = number = 0
    for number, raw in enumerate(lines, 1):
        commented = _BEFORE_COMMENT.match(raw) if "#" in raw else None
        line = (commented[0] if commented else raw).strip()
        if line.startswith("[") and line.endswith("]"):
            if fields:
                yield first, fields
            fields = {}
            yield line[1:-1]
        elif field := _field_of(line):
            if fields and _opens_record(field[0], fields, after_gap=number > last + 1):
                yield first, fields
                fields = {}
            if not fields:
                first, opener = number, field[0]
            fields[field[0]], last = field[1], number
    if fields:
        yield first, fields
    if line and (opener.startswith(line.lower()) or (line[0] == "[" and line[-1] != "]")):
        yield number, {line.lower(): ""}  # the file ends within a name


def _both_ways(line: int, fields: Mapping[str, str]) -> Iterator[Record]:
    """NESSIE's and NTT's pairs have no direction, so each is a case of both."""
    renamed = {"plaintext": fields["plain"], "ciphertext": fields["cipher"]}
    for section in ("encrypt", "decrypt"):
        yield Record(line, section, {**fields, **renamed})


def parse_records(text: str | Iterable[str]) -> Iterator[Record]:
    """Some fields stay in force for the records that follow them.

    Those are the ones in brackets, a key, a nonce or lengths that stand alone, and NTT's key.
    """
    section = ""
    settings: dict[str, str] = {}
    unused = None  # settings that no record has followed
    for group in _groups(text.splitlines() if isinstance(text, str) else text):
        if isinstance(group, str):
            bracketed = dict(filter(None, map(_field_of, group.split(",", _MOST_BRACKETED))))
            settings |= bracketed
            section = section if bracketed else group.strip().lower()
            continue
        line, fields = group
        unused = Record(line, section, fields) if fields.keys() <= _PREAMBLE else None
        if unused:
            settings |= fields
        elif "plain" in fields and "cipher" in fields:
            settings |= {name: fields[name] for name in fields.keys() & {"key"}}
            yield from _both_ways(line, settings | fields)
        else:
            yield Record(line, section, settings | fields)
    if unused:
        yield replace(unused, problem=MalformedRecordError("the file ends before its answer"))


def parse_chained_records(lines: Iterable[str]) -> Iterator[Record]:
    """In a hash's Monte Carlo file, each record starts from the answer of the one before."""
    seed: dict[str, str] = {}
    for record in parse_records("" if _WORKING.match(line) else line for line in lines):
        fields = record.fields
        start = fields.get("seed", fields.get("msg"))
        answer = fields.get("md", fields.get("output"))
        if start is not None:
            seed = {"seed": start, "first": ""}
        if start is None or answer is not None:
            yield replace(record, fields={**fields, **seed}, is_monte_carlo=True)
            seed = {} if answer is None else {"seed": answer}
