/* The field and the S-boxes of AES for the C code, which Grøstl uses too. */
#ifndef DNK_AES_FIELD_H
#define DNK_AES_FIELD_H

#include "arch/flash.h"

extern const uint8_t dnk_aes_sbox[256];
extern const uint8_t dnk_aes_inverse_sbox[256];

static inline uint8_t dnk_aes_substitute(uint8_t x)
{
    return dnk_table_byte(&dnk_aes_sbox[x]);
}

/* 2x in GF(2^8), by a mask and not a branch. */
DNK_INLINE uint8_t dnk_aes_double(uint8_t x)
{
    uint8_t mask = (uint8_t)-(x >> 7);
    return (uint8_t)(x << 1) ^ (mask & 0x1b);
}

#endif
