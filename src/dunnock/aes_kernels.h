/* The single-pointer kernels of AES-128 on RL78. kernel.h describes the calls.
 *
 *   aes128_quick     fewest clocks
 *   aes128_compact   half a kilobyte of flash each way
 *   aes128_tiny      least flash; it only encrypts
 *
 * Encrypting leaves `key` as it is. _decrypt_first replaces it with the last round key. */
#ifndef DNK_AES_KERNELS_H
#define DNK_AES_KERNELS_H

#include "kernel.h"

#if DNK_RL78_KERNELS
DNK_BEGIN_DECLARATIONS

typedef struct {
    uint8_t block[16], scratch[16], key[16], round_constant[2];
} DNK_WORD_ALIGNED dnk_aes128_quick_area;

typedef struct {
    uint8_t block[16], scratch[16], key[16];
} DNK_WORD_ALIGNED dnk_aes128_compact_area, dnk_aes128_tiny_area;

DNK_DECLARE_KERNEL_STEP(aes128_quick, encrypt)
DNK_DECLARE_KERNEL_STEP(aes128_quick, decrypt_first)
DNK_DECLARE_KERNEL_STEP(aes128_quick, decrypt)
DNK_DECLARE_KERNEL_STEP(aes128_compact, encrypt)
DNK_DECLARE_KERNEL_STEP(aes128_compact, decrypt_first)
DNK_DECLARE_KERNEL_STEP(aes128_compact, decrypt)
DNK_DECLARE_KERNEL_STEP(aes128_tiny, encrypt)

DNK_END_DECLARATIONS
#endif

#endif
