/* AES (FIPS 197). cipher.h describes the functions that each name below has.
 *
 *   aes128                   the default: aes128_fast
 *   aes128_fast              176-byte key; S-boxes in flash
 *   aes128_fastest           176-byte key; on AVR, 256 bytes of static RAM for each direction
 *   aes128_lowram            16-byte key; round keys derived in every call
 *   aes128_small             16-byte key; least flash
 *   aes128_portable          176-byte key; C
 *   aes128_portable_lowram   16-byte key; C */
#ifndef DNK_AES_H
#define DNK_AES_H

#include "cipher.h"

#define DNK_AES_BLOCK_BYTES 16
#define DNK_AES128_KEY_BYTES 16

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

DNK_END_DECLARATIONS

#endif
