"""`dunnock test`."""

from pathlib import Path
from typing import Annotated

import typer

from dunnock.catalogue import Build, load_catalogue
from dunnock.chips import DEFAULT_CHIP, find_chip
from dunnock.cli.options import BuildsArgument, ChipOption, CsvOption, JsonOption
from dunnock.cli.output import Row, note, print_rows, print_table
from dunnock.kinds import driver_for
from dunnock.known_answers import FileResult, run_file, vector_files
from dunnock.tools import in_parallel

_FAILURES_SHOWN = 5


def test(
    names: BuildsArgument = None,
    vectors: Annotated[
        Path | None,
        typer.Option(help="A known-answer file, or a folder of them; worked examples by default."),
    ] = None,
    chip: ChipOption = DEFAULT_CHIP,
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
) -> None:
    """Known-answer tests on a simulated chip."""
    target = find_chip(chip)

    def run_build(build: Build) -> list[tuple[Build, FileResult]]:
        driver = driver_for(build, target)
        files = vector_files(build.algorithm, vectors)
        with driver.start(target) as machine:
            return [(build, run_file(driver, machine, path)) for path in files]

    builds = load_catalogue().select(names or [], target.core.name)
    results = [result for group in in_parallel(run_build, builds) for result in group]
    rows = [_row(build, result) for build, result in results]

    def as_table() -> None:
        cells = [list(row.values()) for row in rows]
        print_table(f"Known answers on the chip {target.name}", list(rows[0]), cells)

    print_rows(rows, as_table, as_json=as_json, as_csv=as_csv)
    for build, result in results:
        for reason, count in result.skipped.items():
            note(f"{build.name}: skipped {count} in {result.path}: {reason}")
        for failure in result.failures[:_FAILURES_SHOWN]:
            note(
                f"{build.name}: FAILED {result.path}:{failure.line}: "
                f"got {failure.got.hex()}, expected {failure.expected.hex()}"
            )
    if any(result.failures for _, result in results):
        raise typer.Exit(1)


def _row(build: Build, result: FileResult) -> Row:
    return {
        "build": build.name,
        "file": result.path.name,
        "passed": len(result.results) - len(result.failures),
        "failed": len(result.failures),
        "skipped": result.skipped.total(),
    }
