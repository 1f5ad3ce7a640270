/* SHA-1 and SHA-2 (FIPS 180-4). hash.h and hmac.h describe the functions of each name below.
 *
 *   sha256, sha512           the defaults: _fast
 *   sha256_fast, ...         fewest cycles
 *   sha256_small, ...        least flash
 *   sha256_portable, ...     C
 *
 * sha1 has the same variants. Collisions of SHA-1 can be found: it is here for HMAC and one-time
 * passwords only. Do not use it to identify or sign data.
 *
 * Messages need not be whole bytes. The bits of a last, partial byte are its top ones.
 *
 *   dnk_N_final_bits(&ctx, digest, last, bits)   as _final, after `bits` (0 to 7) more bits
 *
 * A streamed message may have up to 2^32 - 1 blocks.
 *
 * RL78 also has single-pointer kernels, which kernel.h describes:
 *
 *   sha256_quick, sha512_quick         fewest clocks; the _fast variants run on these
 *   sha256_compact, sha512_compact     little flash; the _small variants run on these
 *   sha256_tiny                        least flash
 *
 * Write each padded block to `block`, which a call overwrites. After the last one, `hash` is the
 * digest. The other members are private. */
#ifndef DNK_SHA_H
#define DNK_SHA_H

#include "hash.h"
#include "kernel.h"

#define DNK_SHA1_DIGEST_BYTES 20
#define DNK_SHA1_BLOCK_BYTES 64
#define DNK_SHA256_DIGEST_BYTES 32
#define DNK_SHA256_BLOCK_BYTES 64
#define DNK_SHA512_DIGEST_BYTES 64
#define DNK_SHA512_BLOCK_BYTES 128

DNK_BEGIN_DECLARATIONS

/* Private to the library. */
#define DNK_SHA_AREA(digest_bytes, block_bytes)                                                    \
    struct {                                                                                       \
        uint8_t hash[digest_bytes], block[block_bytes];                                            \
    }
#define DNK_SHA_STATE(area_type)                                                                   \
    struct {                                                                                       \
        uint32_t blocks;                                                                           \
        uint8_t buffered;                                                                          \
        area_type area;                                                                            \
    }
typedef DNK_SHA_STATE(DNK_SHA_AREA(20, 64)) dnk_sha1_state;
typedef DNK_SHA_STATE(DNK_SHA_AREA(32, 64)) dnk_sha256_state;
typedef DNK_SHA_STATE(DNK_SHA_AREA(64, 128)) dnk_sha512_state;

#define DNK_DECLARE_SHA(name, digest_bytes, block_bytes, state_type)                               \
    DNK_DECLARE_HASH(name, digest_bytes, block_bytes, state_type)                                  \
    void dnk_##name##_final_bits(dnk_##name##_ctx *ctx, uint8_t digest[digest_bytes],              \
                                 uint8_t last, uint8_t bits);

#define DNK_ALIAS_SHA(name, target)                                                                \
    DNK_ALIAS_HASH(name, target)                                                                   \
    DNK_ALIAS_FINAL_BITS(name, target)

DNK_DECLARE_SHA(sha1_portable, 20, 64, dnk_sha1_state)
DNK_DECLARE_SHA(sha256_portable, 32, 64, dnk_sha256_state)
DNK_DECLARE_SHA(sha512_portable, 64, 128, dnk_sha512_state)

#if DNK_AVR_KERNELS
DNK_DECLARE_SHA(sha1_fast, 20, 64, dnk_sha1_state)
DNK_DECLARE_SHA(sha256_fast, 32, 64, dnk_sha256_state)
DNK_DECLARE_SHA(sha256_small, 32, 64, dnk_sha256_state)
DNK_DECLARE_SHA(sha512_fast, 64, 128, dnk_sha512_state)
DNK_DECLARE_SHA(sha512_small, 64, 128, dnk_sha512_state)
#elif DNK_RL78_KERNELS
#define DNK_DECLARE_SHA2_KERNEL(name)                                                              \
    DNK_DECLARE_KERNEL_STEP(name, first)                                                           \
    DNK_DECLARE_KERNEL_STEP(name, next)

#define DNK_DECLARE_SHA2_ON_RL78(name, word)                                                       \
    typedef struct DNK_WORD_ALIGNED {                                                              \
        uint8_t hash[8 * word], block[16 * word], window[24 * word];                               \
    } dnk_##name##_quick_area;                                                                     \
    typedef struct DNK_WORD_ALIGNED {                                                              \
        uint8_t product[2 * word + 2], sum[word], hash[8 * word], block[16 * word], next[word];    \
    } dnk_##name##_compact_area;                                                                   \
    DNK_DECLARE_SHA2_KERNEL(name##_quick)                                                          \
    DNK_DECLARE_SHA2_KERNEL(name##_compact)                                                        \
    typedef DNK_SHA_STATE(dnk_##name##_quick_area) dnk_##name##_fast_state;                        \
    typedef DNK_SHA_STATE(dnk_##name##_compact_area) dnk_##name##_small_state;                     \
    DNK_DECLARE_SHA(name##_fast, 8 * word, 16 * word, dnk_##name##_fast_state)                     \
    DNK_DECLARE_SHA(name##_small, 8 * word, 16 * word, dnk_##name##_small_state)

DNK_DECLARE_SHA2_ON_RL78(sha256, 4)
DNK_DECLARE_SHA2_ON_RL78(sha512, 8)

typedef struct DNK_WORD_ALIGNED {
    uint8_t temporary[4], block[64], hash[32];
} dnk_sha256_tiny_area;
DNK_DECLARE_SHA2_KERNEL(sha256_tiny)

DNK_ALIAS_SHA(sha1_fast, sha1_portable)
#else
DNK_ALIAS_SHA(sha1_fast, sha1_portable)
DNK_ALIAS_SHA(sha256_fast, sha256_portable)
DNK_ALIAS_SHA(sha256_small, sha256_portable)
DNK_ALIAS_SHA(sha512_fast, sha512_portable)
DNK_ALIAS_SHA(sha512_small, sha512_portable)
#endif

DNK_ALIAS_SHA(sha1_small, sha1_fast)
DNK_ALIAS_SHA(sha1, sha1_fast)
DNK_ALIAS_SHA(sha256, sha256_fast)
DNK_ALIAS_SHA(sha512, sha512_fast)

DNK_END_DECLARATIONS

#endif
