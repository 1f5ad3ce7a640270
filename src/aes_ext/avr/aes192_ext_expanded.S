/* AES-192 on the AES extension, with an expanded key. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#include "ext_expanded.inc"

long_init_function dnk_aes192_ext_expanded_init, key_words=6, words=52
encrypt_function dnk_aes192_ext_expanded_encrypt, rounds=12
decrypt_function dnk_aes192_ext_expanded_decrypt, rounds=12
#endif
