"""Whatever a script could rely on in the first release is still there.

released_commands.json was recorded from commit 3a9870e. Nothing may be taken out of it.
"""

import json
from pathlib import Path

import pytest
from typer.main import get_command

from dunnock.cli import app
from dunnock.cores import CHIPS
from support import CATALOGUE, dunnock

RELEASED = json.loads(Path(__file__).with_name("released_commands.json").read_text())
KEYED_BY_ADDRESS = {"branches"}  # the keys inside are data


def flags_of(command):
    """Every spelling of each of its options."""
    spellings = (name for each in command.params for name in (*each.opts, *each.secondary_opts))
    return {name for name in spellings if name.startswith("-")}


def keys_of(value):
    """Every key at any depth, as in `cycles.enc`."""
    if isinstance(value, list):
        return {key for each in value for key in keys_of(each)}
    if not isinstance(value, dict):
        return set()
    nested = value.keys() - KEYED_BY_ADDRESS
    return {*value, *(f"{outer}.{inner}" for outer in nested for inner in keys_of(value[outer]))}


@pytest.mark.parametrize("line", RELEASED["flags"])
def test_a_command_keeps_its_flags(line):
    command = get_command(app)
    for name in line.split()[1:]:
        command = command.commands[name]
    assert flags_of(command) >= set(RELEASED["flags"][line].split())


@pytest.mark.parametrize("line", RELEASED["keys"])
@pytest.mark.slow
def test_a_command_keeps_its_json_keys(line):
    done = dunnock(*line.split(), "--json")
    assert done.returncode == 0, done.stderr
    assert keys_of(json.loads(done.stdout)) >= set(RELEASED["keys"][line].split())


@pytest.mark.parametrize("algorithm", RELEASED["builds"])
def test_an_algorithm_keeps_the_names_of_its_builds(algorithm):
    released = {f"{algorithm}/{variant}" for variant in RELEASED["builds"][algorithm].split()}
    assert CATALOGUE.builds.keys() >= released


def test_every_chip_keeps_its_name():
    assert CHIPS.keys() >= set(RELEASED["chips"].split())
