"""The normal form: what it must see to be equal, and that it never equates what is not."""

from itertools import permutations

import pytest

from dunnock.machine.interface import Buffer
from dunnock.spec.field import INVERSE_SBOX, SBOX, times
from dunnock.spec.values import Table, add, invert, rotate_left, to_bytes, to_word
from dunnock.symbolic.addresses import Base
from dunnock.symbolic.cones import are_equal
from dunnock.symbolic.findings import ObstacleError
from dunnock.symbolic.memory import Memory
from dunnock.symbolic.slices import NAME, SAMPLES, sample_bytes
from dunnock.symbolic.values import Values
from dunnock.symbolic.words import SecretUseError, Word, as_bytes, as_words


@pytest.fixture
def values():
    return Values()


@pytest.fixture
def word(values, random):
    def make(size):
        unknowns = [values.unknown(random.randbytes(SAMPLES)) for _ in range(size)]
        return to_word(as_words(values, unknowns), "little")

    return make


def form(word, size=4):
    return as_bytes(to_bytes([word], size, "little"))


def test_the_order_of_addends_does_not_matter(word):
    addends = [word(4), word(4), word(2), 0xFFFF00FF]
    forms = {
        tuple(form(add(32, add(32, a, b), add(32, c, d)))) for a, b, c, d in permutations(addends)
    }
    assert forms == {tuple(form(add(32, *addends)))}


def test_a_mask_made_in_a_register_that_held_a_pointer_depends_only_on_the_borrow(values, word):
    stale = values.addresses.pair(Base("a buffer", 0x123, 16, 1), 0)[1]
    (borrow,) = form(word(1) & 1, 1)
    assert values.sums.subtract(stale, stale, borrow) == (values.spread(borrow), borrow)


@pytest.mark.parametrize("start", range(0x200, 0x300, 0x10))
def test_a_secret_index_reaches_its_entries_and_no_others_wherever_they_start(start, values, word):
    """From 0x220 the carry ties bit 6 of the address to bit 5, and they have four values, not 8."""
    memory = Memory(values, 0)
    memory.ram[start : start + 49] = range(49)
    (index,) = form(word(1) & 0x30, 1)
    values.forgo_specification()
    low, carry = values.sums.add(start & 0xFF, index)
    reach = memory.reach(low, values.sums.add(start >> 8, 0, carry)[0])
    memory.allow([Buffer(start, 49)], 0x800, 0x800, 0x800)
    assert are_equal(values, memory.load_any(reach, 0, in_flash=False), index)
    memory.allow([Buffer(start, 48)], 0x800, 0x800, 0x800)
    with pytest.raises(ObstacleError, match="not all in one table or buffer"):
        memory.load_any(reach, 0, in_flash=False)


def test_a_table_is_known_by_what_it_holds(word):
    x = word(1)
    doubled = Table(times(2).entries[entry] for entry in SBOX.entries)
    turned = Table(SBOX.entries[rotate_left(8, index, 3) ^ 0x55] for index in range(256))
    assert form(doubled[x]) == form(times(2)[SBOX[x]])
    assert form(turned[x]) == form(SBOX[rotate_left(8, x, 3) ^ 0x55])


def test_other_formulas_give_way_to_those_of_the_specification(values, word):
    a, b, c, x = word(4), word(4), word(4), word(1)
    choice, majority = a & b ^ invert(32, a) & c, a & b ^ a & c ^ b & c
    total, square = add(32, majority, x), Table(SBOX.entries[n] for n in SBOX.entries)[x]
    values.close_specification()
    assert form(c ^ a & (b ^ c)) == form(choice)
    assert form(a & b | c & (a | b)) == form(majority)
    assert form(add(32, x, a & b, c & (a ^ b))) == form(total)
    assert form(SBOX[SBOX[x]]) == form(square)
    assert form(INVERSE_SBOX[SBOX[x]]) == form(x)


def test_tables_that_differ_in_an_entry_that_no_sample_reads_are_not_equated(values, word):
    x = word(1)
    expected = SBOX[x]
    values.close_specification()
    unread = min(set(range(256)) - set(sample_bytes(*x.parts)))
    got = Table(entry ^ (n == unread) for n, entry in enumerate(SBOX.entries))[x]
    assert sample_bytes(*got.parts) == sample_bytes(*expected.parts)
    assert not are_equal(values, *got.parts, *expected.parts)


@pytest.mark.parametrize("trial", range(8))
def test_values_with_one_name_are_equal_for_every_input(values, random, trial):
    """Random steps on ten unknown bits, beside their truth tables."""
    unknowns = (values.unknown(random.randbytes(SAMPLES)) for _ in range(2))
    low, high = next(unknowns), values.move(next(unknowns), 0x81, 0)
    pool = [(low, [n & 0xFF for n in range(1024)])]
    pool += [(high, [n >> 8 & 1 | n >> 2 & 0x80 for n in range(1024)])]
    pool += [(n, [n] * 1024) for n in (0, 1, 0x80, 0xFF, random.randrange(256))]
    table, sums = random.randbytes(256), values.sums

    def carry_in(a, b):
        return sums.add(a, b, sums.add(b, a ^ 3)[1])[0]

    steps = [
        (values.xor, lambda a, b: a ^ b),
        (values.and_, lambda a, b: a & b),
        (values.or_, lambda a, b: a | b),
        (lambda a, b: values.funnel(a, b, 3), lambda a, b: (a << 3 | b >> 5) & 0xFF),
        (lambda a, b: sums.add(a, b)[0], lambda a, b: a + b & 0xFF),
        (lambda a, b: sums.add(a, b)[1], lambda a, b: a + b >> 8),
        (lambda a, b: sums.subtract(a, b)[1], lambda a, b: int(a < b)),
        (carry_in, lambda a, b: a + b + (b + (a ^ 3) >> 8) & 0xFF),
        (lambda a, b: values.select(values.bit(a, 0), a, b), lambda a, b: a if a & 1 else b),
        (lambda a, b: values.lookups.look_up(table, a), lambda a, b: table[a]),
        (lambda a, b: values.is_zero(a), lambda a, b: int(a == 0)),
    ]
    by_name = {}
    for count in range(600):
        if count == 100 * (trial % 4):
            values.close_specification()
        (symbolic, concrete), (a, xs), (b, ys) = random.choice(steps), *random.choices(pool, k=2)
        value, truth = symbolic(a, b), list(map(concrete, xs, ys))
        assert by_name.setdefault(value & (NAME | 0xFF), truth) == truth
        if len(pool) < 30:
            pool.append((value, truth))


@pytest.mark.parametrize(
    "misuse",
    [bool, lambda x: x == 0, lambda x: x + 1, lambda x: [0][x], Table(range(16)).__getitem__],
)
def test_a_specification_cannot_look_at_a_secret(word, misuse):
    secret = word(1)
    assert isinstance(secret, Word)
    with pytest.raises(SecretUseError):
        misuse(secret)
