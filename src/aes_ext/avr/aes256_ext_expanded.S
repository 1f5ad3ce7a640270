/* AES-256 on the AES extension, with an expanded key. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#include "ext_expanded.inc"

long_init_function dnk_aes256_ext_expanded_init, key_words=8, words=60
encrypt_function dnk_aes256_ext_expanded_encrypt, rounds=14
decrypt_function dnk_aes256_ext_expanded_decrypt, rounds=14
#endif
