/* AES-128 with an expanded key and the S-boxes in RAM, three rounds to a loop. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#define SBOX_IN_RAM 1
#include "expanded.inc"
#include "expand128.inc"

expand128_function dnk_aes128_fastest_init
encrypt_function   dnk_aes128_fastest_encrypt, rounds=10, unroll=3
decrypt_function   dnk_aes128_fastest_decrypt, rounds=10, unroll=3
#endif
