/* Skein 1.3, the SHA-3 finalist. hash.h describes the functions that each name below has.
 *
 *   skein256                 Skein-256-256; the default: skein256_fast
 *   skein512                 Skein-512-512; the default: skein512_fast
 *   skein256_fast, skein256_small, skein256_portable, and likewise for skein512
 *
 * What many libraries call Skein-256 is Skein-512-256, which has other digests.
 *
 * Messages need not be whole bytes. The bits of a last, partial byte are its top ones.
 *
 *   dnk_N_final_bits(&ctx, digest, last, bits)   as _final, after `bits` (0 to 7) more bits
 *
 * A streamed message may have up to 2^64 - 1 bytes. */
#ifndef DNK_SKEIN_H
#define DNK_SKEIN_H

#include "hash.h"
#include "skein_kernels.h"

#define DNK_SKEIN256_DIGEST_BYTES 32
#define DNK_SKEIN256_BLOCK_BYTES 32
#define DNK_SKEIN512_DIGEST_BYTES 64
#define DNK_SKEIN512_BLOCK_BYTES 64

DNK_BEGIN_DECLARATIONS

/* The ten bytes of a tweak that plain hashing uses. The six between them are zero. */
typedef struct {
    uint8_t position[8]; /* bytes so far, with this block's but without its fill; little-endian */
    uint8_t bit_pad;     /* 0, or 0x80 in a last block that ends in a partial byte */
    uint8_t type;        /* DNK_SKEIN_MESSAGE or _OUTPUT, plus _FIRST and _FINAL as they apply */
} dnk_skein_tweak;

enum { DNK_SKEIN_MESSAGE = 48, DNK_SKEIN_OUTPUT = 63 };
enum { DNK_SKEIN_FIRST = 0x40, DNK_SKEIN_FINAL = 0x80 };

/* Private to the library. */
typedef struct {
    dnk_skein_tweak tweak;
    uint8_t buffered;
} dnk_skein_progress;

typedef struct {
    dnk_skein_progress progress;
    uint8_t block_and_chain[2 * 32];
} dnk_skein256_state;

typedef struct {
    dnk_skein_progress progress;
    uint8_t block_and_chain[2 * 64];
} dnk_skein512_state;

#define DNK_DECLARE_SKEIN(size, variant, bytes)                                                    \
    DNK_DECLARE_HASH(skein##size##_##variant, bytes, bytes, dnk_skein##size##_state)               \
    void dnk_skein##size##_##variant##_final_bits(dnk_skein##size##_##variant##_ctx *ctx,          \
                                                  uint8_t digest[bytes], uint8_t last,             \
                                                  uint8_t bits);

#define DNK_ALIAS_SKEIN(name, target)                                                              \
    DNK_ALIAS_HASH(name, target)                                                                   \
    DNK_ALIAS_FINAL_BITS(name, target)

DNK_DECLARE_SKEIN(256, portable, 32)
DNK_DECLARE_SKEIN(512, portable, 64)

#if DNK_AVR_KERNELS || DNK_RL78_KERNELS
DNK_DECLARE_SKEIN(256, fast, 32)
DNK_DECLARE_SKEIN(256, small, 32)
DNK_DECLARE_SKEIN(512, fast, 64)
DNK_DECLARE_SKEIN(512, small, 64)
#else
DNK_ALIAS_SKEIN(skein256_fast, skein256_portable)
DNK_ALIAS_SKEIN(skein256_small, skein256_portable)
DNK_ALIAS_SKEIN(skein512_fast, skein512_portable)
DNK_ALIAS_SKEIN(skein512_small, skein512_portable)
#endif

DNK_ALIAS_SKEIN(skein256, skein256_fast)
DNK_ALIAS_SKEIN(skein512, skein512_fast)

DNK_END_DECLARATIONS

#endif
