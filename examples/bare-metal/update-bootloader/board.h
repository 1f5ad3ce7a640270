/* The serial port and the flash of a classic ATmega. Nothing here uses interrupts. */
#include <avr/boot.h>
#include <avr/io.h>
#include <avr/pgmspace.h>

#define BAUD_TOL 3 /* per cent: 115,200 baud from 16 MHz is 2.1 too fast */
#include <util/setbaud.h>

#define APART static __attribute__((noinline))

/* A variable that needs no start-up code. */
#define UNSET __attribute__((section(".noinit")))

#if FLASHEND > 0xffff
typedef uint32_t flash_address;
#define flash_byte pgm_read_byte_far
#else
typedef uint16_t flash_address;
#define flash_byte pgm_read_byte
#endif

/* A time, as rounds of 65,536 looks at the port. */
#define ROUNDS(milliseconds) ((uint8_t)(F_CPU / 1000 * (milliseconds) / (7 * 65536) + 1))

static void leave(void) __attribute__((noreturn));

/* After a reset by the watchdog it still runs, and would not leave time for an update. */
static void stop_watchdog(void)
{
    MCUSR = (uint8_t)~_BV(WDRF); /* a 1 leaves a flag as it is */
    WDTCSR = _BV(WDCE) | _BV(WDE);
    WDTCSR = 0;
}

static void open_port(void)
{
    UCSR0A = USE_2X << U2X0;
#if UBRRH_VALUE
    UBRR0H = UBRRH_VALUE;
#endif
    UBRR0L = UBRRL_VALUE;
    UCSR0B = _BV(RXEN0) | _BV(TXEN0);
}

static void close_port(void)
{
    UCSR0B = 0;
    UCSR0A = _BV(TXC0);
}

/* Returns once the byte has left, so that the port may be closed. */
APART void send(uint8_t byte)
{
    UCSR0A = USE_2X << U2X0 | _BV(TXC0);
    UDR0 = byte;
    loop_until_bit_is_set(UCSR0A, TXC0);
}

APART uint8_t receive(uint8_t rounds)
{
    uint16_t looks = 0;
    while (bit_is_clear(UCSR0A, RXC0)) {
        if (!--looks && !--rounds) {
            leave();
        }
    }
    return UDR0;
}

/* Erases the page at `start`, and writes so many words at its beginning. */
APART void write_page(flash_address start, const void *contents, uint8_t count)
{
    const uint16_t *words = contents;
    boot_page_erase(start);
    boot_spm_busy_wait();
    for (uint8_t offset = (uint8_t)start; count; count--, offset += 2) {
        boot_page_fill(offset, *words++);
    }
    boot_page_write(start);
    boot_spm_busy_wait();
    boot_rww_enable();
}
