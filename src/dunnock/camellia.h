/* Camellia with a 128-bit key (RFC 3713). cipher.h describes the functions of each name below.
 *
 *   camellia128            the default: camellia128_fast
 *   camellia128_fast       fewest cycles
 *   camellia128_small      least flash
 *   camellia128_portable   C
 *
 * A prepared key takes 208 bytes, or 32 in the assembly for RL78. */
#ifndef DNK_CAMELLIA_H
#define DNK_CAMELLIA_H

#include "camellia_kernels.h"
#include "cipher.h"

#define DNK_CAMELLIA_BLOCK_BYTES 16
#define DNK_CAMELLIA128_KEY_BYTES 16

DNK_BEGIN_DECLARATIONS

DNK_DECLARE_CIPHER(camellia128_portable, 16, 16, 208)

#if DNK_AVR_KERNELS
DNK_DECLARE_CIPHER(camellia128_fast, 16, 16, 208)
DNK_DECLARE_CIPHER(camellia128_small, 16, 16, 208)
#elif DNK_RL78_KERNELS
DNK_DECLARE_CIPHER(camellia128_fast, 16, 16, 32)
DNK_DECLARE_CIPHER(camellia128_small, 16, 16, 32)
#else
DNK_ALIAS_CIPHER(camellia128_fast, camellia128_portable)
DNK_ALIAS_CIPHER(camellia128_small, camellia128_portable)
#endif

DNK_ALIAS_CIPHER(camellia128, camellia128_fast)

DNK_END_DECLARATIONS

#endif
