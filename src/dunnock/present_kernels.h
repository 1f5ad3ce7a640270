/* The single-pointer kernels of PRESENT-80 on RL78. kernel.h describes the calls.
 *
 *   present80_quick     fewest clocks
 *   present80_medium    half a kilobyte of flash each way
 *   present80_compact   half a kilobyte for both ways
 *   present80_tiny      least flash; it only encrypts
 *
 * Encrypting leaves `key` as it is. _decrypt_first replaces it with the last key register. */
#ifndef DNK_PRESENT_KERNELS_H
#define DNK_PRESENT_KERNELS_H

#include "kernel.h"

#if DNK_RL78_KERNELS
DNK_BEGIN_DECLARATIONS

typedef struct {
    uint8_t block[8], key[10], scratch[12];
} DNK_WORD_ALIGNED dnk_present80_quick_area;

typedef struct {
    uint8_t block[8], scratch[14], key[10];
} DNK_WORD_ALIGNED dnk_present80_medium_area, dnk_present80_compact_area;

typedef struct {
    uint8_t block[8], scratch[12], key[10];
} DNK_WORD_ALIGNED dnk_present80_tiny_area;

DNK_DECLARE_KERNEL_STEP(present80_quick, encrypt)
DNK_DECLARE_KERNEL_STEP(present80_quick, decrypt_first)
DNK_DECLARE_KERNEL_STEP(present80_quick, decrypt)
DNK_DECLARE_KERNEL_STEP(present80_medium, encrypt)
DNK_DECLARE_KERNEL_STEP(present80_medium, decrypt_first)
DNK_DECLARE_KERNEL_STEP(present80_medium, decrypt)
DNK_DECLARE_KERNEL_STEP(present80_compact, encrypt)
DNK_DECLARE_KERNEL_STEP(present80_compact, decrypt_first)
DNK_DECLARE_KERNEL_STEP(present80_compact, decrypt)
DNK_DECLARE_KERNEL_STEP(present80_tiny, encrypt)

DNK_END_DECLARATIONS
#endif

#endif
