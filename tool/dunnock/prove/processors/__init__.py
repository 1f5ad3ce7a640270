"""The meaning of each core's instructions: `PROCESSOR` in a module of its name, `_` for `+`."""

from importlib import import_module

from dunnock.cores.base import Core
from dunnock.errors import DunnockError
from dunnock.prove.processor import Processor


def processor_of(core: Core) -> type[Processor]:
    if not core.counts_cycles:
        raise DunnockError(f"the chip {core.name!r} is for testing: its code cannot be analysed")
    module = import_module(f"{__name__}.{core.name.replace('+', '_')}")
    processor: type[Processor] = module.PROCESSOR
    return processor
