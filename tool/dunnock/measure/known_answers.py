"""Running known-answer files on a machine."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from dunnock.base.errors import DunnockError
from dunnock.catalogue.builds import Algorithm
from dunnock.catalogue.records import MalformedRecordError, Record, UnusableRecordError
from dunnock.catalogue.topics import foreign_topics, is_about
from dunnock.catalogue.vector_folders import files_in
from dunnock.catalogue.vectors import EXAMPLES, opening_records, read_heading, stream_records
from dunnock.drivers.base import Case, Driver
from dunnock.machine.interface import Machine

MONTE_CARLO_RECORDS = 3  # that are run of each section, since each is a thousand calls

Cases = list[tuple[int, Case]]  # each with the line that it starts on


class ForeignFileError(DunnockError):
    """A sound file has nothing for a build."""


@dataclass(frozen=True)
class CaseResult:
    line: int
    bits: int
    cycles: int
    expected: bytes
    got: bytes

    @property
    def passed(self) -> bool:
        return self.got == self.expected


@dataclass(frozen=True)
class FileResult:
    path: Path
    results: Sequence[CaseResult]
    skipped: Counter[str] = field(default_factory=Counter)  # do not apply, by reason
    malformed: Sequence[tuple[int, str]] = ()  # the line and the reason

    @property
    def failures(self) -> list[CaseResult]:
        return [result for result in self.results if not result.passed]


def vector_files(algorithm: Algorithm, location: Path | None) -> list[Path]:
    """A file, or the algorithm's files in a folder. With neither, its worked examples."""
    if location is None:
        return [EXAMPLES / f"{algorithm.name}.txt"]
    if not location.is_dir():
        return [location]
    if found := files_in(location, algorithm, by_name=True):
        return found
    wanted = ", ".join([*algorithm.vectors, "NIST's files"])
    raise DunnockError(f"{location} holds no vectors for {algorithm.name}: looked for {wanted}")


def belongs_to(algorithm: Algorithm, location: Path) -> bool:
    """Whether the file, or one in the folder, is the algorithm's by its place or its heading."""
    if location.is_dir():
        return bool(files_in(location, algorithm, by_name=False))
    heading = read_heading(location)
    is_listed = any(map(location.resolve().match, algorithm.vectors))
    return is_listed or (heading.is_nists and is_about(heading.topics, algorithm))


def _outcomes(
    driver: Driver, records: Iterable[Record]
) -> Iterator[tuple[Record, Case | UnusableRecordError]]:
    for record in records:
        read = driver.monte_carlo_case if record.is_monte_carlo else driver.case
        try:
            yield record, record.problem or read(record)
        except UnusableRecordError as reason:
            yield record, reason


def require_usable(driver: Driver, path: Path) -> None:
    """Refuses a file that has nothing for the driver, from no more than its opening."""
    name = driver.algorithm.name
    foreign = foreign_topics(read_heading(path).topics, driver.algorithm)
    if foreign and path.parent != EXAMPLES:
        raise ForeignFileError(f"{path} is for {' '.join(foreign).upper()}, not for {name}")
    reasons: Counter[tuple[str, bool]] = Counter()
    for _, outcome in _outcomes(driver, opening_records(path)):
        if isinstance(outcome, Case):
            return
        reasons[str(outcome), isinstance(outcome, MalformedRecordError)] += 1
    reason, is_malformed = max(reasons, key=reasons.__getitem__, default=("", True))
    error = DunnockError if is_malformed else ForeignFileError
    raise error(f"{path} has no usable record for {name}{reason and ': '}{reason}")


def run_file(
    driver: Driver,
    machine: Machine,
    path: Path,
    choose: Callable[[Cases], Iterable[tuple[int, Case]]] = list,
    monte_carlo_records: int = MONTE_CARLO_RECORDS,
) -> FileResult:
    """Runs the cases of a file, or those of them that `choose` returns."""
    require_usable(driver, path)
    cases: Cases = []
    malformed = []
    skipped: Counter[str] = Counter()
    chains: Counter[tuple[str, str]] = Counter()
    for record, outcome in _outcomes(driver, stream_records(path)):
        if isinstance(outcome, MalformedRecordError):
            malformed.append((record.line, str(outcome)))
        elif isinstance(outcome, UnusableRecordError):
            skipped[str(outcome)] += 1
        else:
            chain = record.section, record.fields.get("tgid", "")
            chains[chain] += record.is_monte_carlo
            if record.is_monte_carlo and chains[chain] > monte_carlo_records:
                skipped[f"Monte Carlo records past --monte-carlo {monte_carlo_records}"] += 1
            else:
                cases.append((record.line, outcome))
    results = []
    for line, case in choose(cases):
        with machine.meter() as calls:
            got = case.run(machine)
        cycles = sum(call.cycles for call in calls)
        results.append(CaseResult(line, case.bits, cycles, case.expected, got))
    return FileResult(path, results, skipped, malformed)
