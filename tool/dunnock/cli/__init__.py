"""The `dunnock` command. It parses and prints; the work is done elsewhere."""

import sys

import typer

from dunnock.cli.bench import bench
from dunnock.cli.run import run
from dunnock.cli.test import test
from dunnock.errors import DunnockError

app = typer.Typer(
    help="Build Dunnock's cryptography, run it on a simulated chip, and see what it costs.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
for command in (
    bench,
    run,
    test,
):
    app.command()(command)


def main() -> None:
    try:
        app(prog_name="dunnock")
    except DunnockError as error:
        sys.exit(f"dunnock: {error}")
