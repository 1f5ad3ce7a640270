"""`dunnock trace`."""

from dunnock.cli.options import CsvOption, JsonOption, UsageOption
from dunnock.cli.output import Row, row_stream
from dunnock.cli.subjects import (
    AnyChipOption,
    CallOption,
    Choice,
    FunctionOption,
    LengthOption,
    MaxCyclesOption,
    TargetArgument,
    WorkloadOption,
)
from dunnock.profiling.events import stream_instructions
from dunnock.simulator import CYCLE_LIMIT

_LINE = "{cycle:>9}  {address:>7x}  {place:<40} {instruction:<28} {changes}"


def trace(
    target: TargetArgument,
    functions: FunctionOption = None,
    call: CallOption = 1,
    usage: UsageOption = None,
    workload: WorkloadOption = None,
    length: LengthOption = None,
    chip: AnyChipOption = None,
    max_cycles: MaxCyclesOption = CYCLE_LIMIT,
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
) -> None:
    """Each instruction, with the registers and the memory that it changed."""
    subject = Choice(functions, call, usage, workload, length, chip, max_cycles).subject(target)
    heading = f"{subject.title}\n    cycle  address  {'place':<40} {'instruction':<28} changes"
    with row_stream(heading, _line, as_json=as_json, as_csv=as_csv) as emit:
        stream_instructions(subject, emit)


def _line(row: Row) -> str:
    return _LINE.format_map(row).rstrip()
