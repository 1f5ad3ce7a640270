/* HOTP and TOTP: 31 bits of HMAC(key, counter), in decimal. */
#include "dunnock/otp.h"
#include "hmac_steps.h"

enum { COUNTER_BYTES = 8 };

/* out = count / step, big-endian. Long division by bytes links no 64-bit divider. */
static void divide(uint8_t out[COUNTER_BYTES], uint64_t count, uint16_t step)
{
    uint32_t rest = 0;
    for (uint8_t i = COUNTER_BYTES; i--; count >>= 8) {
        out[i] = (uint8_t)count;
    }
    for (uint8_t i = 0; i < COUNTER_BYTES; i++) {
        rest = rest << 8 | out[i];
        out[i] = (uint8_t)(rest / step);
        rest %= step;
    }
}

/* code = 2 * code + bit, modulo 10^digits. Unlike a division, it takes a constant time. */
static void shift_into_decimal(char *code, uint8_t digits, uint8_t bit)
{
    while (digits--) {
        uint8_t doubled = (uint8_t)(2 * (code[digits] & 0x0f) + bit);
        bit = (uint8_t)(doubled + 6) >> 4;
        code[digits] = (char)('0' + doubled - (-bit & 10));
    }
}

dnk_status dnk_otp_any(void *ctx, dnk_hash hash, char *code, uint8_t digits, const void *key,
                       size_t key_length, uint16_t step, uint64_t count)
{
    uint8_t counter[COUNTER_BYTES];
    uint8_t *mac = dnk_hmac_mac_in(ctx, hash);
    if (digits < DNK_OTP_MIN_DIGITS || digits > DNK_OTP_MAX_DIGITS) {
        return DNK_BAD_LENGTH;
    }
    if (!step) {
        return DNK_BAD_ARGUMENT;
    }
    divide(counter, count, step);
    dnk_hmac_any(ctx, hash, NULL, key, key_length, counter, sizeof counter);

    mac += mac[hash.digest_size - 1] & 0x0f;
    mac[0] &= 0x7f;
    dnk_wipe(code, digits + 1u);
    for (uint8_t i = 0; i < 32; i++) {
        shift_into_decimal(code, digits, mac[i / 8] >> 7);
        mac[i / 8] = (uint8_t)(mac[i / 8] << 1);
    }
    dnk_hmac_wipe(ctx, hash);
    return DNK_OK;
}
