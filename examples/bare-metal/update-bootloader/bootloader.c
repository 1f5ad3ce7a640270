/* A bootloader that takes signed, encrypted updates on the first serial port.
 *
 * It starts an application only if the mark says that it was verified. The mark is withdrawn
 * before the first page is erased, and set last, so the power may fail at any point.
 * The Makefile includes the header with the keys.
 * docs/guide/updates.md has the recipe, the fuses and the lock bits. */
#include <dunnock.h>
#include <string.h>

#include "board.h"
#include "image.h"
#include "records.h"

#ifdef PUBLIC_KEY
#include "signed.h"
#else
#include "shared_key.h"
#endif

/* How long an ordinary start waits for the host. */
#ifndef LISTEN_MS
#define LISTEN_MS 100
#endif

enum { MOST_PAGES = FLOOR / PAGE_BYTES, MOST_STRAY_BYTES = 2 };

/* In place of the vectors and of avr-libc's start-up code. The sections run in their order. */
void reset(void) __attribute__((naked, used, section(".vectors")));
void set_up(void) __attribute__((naked, used, section(".init2")));
int main(void) __attribute__((OS_main, used, section(".init9")));

void reset(void)
{
    __asm__ volatile("rjmp set_up");
}

void set_up(void)
{
    __asm__ volatile("cli\n\tclr __zero_reg__");
    SP = RAMEND;
#ifdef EIND
    EIND = BOOT_START >> 17;
#endif
}

/* Starts the application, or else this program again. No key stays in RAM. */
static void leave(void)
{
    if (!read_record(MARK)) {
        __asm__ volatile("rjmp set_up");
    }
    close_port();
    for (volatile uint8_t *byte = (uint8_t *)RAMSTART; byte <= (uint8_t *)RAMEND; byte++) {
        *byte = 0;
    }
#ifdef EIND
    EIND = 0;
#endif
#ifdef RAMPZ
    RAMPZ = 0;
#endif
    __asm__ volatile("jmp 0");
    __builtin_unreachable();
}

/* These only refuse, so they need not wait for the signature. */
static uint8_t check_header(void)
{
    static const image_kind ours = {"DUNNOCK", FORMAT, SCHEME, PRODUCT};
    const uint8_t *expected = (const uint8_t *)&ours, *given = (const uint8_t *)&image;
    uint8_t left = sizeof ours;
    do {
        if (*expected++ != *given++) {
            return left > sizeof ours.product ? WRONG_FORMAT : WRONG_PRODUCT;
        }
    } while (--left);
    if (image.header.part_page | image.header.beyond ||
        (uint16_t)(image.header.pages - 1) >= MOST_PAGES) {
        return TOO_LARGE;
    }
    return is_new(&image.header.version) ? ACCEPTED : NOT_NEW;
}

static uint8_t update(void)
{
    fetch((uint8_t *)&image, sizeof image.header);
    uint8_t verdict = check_header();
    if (verdict != ACCEPTED) {
        return verdict;
    }
    /* cppcheck-suppress knownConditionTrueFalse ; in one scheme */
    if (!is_header_authentic()) {
        return FORGED;
    }
    flash_address address = 0;
    do {
        if (!fetch_page((uint16_t)(address / PAGE_BYTES))) {
            return FORGED;
        }
        if (address == 0) {
            withdraw_mark();
        }
        do {
            write_page(address, page.bytes + (uint8_t)address, SPM_PAGESIZE / 2);
            address += SPM_PAGESIZE;
        } while ((uint8_t)address);
    } while (address / PAGE_BYTES != image.header.pages);
    /* cppcheck-suppress knownConditionTrueFalse ; in one scheme */
    if (!is_application_authentic()) {
        return DAMAGED;
    }
    write_record(MARK, image.header.version);
    return ACCEPTED;
}

int main(void)
{
    stop_watchdog();
    open_port();
    for (uint8_t strays = 0; strays <= MOST_STRAY_BYTES; strays++) {
        if (receive(ROUNDS(LISTEN_MS)) == HELLO) {
            send(update());
            break;
        }
    }
    leave();
}
