"""`dunnock export`."""

from pathlib import Path
from typing import Annotated

import typer

from dunnock.catalogue import load_catalogue
from dunnock.chips import DEFAULT_CHIP, find_chip
from dunnock.cli.options import BuildArgument, ChipOption
from dunnock.cli.output import progress
from dunnock.exporting.amalgam import amalgamate
from dunnock.exporting.ebash import can_export, ebash_archive
from dunnock.files import write_file
from dunnock.kinds import driver_for

_ARCHIVE_SUFFIXES = (".tar.gz", ".tgz")


def export(
    name: BuildArgument,
    ebash: Annotated[
        bool, typer.Option("--ebash", help="An eBASH archive; of an algorithm, all its builds.")
    ] = False,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The folder to write to, or the archive's name.")
    ] = Path(),
    chip: ChipOption = DEFAULT_CHIP,
) -> None:
    """One self-contained C file with its header, or an eBASH archive."""
    target, catalogue = find_chip(chip), load_catalogue()
    asked = catalogue.build(name)
    driver = driver_for(asked, target)
    names_archive = output.name.endswith(_ARCHIVE_SUFFIXES)
    target.core.prepare()
    files: dict[Path, str | bytes] = {}
    with progress("Exporting"):
        if ebash or names_archive:
            drivers = [driver_for(b, target) for b in catalogue.select([name], target.core.name)]
            stem = name.lower().replace("/", "-")
            path = output if names_archive else output / f"{stem}-ebash.tar.gz"
            files[path] = ebash_archive([*filter(can_export, drivers)] or [driver], target)
        else:
            texts = amalgamate(driver, target, asked.prefix).files()
            files = {output / file: text for file, text in texts.items()}
    for path, content in files.items():
        write_file(path, content)
        print(path)
