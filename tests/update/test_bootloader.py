"""The example bootloader on a simulated chip: updates, forgeries and power cuts."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from avr_setups import Gcc14
from dunnock.build.program import Program
from dunnock.machine.interface import Buffer
from dunnock.spec.hss import Shape
from dunnock.update import dialogue
from dunnock.update.dialogue import RefusalError, Verdict
from dunnock.update.image import HEADER_BYTES, PAGE_BYTES, read_image
from dunnock.update.keys import key_text
from dunnock.update.packing import pack
from dunnock.update.signing import new_keys
from dunnock.update.simulated_board import CLOCK, powered_up
from updates import SAMPLES, make_bootloader, sample_key

pytestmark = pytest.mark.slow

FLASH_PAGE = 128  # of the ATmega328P
START_SECONDS = 0.15
OLDER, OLD, NEW, NEWER = 255, 256, 0x10000, 0x1000000  # each is the least in all lower bytes


class PowerCut(Exception):
    pass


def application(version, size=2 * PAGE_BYTES):
    return Random(version).randbytes(size)


def verdict_on(board, image):
    try:
        dialogue.send(board, bytes(image), 1)
    except RefusalError as error:
        return error.verdict
    return Verdict.ACCEPTED


@dataclass(frozen=True, eq=False)
class Product:
    key_file: Path
    bootloader: Program
    is_signed: bool

    @cache  # noqa: B019
    def image(self, version, size=2 * PAGE_BYTES):
        return pack(application(version, size), self.key_file, version)[0]

    @cache  # noqa: B019
    def installed(self):
        verdict, flash = self.update(b"", self.image(OLD))
        assert verdict == Verdict.ACCEPTED
        return flash

    def update(self, flash, image):
        with powered_up(self.bootloader, flash) as board:
            return verdict_on(board, image), board.flash()

    def starts(self, flash):
        with powered_up(self.bootloader, flash) as board:
            return board.wait_for_start(2 * START_SECONDS)

    def history(self, flash, image):
        """The flash at first and after each erase and write, and the cycles at each."""
        with powered_up(self.bootloader, flash) as board:
            states = [(board.flash(), 0)]

            def note():
                if board.run.has_changed_flash:
                    states.append((board.flash(), board.run.cycles))

            board.on_step = note
            assert verdict_on(board, image) == Verdict.ACCEPTED
            assert board.flash() == states[-1][0]
        return states


@pytest.fixture(scope="module", params=["signed", "ccm"])
def product(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    key_file = sample_key(request.param, folder)
    return Product(key_file, make_bootloader(key_file, folder), request.param == "signed")


def test_it_fits_its_section_and_only_its_owner_reads_it(product):
    image = product.bootloader.image
    section = 32768 - (4096 if product.is_signed else 2048)
    assert image.entry == min(start for start, _ in image.flash) == section
    assert image.flash_end <= 32768
    for suffix in (".elf", ".hex"):
        assert not product.bootloader.path.with_suffix(suffix).stat().st_mode & 0o077


@pytest.mark.parametrize(("name", "section"), [("signed", 4096), ("ccm", 2048)])
def test_under_avr_gcc_14_it_fits_the_same_section_and_works(name, section, tmp_path):
    key_file = sample_key(name, tmp_path)
    bootloader = make_bootloader(key_file, tmp_path, f"CC={Gcc14().gcc()}")
    assert 32768 - section == bootloader.image.entry < bootloader.image.flash_end <= 32768
    product = Product(key_file, bootloader, name == "signed")
    flash = product.installed()
    assert flash.startswith(application(OLD))
    assert product.starts(flash)
    assert product.update(flash, product.image(OLDER)) == (Verdict.NOT_NEW, flash)
    good = product.image(NEW)
    changed = replace(good, body=flipped(good.body, len(good.body) - 1))
    verdict, flash = product.update(flash, changed)
    assert verdict == (Verdict.DAMAGED if product.is_signed else Verdict.FORGED)
    assert not product.starts(flash)


def test_one_that_outgrows_its_section_does_not_link(tmp_path):
    with pytest.raises(AssertionError, match="overflowed"):
        make_bootloader(SAMPLES / "signed.key", tmp_path, "BOOT_BYTES=2048")


def test_the_stored_sample_is_installed_and_then_runs(product):
    with powered_up(product.bootloader) as board:
        image = read_image(SAMPLES / f"{product.key_file.stem}.img")
        assert verdict_on(board, image) == Verdict.ACCEPTED
        assert board.wait_for_start(START_SECONDS)
        chip = product.bootloader.chip
        assert not any(board.machine.read(Buffer(chip.ram_start, chip.ram_bytes)))
        board.machine.converse(f"start 0 {chip.flash_bytes:x}")
        assert board.run.go(100_000) == b"A"


def test_an_ordinary_start_checks_nothing_again(product):
    with powered_up(product.bootloader, product.installed()) as board:
        assert board.wait_for_start(START_SECONDS)


def test_a_chip_with_no_verified_application_starts_none(product):
    size = product.bootloader.image.entry
    for flash in (b"", bytes(size), application(1, size)):
        assert not product.starts(flash)


@pytest.mark.parametrize("noise", [b"$GPGGA," * 2000, dialogue.HELLO + b"$GPGGA," * 2000], ids=len)
def test_other_traffic_on_the_line_does_not_hold_up_the_start(noise, product):
    with powered_up(product.bootloader, product.installed()) as board:
        board.write(noise)
        assert board.wait_for_start(START_SECONDS)


def test_a_host_that_falls_silent_leaves_the_application_to_start(product):
    with powered_up(product.bootloader, product.installed()) as board:
        board.write(dialogue.HELLO + bytes(product.image(NEW))[:100])
        assert board.wait_for_start(2.5)
        assert board.flash() == product.installed()


def changed(image, **fields):
    return replace(image, header=replace(image.header, **fields))


def flipped(data, index):
    return data[:index] + bytes([data[index] ^ 1]) + data[index + 1 :]


def test_a_bad_header_is_refused_before_anything_is_erased(product, tmp_path, random):
    good, room = product.image(NEW), product.bootloader.image.entry - 2 * FLASH_PAGE
    stranger = tmp_path / "stranger.key"
    stranger.write_text(key_text(new_keys(7, Shape(5, 2) if product.is_signed else None)))
    other_scheme = SAMPLES / ("ccm.img" if product.is_signed else "signed.img")
    cases = [
        (product.image(OLD), Verdict.NOT_NEW),
        (product.image(OLDER), Verdict.NOT_NEW),
        (changed(product.image(OLDER), version=NEW), Verdict.FORGED),
        (changed(good, length=PAGE_BYTES), Verdict.FORGED),
        (changed(good, nonce=flipped(good.header.nonce, 10)), Verdict.FORGED),
        (pack(application(NEW), stranger, NEW)[0], Verdict.FORGED),
        (pack(application(NEW), product.key_file, NEW, product=8)[0], Verdict.WRONG_PRODUCT),
        (other_scheme.read_bytes(), Verdict.WRONG_FORMAT),
        (flipped(bytes(good), 7), Verdict.WRONG_FORMAT),
        (product.image(NEW, room + 1), Verdict.TOO_LARGE),
        *((changed(good, length=n), Verdict.TOO_LARGE) for n in (0, 257, 0x10100, 0x1000100)),
        (flipped(bytes(good), HEADER_BYTES + random.randrange(32)), Verdict.FORGED),
    ]
    if product.is_signed:
        for index in (3, random.randrange(len(good.signature)), len(good.signature) - 1):
            cases.append((replace(good, signature=flipped(good.signature, index)), Verdict.FORGED))
    for number, (image, expected) in enumerate(cases):
        assert product.update(product.installed(), image) == (expected, product.installed()), number
    assert product.starts(product.installed())


def test_a_changed_application_is_never_started_and_a_good_one_follows(product):
    good = product.image(NEW, 3 * PAGE_BYTES)
    size = len(good.body) // 3
    first, second, third = (good.body[n * size : (n + 1) * size] for n in range(3))
    of_another = product.image(NEWER, 3 * PAGE_BYTES).body[size : 2 * size]
    for body in (
        flipped(good.body, 3 * size - 1),
        first + third + second,
        first + of_another + third,
    ):
        verdict, flash = product.update(product.installed(), replace(good, body=body))
        assert verdict == (Verdict.DAMAGED if product.is_signed else Verdict.FORGED)
        assert not product.starts(flash)
    assert product.update(flash, product.image(OLDER))[0] == Verdict.NOT_NEW
    for version in (OLD, NEW):
        verdict, mended = product.update(flash, product.image(version))
        assert verdict == Verdict.ACCEPTED
        assert mended.startswith(application(version))
        assert product.starts(mended)


def torn(before, after, random):
    """An erase or a write that was cut short: one bit of it, some of them, or all but one."""
    old, new = int.from_bytes(before), int.from_bytes(after)
    changing = old ^ new
    one = changing & -changing
    some = changing & random.getrandbits(8 * len(before))
    return [(old ^ done).to_bytes(len(before)) for done in (one, some, changing ^ one)]


def assert_safe(product, flash):
    """It starts only a whole, genuine application, and takes no older one than it had."""
    if product.starts(flash):
        assert flash.startswith((application(OLD), application(NEW)))
    assert product.update(flash, product.image(OLDER)) == (Verdict.NOT_NEW, flash)


def assert_recovers(product, flash):
    is_done = product.starts(flash) and flash.startswith(application(NEW))
    version = NEWER if is_done else NEW
    verdict, mended = product.update(flash, product.image(version))
    assert verdict == Verdict.ACCEPTED
    assert mended.startswith(application(version))
    assert product.starts(mended)


@pytest.mark.parametrize("is_second_cut", [False, True], ids=["first cut", "second cut"])
def test_a_power_cut_before_within_or_after_each_write(is_second_cut, product, random, sample):
    """Only flash outlasts a cut, so each state of it stands for all the cuts that leave it."""
    start = product.installed()
    if is_second_cut:
        start = product.history(start, product.image(NEW))[7][0]
        assert not product.starts(start)
    states = [flash for flash, _ in product.history(start, product.image(NEW))]
    pages = 2 * PAGE_BYTES // FLASH_PAGE + (2 if is_second_cut else 3)
    assert len(states) == 1 + 2 * pages
    halfway = [each for pair in pairwise(states) for each in torn(*pair, random)]
    cuts = list(dict.fromkeys([*states, *halfway]))
    for flash in sample(cuts, 12) if product.is_signed and is_second_cut else cuts:
        assert_safe(product, flash)
    for flash in sample(cuts, 3 if product.is_signed else 10):
        assert_recovers(product, flash)


def test_a_power_cut_at_seeded_cycles(product, random, full):
    history = product.history(product.installed(), product.image(NEW))
    first_write, end = history[1][1], history[-1][1]
    count = 8 if full else 2
    spans = [(0, first_write)] * count + [(first_write, end)] * count
    for cycle in (random.randrange(*span) for span in spans):
        with powered_up(product.bootloader, product.installed()) as board:

            def cut(cycle=cycle, board=board):
                if board.run.cycles >= cycle:
                    raise PowerCut

            board.on_step = cut
            with pytest.raises(PowerCut):
                verdict_on(board, product.image(NEW))
            flash = board.flash()
        assert_safe(product, flash)
        assert_recovers(product, flash)


def test_the_check_for_safety_fails_on_a_bootloader_that_keeps_its_mark(product):
    half_written = application(NEW)[:FLASH_PAGE] + product.installed()[FLASH_PAGE:]
    with pytest.raises(AssertionError):
        assert_safe(product, half_written)


def install(bootloader, key_file, size):
    """Gives the cycles at each erase and write."""
    image, cycles = pack(application(1, size), key_file, 1)[0], []
    with powered_up(bootloader) as board:
        section = (bootloader.image.entry, bootloader.chip.flash_bytes - bootloader.image.entry)
        before = board.machine.read_flash(*section)
        board.on_step = lambda: board.run.has_changed_flash and cycles.append(board.run.cycles)
        assert verdict_on(board, image) == Verdict.ACCEPTED
        assert board.wait_for_start(START_SECONDS)
        assert board.flash().startswith(application(1, size))
        assert board.machine.read_flash(*section) == before
    return cycles


def test_the_largest_image_is_checked_in_time_with_the_default_key(tmp_path):
    """The header's share takes in its time on the line. The hash's is scaled up to all 28 KB."""
    key_file, size = tmp_path / "product.key", 28 * 1024 - 2 * FLASH_PAGE
    key_file.write_text(key_text(new_keys(1, Shape(height=10, w=4))))
    cycles = install(make_bootloader(key_file, tmp_path), key_file, size)
    header, hashing = cycles[0], (cycles[-2] - cycles[-3]) * 28 * 1024 // size
    assert hashing > 448 * 58_000
    assert header + hashing < 5 * CLOCK


@pytest.mark.parametrize(
    ("name", "size"),
    [("signed", 129 * 1024), pytest.param("ccm", 65 * 1024, marks=pytest.mark.full_only)],
)
def test_an_atmega2560_takes_an_image_of_several_banks(name, size, tmp_path):
    key_file = sample_key(name, tmp_path)
    install(make_bootloader(key_file, tmp_path, "BAUD=1000000", chip="atmega2560"), key_file, size)


def test_a_key_of_two_levels(tmp_path):
    with powered_up(make_bootloader(SAMPLES / "two-levels.key", tmp_path)) as board:
        assert verdict_on(board, read_image(SAMPLES / "two-levels.img")) == Verdict.ACCEPTED
