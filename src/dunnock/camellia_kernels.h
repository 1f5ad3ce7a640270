/* The single-pointer kernels of Camellia-128 on RL78. kernel.h describes the calls.
 *
 *   camellia128_quick     fewest clocks
 *   camellia128_compact   within 1 KB of flash; it only encrypts
 *   camellia128_tiny      least flash
 *
 * Either _first entry derives `derived` and reorders the bytes of `key`, so call it only once
 * for each key that you write. After it, _encrypt and _decrypt may follow in any order. */
#ifndef DNK_CAMELLIA_KERNELS_H
#define DNK_CAMELLIA_KERNELS_H

#include "kernel.h"

#if DNK_RL78_KERNELS
DNK_BEGIN_DECLARATIONS

typedef struct {
    uint8_t block[16], derived[16], key[16];
} DNK_WORD_ALIGNED dnk_camellia128_quick_area, dnk_camellia128_compact_area,
    dnk_camellia128_tiny_area;

DNK_DECLARE_KERNEL_STEP(camellia128_quick, encrypt_first)
DNK_DECLARE_KERNEL_STEP(camellia128_quick, encrypt)
DNK_DECLARE_KERNEL_STEP(camellia128_quick, decrypt_first)
DNK_DECLARE_KERNEL_STEP(camellia128_quick, decrypt)
DNK_DECLARE_KERNEL_STEP(camellia128_compact, encrypt_first)
DNK_DECLARE_KERNEL_STEP(camellia128_compact, encrypt)
DNK_DECLARE_KERNEL_STEP(camellia128_tiny, encrypt_first)
DNK_DECLARE_KERNEL_STEP(camellia128_tiny, encrypt)
DNK_DECLARE_KERNEL_STEP(camellia128_tiny, decrypt_first)
DNK_DECLARE_KERNEL_STEP(camellia128_tiny, decrypt)

DNK_END_DECLARATIONS
#endif

#endif
