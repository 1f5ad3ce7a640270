"""`dunnock calls`."""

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
from dunnock.profiling.events import stream_calls
from dunnock.simulator import CYCLE_LIMIT


def calls(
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
    """Each call and return, indented, with its cycles."""
    subject = Choice(functions, call, usage, workload, length, chip, max_cycles).subject(target)
    heading = f"{subject.title}\n{'cycle':>11}"
    with row_stream(heading, _line, as_json=as_json, as_csv=as_csv) as emit:
        stream_calls(subject, emit)


def _line(row: Row) -> str:
    cycles = "" if row["cycles"] is None else f": {row['cycles']:,} cycles"
    return f"{row['cycle']:>11,}  {'  ' * row['depth']}{row['event']} {row['function']}{cycles}"
