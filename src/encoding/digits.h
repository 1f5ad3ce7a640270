/* What hex and base64 share: arithmetic on characters, with no branch or table. */
#ifndef DNK_ENCODING_DIGITS_H
#define DNK_ENCODING_DIGITS_H

#include "dunnock/encoding.h"

/* 0xff if a < b, or else 0. */
static inline uint8_t mask_if_below(uint8_t a, uint8_t b)
{
    return (uint8_t)((uint16_t)(a - b) >> 8);
}

/* For a run of `count` characters from `first`, whose values begin at `value`: the value of
 * `character` plus 1 if it is in the run, or else 0. So the runs of an alphabet, ORed together,
 * less 1, give the value of a digit, or 0xff for any other character. */
static inline uint8_t in_run(uint8_t character, uint8_t first, uint8_t count, uint8_t value)
{
    uint8_t place = (uint8_t)(character - first);
    return mask_if_below(place, count) & (uint8_t)(place + value + 1);
}

static inline dnk_status end_decoding(uint8_t *out, size_t length, size_t *out_length, uint8_t bad)
{
    if (bad) {
        dnk_wipe(out, length);
        return DNK_BAD_ENCODING;
    }
    *out_length = length;
    return DNK_OK;
}

#endif
