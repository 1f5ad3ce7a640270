/* Operations on byte strings. Not every toolchain has a C library, so none is used. */
#ifndef DNK_COMMON_BYTES_H
#define DNK_COMMON_BYTES_H

#include "dunnock/base.h"

/* Copies upwards, so `out` may overlap `in` only from below. */
static inline void dnk_copy_bytes(uint8_t *out, const uint8_t *in, uint8_t length)
{
    while (length--) {
        *out++ = *in++;
    }
}

static inline void dnk_xor_bytes(uint8_t *out, const uint8_t *in, uint8_t length)
{
    while (length--) {
        *out++ ^= *in++;
    }
}

#endif
