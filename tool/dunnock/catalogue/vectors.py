"""Opening a known-answer file of any layout, within limits."""

import codecs
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from io import TextIOWrapper
from itertools import islice
from pathlib import Path
from typing import TextIO

from dunnock.base.errors import DunnockError
from dunnock.catalogue.acvp import acvp_records
from dunnock.catalogue.records import Record, UnusableRecordError, count_separators
from dunnock.catalogue.text_layouts import parse_chained_records, parse_records
from dunnock.catalogue.topics import acvp_topics, topics_in

__all__ = ["EXAMPLES", "Record", "UnusableRecordError", "read_records"]

EXAMPLES = Path(__file__).with_name("examples")  # a file for each algorithm
MAX_FILE_BYTES = 64 << 20
MAX_LINE_BYTES = 4 << 20
# A usable record must come within these.
OPENING_LINES, OPENING_BYTES, OPENING_SEPARATORS = 20_000, 8 << 20, 400_000

_HEADING_BYTES = 4096
_BY_NIST = re.compile(r"^\W*(CAVS|AESVS)\b", re.IGNORECASE | re.MULTILINE)
_TITLE = re.compile(
    r"^#.*?(?:information|test data.*)|^#\s*algorithms tested.*|^.*(?:algorithm|primitive) name:.*",
    re.IGNORECASE | re.MULTILINE,
)
_ACVP_ALGORITHM = re.compile(r'"algorithm"\s*:\s*"([^"]*)"')
_JSON = re.compile(r"\s*(\[\s*)?\{")
_MONTE_CARLO = re.compile(r"mct(?![a-z])|monte(?:carlo)?(?![a-z])", re.IGNORECASE)


@dataclass(frozen=True)
class Heading:
    """What the start of a file says of it."""

    topics: frozenset[str]
    is_nists: bool
    is_json: bool
    is_monte_carlo: bool


@contextmanager
def _opened(path: Path) -> Iterator[TextIO]:
    try:
        with path.open("rb") as stream:
            is_utf16 = stream.peek().startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            yield TextIOWrapper(stream, "utf-16" if is_utf16 else "utf-8-sig", "replace")
    except OSError as error:
        raise DunnockError(f"cannot read {path}: {error.strerror}") from error


def read_heading(path: Path) -> Heading:
    """The file's name stands in for a title that it lacks."""
    with _opened(path) as stream:
        start = stream.read(_HEADING_BYTES)
    if _JSON.match(start) or path.suffix.lower() == ".json":
        named = _ACVP_ALGORITHM.search(start)
        topics = acvp_topics(named[1]) if named else frozenset()
        return Heading(topics, is_nists=bool(named), is_json=True, is_monte_carlo=False)
    title = "\n".join(_TITLE.findall(start))
    topics = topics_in(title) or topics_in(path.stem) - {"ecb"}  # which any cipher has
    is_monte_carlo = bool(_MONTE_CARLO.search(f"{path.stem} {title}"))
    return Heading(topics, bool(_BY_NIST.search(start)), False, is_monte_carlo)


def _lines(path: Path, stream: TextIO) -> Iterator[str]:
    for line in iter(partial(stream.readline, MAX_LINE_BYTES + 1), ""):
        if len(line) > MAX_LINE_BYTES:
            raise DunnockError(f"{path} has a line over the limit of {MAX_LINE_BYTES >> 20} MB")
        yield line


def _opening_lines(lines: Iterable[str]) -> Iterator[str]:
    size = 0
    for line in islice(lines, OPENING_LINES):
        yield line
        if (size := size + len(line)) > OPENING_BYTES:
            return


def _records(path: Path, shorten: Callable[[Iterator[str]], Iterator[str]]) -> Iterator[Record]:
    heading = read_heading(path)
    if path.stat().st_size > MAX_FILE_BYTES:
        raise DunnockError(f"{path} is over the limit of {MAX_FILE_BYTES >> 20} MB")
    if heading.is_json and not heading.is_nists:
        raise DunnockError(f"{path} is not an ACVP vector set: it begins with no `algorithm`")
    if heading.is_json:
        yield from acvp_records(path)
        return
    parse = parse_chained_records if heading.is_monte_carlo else parse_records
    with _opened(path) as stream:
        yield from parse(shorten(_lines(path, stream)))


def stream_records(path: Path) -> Iterator[Record]:
    """Reads no more of the file than is asked for."""
    return _records(path, iter)


def opening_records(path: Path) -> Iterator[Record]:
    """A field that stays in force counts with each record, since each reads it again."""
    size = separators = 0
    for record in islice(_records(path, _opening_lines), OPENING_LINES):
        yield record
        text = " ".join(record.fields.values())
        size, separators = size + len(text), separators + count_separators(text)
        if size > OPENING_BYTES or separators > OPENING_SEPARATORS:
            return


def read_records(path: Path) -> list[Record]:
    return list(stream_records(path))
