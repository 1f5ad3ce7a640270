"""Options that several commands share."""

from typing import Annotated

import typer

ChipOption = Annotated[str, typer.Option("--chip", help="The chip to simulate.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
CsvOption = Annotated[bool, typer.Option("--csv", help="Print CSV.")]
BuildArgument = Annotated[
    str, typer.Argument(help="ALGORITHM/VARIANT, or ALGORITHM for its default.", metavar="BUILD")
]
BuildsArgument = Annotated[
    list[str] | None,
    typer.Argument(help="Algorithms or builds; all by default.", metavar="[BUILD]..."),
]
UsageOption = Annotated[
    str | None, typer.Option(help="A row of `dunnock bench`, such as encrypt or streaming.")
]
