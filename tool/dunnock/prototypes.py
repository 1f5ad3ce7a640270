"""The C interface as a chip's compiler sees it, and the lines that call it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from dunnock.cores.base import Chip
from dunnock.kinds.base import Usage
from dunnock.paths import LIBRARY
from dunnock.tools import run_tool

_LINE_MARKER = re.compile(r'^# \d+ "(.*)".*$', re.MULTILINE)
_DECLARATION = re.compile(r"(?<!return)\b(\w+)[ *]+(dnk_\w+)\s*\(([^()]*)\)")
_PARAMETER = re.compile(r"(?:const )?(\w+).*?(\w+)(?:\[.*\])?")


@dataclass(frozen=True)
class Parameter:
    declaration: str
    type: str  # without qualifiers and pointers
    name: str


@dataclass(frozen=True)
class Prototype:
    name: str
    result: str
    parameters: Sequence[Parameter]
    header: Path


def _parameters(text: str) -> list[Parameter]:
    declarations = [" ".join(part.split()) for part in text.split(",") if part.strip() != "void"]
    matches = filter(None, map(_PARAMETER.fullmatch, declarations))
    return [Parameter(match[0], match[1], match[2]) for match in matches]


@cache
def prototypes(chip: Chip) -> dict[str, Prototype]:
    chip.core.prepare()
    command = [*chip.core.compiler(chip), "-E", "-I.", "dunnock.h"]
    _, *parts = _LINE_MARKER.split(run_tool(command, cwd=LIBRARY))
    found: dict[str, Prototype] = {}
    for file, text in zip(parts[::2], parts[1::2], strict=True):
        for result, name, parameters in _DECLARATION.findall(text):
            header = (LIBRARY / file).resolve()
            found.setdefault(name, Prototype(name, result, _parameters(parameters), header))
    return found


def calling_lines(usage: Usage, chip: Chip) -> list[str]:
    """C that holds the usage's contexts and makes each of its calls."""
    contexts: dict[str, str] = {}  # the variable of each type
    supplied: dict[str, str] = {}  # the declaration of each other argument
    calls = []
    for prototype in (prototypes(chip)[name] for name in usage.functions):
        arguments = []
        for parameter in prototype.parameters:
            if parameter.type in usage.contexts:
                arguments.append(f"&{contexts.setdefault(parameter.type, parameter.name)}")
            else:
                supplied.setdefault(parameter.name, parameter.declaration)
                arguments.append(parameter.name)
        call = f"{prototype.name}({', '.join(arguments)})"
        is_checked = prototype.result == "dnk_status"
        calls.append(f"if ({call} != DNK_OK) {{ /* refused */ }}" if is_checked else f"{call};")
    return [
        "#include <dunnock.h>",
        "",
        *([f"/* Given {', '.join(supplied.values())}: */"] if supplied else []),
        *(f"{c_type} {name};" for c_type, name in contexts.items()),
        *calls,
    ]
