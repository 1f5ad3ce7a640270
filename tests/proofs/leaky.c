/* Somebody's firmware, and jobs in the manner of the checker's own, some of which leak. */
#include <stdint.h>

uint8_t password[8];
uint16_t attempts;

uint8_t compare_well(const uint8_t *guess, uint8_t length)
{
    uint8_t difference = 0;
    attempts++;
    while (length--) {
        difference |= guess[length] ^ password[length];
    }
    return difference;
}

uint8_t compare_badly(const uint8_t *guess, uint8_t length)
{
    while (length && guess[length - 1] == password[length - 1]) {
        length--;
    }
    return length;
}

static volatile uint8_t accepted;

uint8_t job_branches_on_the_verdict(const uint8_t *secret, const uint8_t *error)
{
    volatile uint8_t difference = 0;
    (void)secret;
    for (uint8_t i = 0; i < 16; i++) {
        difference |= error[i];
    }
    return difference ? 1 : accepted + accepted + accepted;
}

uint8_t job_branches_on_half_of_the_tag(const uint8_t *secret, const uint8_t *error)
{
    volatile uint8_t difference = 0;
    (void)secret;
    for (uint8_t i = 0; i < 8; i++) {
        difference |= error[i];
    }
    return difference ? 1 : accepted + accepted + accepted;
}
