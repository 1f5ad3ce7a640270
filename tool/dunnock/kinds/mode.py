"""What the drivers of the modes share: a cipher under them, its handle, and statuses."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from enum import IntEnum
from functools import partial
from random import Random
from typing import Self

from dunnock.catalogue import Build, load_catalogue
from dunnock.cores.base import Chip
from dunnock.errors import DunnockError, MisbehaviourError
from dunnock.kinds.base import Case, Driver, Request, Usage, Workload
from dunnock.kinds.cipher import CipherDriver
from dunnock.kinds.hash import split
from dunnock.linking import link
from dunnock.machine import NULL, Argument, Buffer, Integer, Machine, Outcome
from dunnock.program import Program
from dunnock.spec import CipherSpec, spec_of
from dunnock.spec.modes import Cipher
from dunnock.vectors import Record, UnusableRecordError

AES_KEY_BYTES = (16, 24, 32)
_STATUS_BYTES = 2
_EXAMPLE_MESSAGE = b"abc"


class Status(IntEnum):
    """The values of dnk_status that a mode returns."""

    OK = 0
    BAD_TAG = 1
    BAD_PADDING = 2
    BAD_TAG_LENGTH = 3
    BAD_NONCE_LENGTH = 4
    BAD_LENGTH = 5
    OUTPUT_TOO_SMALL = 6
    BAD_ARGUMENT = 8


_CAUSES = {
    Status.BAD_TAG: "the tag is wrong for this key, nonce and data",
    Status.BAD_PADDING: "the padding is wrong, so the key, the IV or the data is",
    Status.BAD_TAG_LENGTH: "the mode has no tag of that length",
    Status.BAD_NONCE_LENGTH: "the mode takes no nonce of that length",
    Status.BAD_LENGTH: "the mode takes no data of that length",
    Status.OUTPUT_TOO_SMALL: "the output does not fit its buffer",
    Status.BAD_ARGUMENT: "the call is out of order",
}


class RefusedError(DunnockError):
    """A call returned a status other than DNK_OK."""

    def __init__(self, function: str, status: Status) -> None:
        super().__init__(f"{function} returned DNK_{status.name}: {_CAUSES[status]}")
        self.status = status


def call_checked(
    machine: Machine, function: str, *arguments: Argument, public: Hashable = ()
) -> None:
    """Calls a function that returns a dnk_status, and raises any but DNK_OK."""
    if status := machine.call(
        function, *arguments, result_bytes=_STATUS_BYTES, public=public
    ).value:
        raise RefusedError(function, Status(status))


def source(machine: Machine, data: bytes) -> tuple[Buffer, int]:
    """A pointer, which is null if there is no data, and a length."""
    return machine.input(data) if data else NULL, len(data)


def destination(machine: Machine, size: int) -> Buffer:
    return machine.output(size) if size else NULL


def out_and_in(
    machine: Machine, data: bytes, *, in_place: bool, room: int = 0
) -> tuple[Buffer, Buffer]:
    """An output with `room` for more than the data, and the data, there or elsewhere."""
    out = destination(machine, len(data) + room)
    if not in_place or not data:
        return out, source(machine, data)[0]
    machine.write(out, data)
    return out, out.const


def contents(machine: Machine, buffer: Buffer) -> bytes:
    return machine.read(buffer) if buffer.size else b""


@contextmanager
def zeroed_if_forged(machine: Machine, out: Buffer) -> Iterator[None]:
    """Holds a call to its promise that a wrong tag or bad padding leaves no plaintext."""
    try:
        yield
    except RefusedError as error:
        if error.status in (Status.BAD_TAG, Status.BAD_PADDING) and any(contents(machine, out)):
            raise MisbehaviourError(f"{error}, but its output is not zeros") from error
        raise


class Stream:
    """A context. The lengths of the calls so far may steer the cycles of the next."""

    def __init__(self, machine: Machine, name: str, public: Hashable) -> None:
        self.machine = machine
        self.name = name
        self.context = machine.variable(f"{name}_ctx")
        self._history = hash(public)

    def call(self, step: str, *arguments: Argument) -> None:
        function, public = f"{self.name}_{step}", self._record(step, arguments)
        self.machine.call(function, self.context, *arguments, public=public)

    def call_checked(self, step: str, *arguments: Argument) -> None:
        function, public = f"{self.name}_{step}", self._record(step, arguments)
        call_checked(self.machine, function, self.context, *arguments, public=public)

    def update(self, part: bytes, memory: str = "ram") -> None:
        """Passes on a part from `ram`, or from `near` or `far` flash."""
        machine = self.machine
        with machine.scope():
            if memory == "ram":
                self.call("update", *source(machine, part))
            elif memory == "near":
                self.call("update_P", machine.in_flash(part), len(part))
            else:
                far = Integer(machine.in_flash(part, far=True).address, machine.far_address_bytes)
                self.call("update_PF", far, Integer(len(part), 4))

    def transform(self, step: str, part: bytes, *, in_place: bool, checked: bool = True) -> bytes:
        """Makes a call that takes `out`, `in` and `length`."""
        with self.machine.scope():
            out, given = out_and_in(self.machine, part, in_place=in_place)
            (self.call_checked if checked else self.call)(step, out, given, len(part))
            return contents(self.machine, out)

    def expect_wiped(self, but: int = 0) -> None:
        """No more than `but` bytes of the context may be other than zero."""
        if sum(map(bool, self.machine.read(self.context))) > but:
            raise MisbehaviourError(f"the {self.name}_ctx was not wiped")

    def _record(self, step: str, arguments: Sequence[Argument]) -> int:
        lengths = [each for each in arguments if isinstance(each, int | Integer)]
        self._history = hash((self._history, step, *lengths))
        return self._history


class ModeDriver(Driver):
    """A variant of a mode is the mode over that variant of AES, with a key of any size.

    The benchmark uses AES-128. `over` gives a driver of the mode over any other cipher.
    """

    takes: Sequence[str] = ("nonce",)
    stem: str  # of the mode's C names
    nonce_bytes = 0  # of the examples, if it is not a block

    @property
    def cipher(self) -> Build:
        name = self.build.options.get("cipher", f"aes128/{self.build.variant}")
        return load_catalogue().build(name)

    @property
    def block_bytes(self) -> int:
        return self.cipher.algorithm.block_bytes

    @property
    def c_name(self) -> str:
        return f"dnk_{self.stem}{'64' if self.block_bytes == 8 else ''}"

    def over(self, cipher: str) -> Self:
        return type(self)(replace(self.build, options={"cipher": cipher}))

    def for_key(self, key: bytes) -> Self:
        """The driver whose cipher takes this key."""
        if len(key) == self.cipher.algorithm.key_bytes:
            return self
        if len(key) not in AES_KEY_BYTES:
            raise UnusableRecordError(f"AES takes a key of 16, 24 or 32 bytes, not {len(key)}")
        return self.over(f"aes{8 * len(key)}/{self.build.variant}")

    def other_functions(self) -> Sequence[str]:
        """The ends of the C names that no usage has."""
        return ()

    def functions(self) -> Sequence[str]:
        return [*super().functions(), *(self.c_name + name for name in self.other_functions())]

    def link(self, chip: Chip, usage: Usage | None = None) -> Program:
        """The whole interface has AES with every size of key."""
        if usage or "cipher" in self.build.options:
            return super().link(chip, usage)
        drivers = [self.for_key(bytes(size)) for size in AES_KEY_BYTES]
        functions = [name for driver in drivers for name in driver.functions()]
        types = [name for driver in drivers for each in driver.usages() for name in each.contexts]
        return link(chip, list(dict.fromkeys(functions)), list(dict.fromkeys(types)))

    def make_usage(
        self,
        name: str,
        steps: Sequence[str],
        jobs: Mapping[str, Callable[[Machine, Random, int], None]],
        contexts: Sequence[str] = (),
        directions: Sequence[str] = ("cipher",),
    ) -> Usage:
        """`steps` and `contexts` are the ends of C names. Each job runs at each length."""
        prefix = self.cipher.prefix
        workloads: dict[str, Workload] = {
            f"{label}_{length}": partial(_metered, job, length)
            for label, job in jobs.items()
            for length in self.algorithm.lengths
        }
        return Usage(
            name,
            [f"{prefix}_{n}" for n in ("init", *directions)] + [self.c_name + n for n in steps],
            [f"{prefix}_key", *(self.c_name + n for n in contexts)],
            workloads,
        )

    @contextmanager
    def handle(self, machine: Machine, raw: bytes, direction: str = "cipher") -> Iterator[bytes]:
        """Opens a scope, in which the key is prepared."""
        with machine.scope():
            key = CipherDriver(self.cipher).prepare_key(machine, raw)
            function = f"{self.cipher.prefix}_{direction}"
            yield machine.call(function, key, result_bytes=2 * machine.pointer_bytes).result

    def spec_cipher(self, key: bytes) -> Cipher:
        spec: CipherSpec = spec_of(self.cipher.algorithm)
        return partial(spec.encrypt, key)

    def random_job(self, random: Random, length: int) -> tuple[bytes, bytes, bytes]:
        """A key, a nonce and a message."""
        sizes = (self.cipher.algorithm.key_bytes, self.nonce_bytes or self.block_bytes, length)
        key, nonce, message = map(random.randbytes, sizes)
        return key, nonce, message

    def read_request(self, request: Request) -> tuple[bytes, bytes, bytes]:
        """The key, the nonce and the data, for which examples stand in only if there is no data."""
        title = self.algorithm.title
        if request.data is not None and request.key is None:
            raise DunnockError(f"{title} needs a key: give --key")
        if request.data is not None and request.nonce is None and "nonce" in self.takes:
            what = "a nonce: give --nonce" if self.nonce_bytes else "an IV: give --iv"
            raise DunnockError(f"{title} needs {what}")
        if request.data is None and request.decrypt:
            raise DunnockError("--decrypt needs the input: give --hex or --file")
        key = bytes(range(16)) if request.key is None else request.key
        example = bytes(self.nonce_bytes or self.block_bytes)
        nonce = example if request.nonce is None else request.nonce
        return key, nonce, _EXAMPLE_MESSAGE if request.data is None else request.data

    def make_case(
        self, given: bytes, expected: bytes | Status, job: Callable[[Machine], bytes]
    ) -> Case:
        """A refusal is an answer too: the name of its status."""

        def run(machine: Machine) -> bytes:
            try:
                return job(machine)
            except RefusedError as error:
                return error.status.name.encode()

        answer = expected.name.encode() if isinstance(expected, Status) else expected
        return Case(8 * len(given), answer, run)

    def check_iv(self, iv: bytes) -> None:
        if len(iv) != self.block_bytes:
            raise UnusableRecordError(
                f"{self.algorithm.title} takes an IV of {self.block_bytes} bytes, not {len(iv)}"
            )


def _metered(
    job: Callable[[Machine, Random, int], None], length: int, machine: Machine, random: Random
) -> Sequence[Outcome]:
    with machine.meter() as calls:
        job(machine, random, length)
    return calls


def cut_field(record: Record, name: str, length: str) -> bytes:
    """A field cut to its stated length, since NIST writes an empty one as 00."""
    data, size = record.data(name), record.number(length)
    if len(data) < size:
        raise UnusableRecordError(f"{name} is shorter than {length} says")
    return data[:size]


def parts_for(machine: Machine, data: bytes) -> list[bytes]:
    """Data of any length, in one or more parts of whole blocks that fit the chip's RAM."""
    return split(data, machine.program.chip.ram_bytes // 128 * 16) or [b""]
