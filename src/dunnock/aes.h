/* AES (FIPS 197). cipher.h describes the functions that each name below has.
 *
 *   aes128                   the default: aes128_fast
 *   aes128_fast              176-byte key; S-boxes in flash
 *   aes128_fastest           176-byte key; on AVR, 256 bytes of static RAM for each direction
 *   aes128_lowram            16-byte key; round keys derived in every call
 *   aes128_small             16-byte key; least flash
 *   aes128_portable          176-byte key; C
 *   aes128_portable_lowram   16-byte key; C
 *
 * aes192 and aes256 have the same names. Their expanded keys have 208 and 240 bytes, and the
 * others 24 and 32. Their `fastest` is `fast`, and their `small` is `portable_lowram`. */
#ifndef DNK_AES_H
#define DNK_AES_H

#include "cipher.h"

#define DNK_AES_BLOCK_BYTES 16
#define DNK_AES128_KEY_BYTES 16
#define DNK_AES192_KEY_BYTES 24
#define DNK_AES256_KEY_BYTES 32

DNK_BEGIN_DECLARATIONS

DNK_DECLARE_CIPHER(aes128_portable, 16, 16, 176)
DNK_DECLARE_CIPHER(aes128_portable_lowram, 16, 16, 16)

#if DNK_AVR_KERNELS
DNK_DECLARE_CIPHER(aes128_fast, 16, 16, 176)
DNK_DECLARE_CIPHER(aes128_fastest, 16, 16, 176)
DNK_DECLARE_CIPHER(aes128_lowram, 16, 16, 16)
DNK_DECLARE_CIPHER(aes128_small, 16, 16, 16)
#elif DNK_RL78_KERNELS
DNK_DECLARE_CIPHER(aes128_fast, 16, 16, 16)
DNK_DECLARE_CIPHER(aes128_small, 16, 16, 16)
DNK_ALIAS_CIPHER(aes128_fastest, aes128_fast)
DNK_ALIAS_CIPHER(aes128_lowram, aes128_fast)
#else
DNK_ALIAS_CIPHER(aes128_fast, aes128_portable)
DNK_ALIAS_CIPHER(aes128_fastest, aes128_portable)
DNK_ALIAS_CIPHER(aes128_lowram, aes128_portable_lowram)
DNK_ALIAS_CIPHER(aes128_small, aes128_portable_lowram)
#endif

DNK_ALIAS_CIPHER(aes128, aes128_fast)

DNK_DECLARE_CIPHER(aes192_portable, 24, 16, 208)
DNK_DECLARE_CIPHER(aes192_portable_lowram, 24, 16, 24)
DNK_DECLARE_CIPHER(aes256_portable, 32, 16, 240)
DNK_DECLARE_CIPHER(aes256_portable_lowram, 32, 16, 32)

#if DNK_AVR_KERNELS
DNK_DECLARE_CIPHER(aes192_fast, 24, 16, 208)
DNK_DECLARE_CIPHER(aes192_lowram, 24, 16, 24)
DNK_DECLARE_CIPHER(aes256_fast, 32, 16, 240)
DNK_DECLARE_CIPHER(aes256_lowram, 32, 16, 32)
#else
DNK_ALIAS_CIPHER(aes192_fast, aes192_portable)
DNK_ALIAS_CIPHER(aes192_lowram, aes192_portable_lowram)
DNK_ALIAS_CIPHER(aes256_fast, aes256_portable)
DNK_ALIAS_CIPHER(aes256_lowram, aes256_portable_lowram)
#endif

DNK_ALIAS_CIPHER(aes192_fastest, aes192_fast)
DNK_ALIAS_CIPHER(aes192_small, aes192_portable_lowram)
DNK_ALIAS_CIPHER(aes192, aes192_fast)
DNK_ALIAS_CIPHER(aes256_fastest, aes256_fast)
DNK_ALIAS_CIPHER(aes256_small, aes256_portable_lowram)
DNK_ALIAS_CIPHER(aes256, aes256_fast)

DNK_END_DECLARATIONS

#endif
