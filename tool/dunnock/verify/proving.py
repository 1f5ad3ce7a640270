"""Proving claims, and looking for a counterexample to those that resist."""

import gc
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial
from random import Random

from dunnock import cores
from dunnock.base.cache import fingerprint
from dunnock.base.errors import DoesNotFitError, MisbehaviourError
from dunnock.build.program import Program
from dunnock.cores import processor_of
from dunnock.drivers.base import Claim
from dunnock.drivers.calls import RefusedError
from dunnock.machine.runner_process import RunnerDiedError
from dunnock.machine.simulator import SimulatedMachine
from dunnock.symbolic.callees import Callee, Shape, Shortcut, Summary
from dunnock.symbolic.cones import are_equal
from dunnock.symbolic.decisions import Decisions
from dunnock.symbolic.diagrams import Diagrams
from dunnock.symbolic.findings import ObstacleError, Respect
from dunnock.symbolic.integers import Integers
from dunnock.symbolic.lemmas import assume_callee, prove_callee
from dunnock.symbolic.primitives import Primitives
from dunnock.symbolic.slices import SAMPLES, sample_bytes
from dunnock.symbolic.symbolic_machine import SymbolicMachine
from dunnock.symbolic.values import Values
from dunnock.symbolic.words import SecretUseError, as_bytes, as_words

# For one call, which then takes minutes and gigabytes. HMAC-SHA-512 in C on RL78 needs 12 million.
CYCLE_LIMIT = 15_000_000

MISBEHAVIOUR = (MisbehaviourError, DoesNotFitError, RunnerDiedError, RefusedError)

_BLOCK_BYTES = 16
_RAM_FOR_EVERY_CASE = 4096  # with less, a case that does not fit is left out, and said to be
_MOST_PATHS = 300  # that the public inputs of one claim may take
_TWINNED_CASES, _TWINNED_STRIDE = 4, 17  # the simulator repeats a list's first, then a share
_MOST_VALUES = 150_000  # after which the next claim gets a new machine

PROVED, REFUTED, NOT_PROVED = "proved", "refuted", "not proved"


@dataclass(frozen=True)
class Verdict:
    result: str
    respects: Sequence[str]  # those in which it is proved
    claims: Sequence[str]
    reason: str = ""
    counterexample: Mapping[str, str] = field(default_factory=dict)  # each secret, in hex


def _start(program: Program) -> SimulatedMachine:
    processor_of(program.chip.core)
    machine = cores.start(program)
    assert isinstance(machine, SimulatedMachine)
    machine.cycle_limit = CYCLE_LIMIT
    return machine


@contextmanager
def symbolic_machine(program: Program, kind: type[Values] = Values) -> Iterator[SymbolicMachine]:
    """Its fingerprints come from a hash of the code, so no code can be written to fit them."""
    values = kind(fingerprint(data for _, data in program.image.flash))
    was_collecting = gc.isenabled()
    gc.disable()  # it would only walk millions of live tuples, again and again
    try:
        with _start(program) as twin:
            yield SymbolicMachine(twin, values, processor_of(program.chip.core))
    finally:
        vars(values).clear()  # which frees them without it
        if was_collecting:
            gc.enable()


class _Prover:
    """Proves the claims of one program, wherever its buffers, stack and tables lie."""

    def __init__(self, program: Program, *, in_lockstep: bool) -> None:
        self.secrets: list[list[int]] = []  # of the latest attempt
        self._program, self._in_lockstep = program, in_lockstep
        self._summaries: dict[tuple[str, Shape], Summary] = {}
        self._machine: SymbolicMachine | None = None
        self._diagrams = Diagrams()
        self._open = ExitStack()

    def close(self) -> None:
        self._open.close()
        self._machine = None

    def establish(self, claim: Claim, *, is_alone: bool) -> None:
        """Raises an obstacle. One in the respect of output means that the other two hold.

        Each attempt follows one path of the public inputs, and the next takes what is left.
        """
        self._diagrams = self._diagrams if self._diagrams.is_roomy else Diagrams()
        diagrams, covered = self._diagrams, 0
        for _ in range(_MOST_PATHS):
            machine = self._next_machine()
            machine.is_alone = is_alone
            self.secrets, decisions = _inputs(machine, claim, diagrams, covered)
            meant = decisions.assumed
            self._follow(machine, claim, decisions)
            if decisions.assumed == meant:
                return
            covered = diagrams.xor(covered, decisions.assumed)
        raise ObstacleError(Respect.TIMING, "its public inputs take too many paths")

    def _next_machine(self) -> SymbolicMachine:
        if self._machine is None or len(self._machine.values.origins) > _MOST_VALUES:
            self.close()
            self._machine = self._open.enter_context(symbolic_machine(self._program))
            self._machine.forget_addresses()
        self._machine.forget_timings()
        self._machine.values.open_specification()
        return self._machine

    def _follow(self, machine: SymbolicMachine, claim: Claim, decisions: Decisions) -> None:
        values, doubt = machine.values, None
        machine.are_equal = decisions.are_equal
        machine.processor.decide = decisions.decide if claim.public or claim.assuming else None
        callees = claim.callees(self._program) if claim.callees else ()
        primitives = Primitives(values, {each.primitive for each in callees}, decisions.are_equal)
        machine.processor.take_shortcuts(
            {
                self._program.image.address_of(callee.function): Shortcut(
                    machine.processor,
                    primitives,
                    callee,
                    machine.places_of(callee),
                    partial(self._summary, callee),
                )
                for callee in callees
            }
        )
        words = [as_words(values, secret) for secret in self.secrets]
        with primitives.abstract():
            inputs = list(map(as_bytes, claim.inputs(*words)))
            try:
                expected = as_bytes(claim.expected(*words))
            except SecretUseError as error:
                expected, doubt = [], f"the specification cannot run on symbolic values: {error}"
        judges: list[Callable[[int, int], bool]] = [decisions.are_equal]
        if callees:  # what is left is XORs, masks and counting
            values.forgo_specification()
        else:
            values.close_specification()
            judges.insert(0, partial(are_equal, values))
        for run in claim.runs:
            machine.in_lockstep, self._in_lockstep = self._in_lockstep and not callees, False
            output = machine.run(run, inputs)
            doubt = doubt or _difference(judges, output, expected)
        if doubt:
            raise ObstacleError(Respect.OUTPUT, doubt)

    def _summary(self, callee: Callee, shape: Shape) -> Summary:
        if (callee.function, shape) not in self._summaries:
            kind = Integers if callee.congruence else Values
            with symbolic_machine(self._program, kind) as machine:
                machine.forget_addresses()
                summarise = assume_callee if callee.is_assumed else prove_callee
                self._summaries[callee.function, shape] = summarise(machine, callee, shape)
        return self._summaries[callee.function, shape]


def _inputs(
    machine: SymbolicMachine, claim: Claim, diagrams: Diagrams, covered: int
) -> tuple[list[list[int]], Decisions]:
    """Unknowns that meet the claim's assumption and are not yet covered, even in sample 0."""
    public = sum(list(claim.secrets.values())[: claim.public])
    order = [  # of the diagrams' variables. A last block goes backwards, as its padding is read.
        (number, at)
        for number, size in enumerate(claim.secrets.values())
        for at in (*range(size)[:-_BLOCK_BYTES], *reversed(range(size)[-_BLOCK_BYTES:]))
    ]

    def make(plain: Sequence[bytearray]) -> tuple[list[list[int]], Decisions]:
        secrets = [machine.secret(len(each), bytes(each)) for each in plain]
        decisions = Decisions(machine.values, diagrams, (secrets[n][at] for n, at in order), public)
        meant: int | None = 1
        if claim.assuming:
            (bit,) = as_bytes([claim.assuming(*(as_words(machine.values, s) for s in secrets))])
            meant = decisions.diagram(bit)
        assert meant, "the assumption is too tangled, or never holds"
        decisions.assumed = diagrams.and_(meant, diagrams.xor(covered, 1))
        return secrets, decisions

    def bit_of(variable: int) -> int:
        number, at = order[variable // 8]
        return plain[number][at] >> variable % 8 & 1

    plain = [bytearray(machine.plain_bytes(size, name)) for name, size in claim.secrets.items()]
    secrets, decisions = make(plain)
    example = diagrams.example(decisions.assumed, bit_of)
    wrong = [variable for variable, bit in example.items() if bit != bit_of(variable)]
    for variable in wrong:
        number, at = order[variable // 8]
        plain[number][at] ^= 1 << variable % 8
    return make(plain) if wrong else (secrets, decisions)


def _difference(
    judges: Sequence[Callable[[int, int], bool]], output: Sequence[int], expected: Sequence[int]
) -> str | None:
    if len(output) != len(expected):
        return f"its output has {len(output)} bytes, not {len(expected)}"
    for number, (got, wanted) in enumerate(zip(output, expected, strict=True)):
        if got != wanted and not any(judge(got, wanted) for judge in judges):
            return f"byte {number} of its output does not come to the specification's form"
    return None


def _refute(
    program: Program, claim: Claim, secrets: Sequence[Sequence[int]]
) -> tuple[str, dict[str, str]] | None:
    """What the simulator shows to be wrong in one of the samples, and that sample."""
    columns = [[sample_bytes(byte) for byte in secret] for secret in secrets]
    with _start(program) as machine:
        for number in range(SAMPLES):
            if number == SAMPLES // 2:
                machine.scatter(Random(0))
            if claim.public:
                machine.forget_timings()
            sample = [bytes(column[number] for column in secret) for secret in columns]
            if claim.assuming and not claim.assuming(*sample):
                continue
            named = {name: data.hex() for name, data in zip(claim.secrets, sample, strict=True)}
            expected = bytes(claim.expected(*sample))
            try:
                for run in claim.runs:
                    if (got := run(machine, *map(bytes, claim.inputs(*sample)))) != expected:
                        return f"it gave {got.hex()}, but the specification {expected.hex()}", named
            except MISBEHAVIOUR as error:
                is_crowded = isinstance(error, DoesNotFitError) and number >= SAMPLES // 2
                return None if is_crowded else (str(error), named)
            except ObstacleError:
                break
    return None


def prove_claims(program: Program, claims: Sequence[Claim], *, in_lockstep: bool = True) -> Verdict:
    """`in_lockstep` compares the first run with the simulator's, instruction by instruction."""
    names = {claim.name: claim.name for claim in claims}
    is_small = program.chip.ram_bytes < _RAM_FOR_EVERY_CASE
    doubt, prover = "", _Prover(program, in_lockstep=in_lockstep)
    counts = Counter[str]()
    try:
        for claim in claims:
            counts[claim.name] += 1
            number = counts[claim.name]
            is_twinned = is_small or number <= _TWINNED_CASES or not number % _TWINNED_STRIDE
            try:
                prover.establish(claim, is_alone=not is_twinned)
                continue
            except ObstacleError as error:
                reason, only_output = f"{claim.title}: {error}", error.respect is Respect.OUTPUT
            except MISBEHAVIOUR as error:
                if isinstance(error, DoesNotFitError) and claim.case and is_small:
                    prover.close()
                    names[claim.name] = f"{claim.name}, where it fits in memory"
                    continue
                reason, only_output = f"{claim.title}: {error}", False
            prover.close()
            if found := _refute(program, claim, prover.secrets):
                shown, counterexample = found
                if shown not in reason:
                    reason = f"{reason}; on the simulator, {shown}"
                return Verdict(REFUTED, [], [*names.values()], reason, counterexample)
            if not only_output or claim.case or claim.callees:  # then its runs were cut short
                return Verdict(NOT_PROVED, [], [*names.values()], reason)
            doubt = doubt or reason
    finally:
        prover.close()
    respects = [each.value for each in Respect if not (doubt and each is Respect.OUTPUT)]
    return Verdict(NOT_PROVED if doubt else PROVED, respects, [*names.values()], doubt)
