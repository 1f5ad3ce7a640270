/* The single-pointer kernels of CLEFIA-128 on RL78. kernel.h describes the calls.
 *
 *   clefia128_quick   fewest clocks
 *   clefia128_lean    fewest clocks within 64 bytes of RAM
 *   clefia128_tiny    least flash; it runs the key schedule in every call
 *
 * None changes `key`. After either _first entry, _encrypt and _decrypt may follow in any order. */
#ifndef DNK_CLEFIA_KERNELS_H
#define DNK_CLEFIA_KERNELS_H

#include "kernel.h"

#if DNK_RL78_KERNELS
DNK_BEGIN_DECLARATIONS

typedef struct {
    uint8_t block[16], scratch[16], key[16], derived[16];
} DNK_WORD_ALIGNED dnk_clefia128_quick_area;

typedef struct {
    uint8_t block[16], derived[16], key[16];
} DNK_WORD_ALIGNED dnk_clefia128_lean_area, dnk_clefia128_tiny_area;

DNK_DECLARE_KERNEL_STEP(clefia128_quick, encrypt_first)
DNK_DECLARE_KERNEL_STEP(clefia128_quick, encrypt)
DNK_DECLARE_KERNEL_STEP(clefia128_quick, decrypt_first)
DNK_DECLARE_KERNEL_STEP(clefia128_quick, decrypt)
DNK_DECLARE_KERNEL_STEP(clefia128_lean, encrypt_first)
DNK_DECLARE_KERNEL_STEP(clefia128_lean, encrypt)
DNK_DECLARE_KERNEL_STEP(clefia128_lean, decrypt_first)
DNK_DECLARE_KERNEL_STEP(clefia128_lean, decrypt)
DNK_DECLARE_KERNEL_STEP(clefia128_tiny, encrypt)
DNK_DECLARE_KERNEL_STEP(clefia128_tiny, decrypt)

DNK_END_DECLARATIONS
#endif

#endif
