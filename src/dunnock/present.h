/* PRESENT with an 80-bit key (ISO/IEC 29192-2). cipher.h describes the functions that each name
 * below has.
 *
 *   present80                the default: present80_fast
 *   present80_fast           256-byte key on AVR; elsewhere 10 bytes
 *   present80_small          10-byte key; least flash
 *   present80_portable       10-byte key; C
 *
 * Keys and blocks go most significant byte first; some libraries use the opposite order.
 * An 80-bit key and a 64-bit block are too short for a new design: prefer AES. */
#ifndef DNK_PRESENT_H
#define DNK_PRESENT_H

#include "cipher.h"
#include "present_kernels.h"

#define DNK_PRESENT_BLOCK_BYTES 8
#define DNK_PRESENT80_KEY_BYTES 10

DNK_BEGIN_DECLARATIONS

DNK_DECLARE_CIPHER(present80_portable, 10, 8, 10)

#if DNK_AVR_KERNELS
DNK_DECLARE_CIPHER(present80_fast, 10, 8, 256)
DNK_DECLARE_CIPHER(present80_small, 10, 8, 10)
#elif DNK_RL78_KERNELS
DNK_DECLARE_CIPHER(present80_fast, 10, 8, 10)
DNK_DECLARE_CIPHER(present80_small, 10, 8, 10)
#else
DNK_ALIAS_CIPHER(present80_fast, present80_portable)
DNK_ALIAS_CIPHER(present80_small, present80_portable)
#endif

DNK_ALIAS_CIPHER(present80, present80_fast)

DNK_END_DECLARATIONS

#endif
