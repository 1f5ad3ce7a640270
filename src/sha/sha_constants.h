/* The tables of the SHA family, which C and assembly share. */
#ifndef DNK_SHA_CONSTANTS_H
#define DNK_SHA_CONSTANTS_H

#include "arch/flash.h"

/* H(0), as big-endian words. */
extern const uint8_t dnk_sha1_initial[20], dnk_sha256_initial[32], dnk_sha512_initial[64];

/* K, as words of the processor. */
extern const uint32_t dnk_sha256_constants[64];
extern const uint64_t dnk_sha512_constants[80];

#endif
