"""`dunnock run`."""

import re
from typing import Annotated

import typer

from dunnock.catalogue import load_catalogue
from dunnock.chips import DEFAULT_CHIP, find_chip
from dunnock.cli.options import BuildArgument, ChipOption
from dunnock.cli.output import note
from dunnock.errors import DunnockError
from dunnock.kinds import driver_for
from dunnock.kinds.base import Request


def parse_hex(text: str | None, option: str) -> bytes | None:
    """Hex digits, with or without 0x, spaces, colons and commas between the bytes."""
    if text is None:
        return None
    digits = re.sub(r"\b0[xX]|[\s:,]", "", text)
    if stray := re.search(r"[^0-9a-fA-F]", digits):
        raise DunnockError(f"{option} takes hex digits, and {stray[0]!r} is not one")
    if len(digits) % 2:
        raise DunnockError(f"{option} has an odd number of hex digits ({len(digits)})")
    return bytes.fromhex(digits)


def run(
    name: BuildArgument,
    data: Annotated[str | None, typer.Option("--hex", help="The input, in hex.")] = None,
    key: Annotated[str | None, typer.Option(help="The key, in hex.")] = None,
    decrypt: Annotated[bool, typer.Option("--decrypt", help="Decrypt the input.")] = False,
    chip: ChipOption = DEFAULT_CHIP,
) -> None:
    """Encrypt, decrypt or hash the given bytes on a simulated chip."""
    request = Request(parse_hex(data, "--hex"), parse_hex(key, "--key"), decrypt)
    target = find_chip(chip)
    driver = driver_for(load_catalogue().build(name), target)
    with driver.start(target) as machine, machine.meter() as calls:
        print(driver.serve(machine, request).hex())
    if target.core.counts_cycles:
        cycles = sum(call.cycles for call in calls)
        note(f"{driver.build.name}: {cycles:,} cycles in all on a simulated {target.name}")
