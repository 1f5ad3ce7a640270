/* AES-128 with an expanded key and the S-boxes in flash, one round to a loop. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#define SBOX_IN_RAM 0
#include "expanded.inc"
#include "expand128.inc"

expand128_function dnk_aes128_fast_init
encrypt_function   dnk_aes128_fast_encrypt, rounds=10, unroll=1
decrypt_function   dnk_aes128_fast_decrypt, rounds=10, unroll=1
#endif
