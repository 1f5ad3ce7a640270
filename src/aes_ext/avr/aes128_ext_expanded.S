/* AES-128 on the AES extension, with an expanded key. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#include "ext_expanded.inc"

init128_function dnk_aes128_ext_expanded_init, expanded=1
encrypt_function dnk_aes128_ext_expanded_encrypt, rounds=10
decrypt_function dnk_aes128_ext_expanded_decrypt, rounds=10, unroll=3, derive=1
#endif
