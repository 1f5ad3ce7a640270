"""NIST's ACVP vector sets, in JSON, as the records that its older files would have."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from dunnock.base.errors import DunnockError
from dunnock.base.files import read_limited
from dunnock.catalogue.records import MalformedRecordError, Record, UnusableRecordError

MAX_JSON_BYTES, MAX_JSON_VALUES = 16 << 20, 500_000
QUESTIONS, ANSWERS, BOTH = "prompt.json", "expectedResults.json", "internalProjection.json"

_RENAMED = {
    "payloadlen": "ptlen",
    "msglen": "len",
    "maclen": "taglen",
    "outlen": "outputlen",
    "minoutlen": "minimum output length (bits)",
    "maxoutlen": "maximum output length (bits)",
}
_TEST_TYPES = ("AFT", "MCT", "VOT")

Json = Mapping[str, Any]


def _groups(path: Path) -> list[Json]:
    """A server wraps the vector set in a list, after the protocol's version."""
    text = read_limited(path, MAX_JSON_BYTES)
    if sum(map(text.count, b",[{")) > MAX_JSON_VALUES:  # tiny ones would fill the memory
        raise DunnockError(f"{path} is over the limit of {MAX_JSON_VALUES:,} values")
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise DunnockError(f"{path} is not valid JSON: {error}") from error
    sets = document if isinstance(document, list) else [document]
    return [group for each in sets if "testGroups" in each for group in each["testGroups"]]


def _fields(*levels: Json) -> dict[str, str]:
    fields = {
        _RENAMED.get(name.lower(), name.lower()): str(value)
        for level in levels
        for name, value in level.items()
        if isinstance(value, str | int)
    }
    if "testpassed" in fields:
        fields["result"] = {"True": "pass", "False": "fail"}.get(fields.pop("testpassed"), "")
    if fields.get("len") == "0":
        fields.setdefault("msg", "")
    return fields


def _problem(group: Json) -> UnusableRecordError | None:
    if group.get("testType", "AFT") not in _TEST_TYPES:
        return UnusableRecordError(f"ACVP's tests of type {group['testType']} are not run")
    if group.get("testType") == "MCT" and group.get("mctVersion", "standard") != "standard":
        return UnusableRecordError("ACVP's alternate Monte Carlo test is not run")
    if group.get("kwCipher", "cipher") != "cipher":
        return UnusableRecordError("it wraps with the inverse cipher")
    return None


def _records(group: Json, test: Json) -> Iterator[Record]:
    number, section = int(test["tcId"]), str(group.get("direction", "")).lower()
    fields, problem = _fields(group, test), _problem(group)
    if group.get("testType") != "MCT" or problem:
        yield Record(number, section, fields, problem=problem)
        return
    if not test.get("resultsArray"):
        yield Record(number, section, fields, problem=MalformedRecordError("no resultsArray field"))
    seed = {"seed": fields.get("msg", ""), "first": ""}
    for step in test.get("resultsArray") or ():
        answer = _fields(group, step)
        yield Record(number, section, answer | seed, is_monte_carlo=True)
        seed = {"seed": answer.get("md", "")}


def acvp_records(path: Path) -> Iterator[Record]:
    """The questions and the answers are in one file, or in the two that NIST names."""
    try:
        answers: dict[int, Json] = {}
        if path.name in (QUESTIONS, ANSWERS):
            expected = _groups(path.with_name(ANSWERS))
            answers = {test["tcId"]: test for group in expected for test in group["tests"]}
            path = path.with_name(QUESTIONS)
        for group in _groups(path):
            for test in group["tests"]:
                yield from _records(group, {**test, **answers.get(test["tcId"], {})})
    except (AttributeError, KeyError, TypeError, ValueError, OverflowError) as error:
        raise DunnockError(
            f"{path} is not an ACVP vector set: each of its testGroups needs tests with a tcId"
        ) from error
