/* Hashes and encrypts while a timer interrupts, and its handler encrypts too.
 *
 * The handler outlasts the timer's period, so exactly one instruction runs between two interrupts.
 * All of this is a constructor, since the workbench lets start-up code use the peripherals. */
#include <avr/interrupt.h>

#include "dunnock.h"

static const uint8_t raw_key[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
static dnk_aes128_fast_key handler_key;

volatile uint32_t interrupts;
uint8_t handler_block[16], block[16], digest[20];

ISR(TIMER0_OVF_vect)
{
    dnk_aes128_fast_encrypt(&handler_key, handler_block, handler_block);
    interrupts++;
}

__attribute__((constructor)) void interrupted(void)
{
    dnk_aes128_small_key key;
    dnk_aes128_fast_init(&handler_key, raw_key);
    TCCR0 = 1 << CS00;
    TIMSK = 1 << TOIE0;
    sei();
    dnk_aes128_small_init(&key, raw_key);
    dnk_aes128_small_encrypt(&key, block, raw_key);
    dnk_sha1(digest, "abc", 3);
    dnk_wipe_stack(64);
    cli();
    TIMSK = 0;
}
