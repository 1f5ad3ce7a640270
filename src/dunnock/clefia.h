/* CLEFIA with a 128-bit key (RFC 6114). cipher.h describes the functions of each name below.
 *
 *   clefia128            the default: clefia128_fast
 *   clefia128_fast       fewest cycles
 *   clefia128_small      least flash
 *   clefia128_portable   C
 *
 * A prepared key takes 160 bytes. On RL78, that of `fast` takes 32 and that of `small` 16. */
#ifndef DNK_CLEFIA_H
#define DNK_CLEFIA_H

#include "cipher.h"
#include "clefia_kernels.h"

#define DNK_CLEFIA_BLOCK_BYTES 16
#define DNK_CLEFIA128_KEY_BYTES 16

DNK_BEGIN_DECLARATIONS

DNK_DECLARE_CIPHER(clefia128_portable, 16, 16, 160)

#if DNK_AVR_KERNELS
DNK_DECLARE_CIPHER(clefia128_fast, 16, 16, 160)
DNK_DECLARE_CIPHER(clefia128_small, 16, 16, 160)
#elif DNK_RL78_KERNELS
DNK_DECLARE_CIPHER(clefia128_fast, 16, 16, 32)
DNK_DECLARE_CIPHER(clefia128_small, 16, 16, 16)
#else
DNK_ALIAS_CIPHER(clefia128_fast, clefia128_portable)
DNK_ALIAS_CIPHER(clefia128_small, clefia128_portable)
#endif

DNK_ALIAS_CIPHER(clefia128, clefia128_fast)

DNK_END_DECLARATIONS

#endif
