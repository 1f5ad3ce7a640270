"""Printing results as tables, JSON or CSV."""

import csv
import json
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from dunnock.errors import DunnockError

Row = Mapping[str, Any]

_UNLIMITED_WIDTH = 1000


def note(message: str) -> None:
    """Something for the user that is not the result, so not on standard output."""
    print(message, file=sys.stderr)


def print_table(title: str, columns: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Numbers are aligned right. A wide table is never cut short to fit the terminal."""
    table = Table(title=Text(title, "bold"), title_justify="left", box=box.SIMPLE_HEAD)
    for index, column in enumerate(columns):
        numeric = all(str(row[index])[:1] in "0123456789+" for row in rows)
        table.add_column(column, justify="right" if numeric else "left", no_wrap=True)
    for row in rows:
        table.add_row(*(Text(f"{cell:,}" if isinstance(cell, int) else str(cell)) for cell in row))
    Console(width=_UNLIMITED_WIDTH).print(table)


def _flatten(row: Row) -> dict[str, Any]:
    flat = {}
    for name, value in row.items():
        if isinstance(value, Mapping):
            flat.update({f"{name}.{key}": item for key, item in value.items()})
        else:
            flat[name] = value
    return flat


def print_rows(
    rows: Sequence[Row], as_table: Callable[[], None], *, as_json: bool, as_csv: bool
) -> None:
    if as_json and as_csv:
        raise DunnockError("choose one of --json and --csv")
    if as_json:
        print(json.dumps(rows, indent=2))
    elif as_csv:
        flat = [_flatten(row) for row in rows]
        columns = dict.fromkeys(name for row in flat for name in row)
        writer = csv.DictWriter(sys.stdout, list(columns), lineterminator="\n")
        writer.writeheader()
        writer.writerows(flat)
    else:
        as_table()
