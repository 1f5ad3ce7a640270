/* Grøstl, the SHA-3 finalist. hash.h describes the functions that each name below has.
 *
 *   groestl256               the default: groestl256_lowram192b
 *   groestl256_highspeed     fewest cycles; on AVR, the S-box takes 256 bytes of static RAM
 *   groestl256_balanced      least flash; the S-box in RAM too
 *   groestl256_lowram192b    S-box in flash; also named _lowram192a and _lowram256
 *   groestl256_lowram128     least RAM
 *   groestl256_portable      C
 *
 *   groestl512               the default: groestl512_fast
 *   groestl512_fast          fewest cycles
 *   groestl512_small         least flash and RAM
 *   groestl512_portable      C
 *
 * Grøstl-0 is the first-round function, with other digests. It is superseded: do not
 * use it in a new design.
 *
 *   groestl0_256             the default: groestl0_256_lowmem192
 *   groestl0_256_highspeed, _lowmem192, _lowmem128, _portable
 *
 * Messages need not be whole bytes. The bits of a last, partial byte are its top ones.
 *
 *   dnk_N_final_bits(&ctx, digest, last, bits)   as _final, after `bits` (0 to 7) more bits
 *   dnk_N_bits_P(digest, message, bits)          Grøstl-0 only: a message in near flash
 *
 * A streamed message may have up to 2^32 - 2 blocks. */
#ifndef DNK_GROESTL_H
#define DNK_GROESTL_H

#include "hash.h"
#include "kernel.h"

#define DNK_GROESTL256_DIGEST_BYTES 32
#define DNK_GROESTL256_BLOCK_BYTES 64
#define DNK_GROESTL512_DIGEST_BYTES 64
#define DNK_GROESTL512_BLOCK_BYTES 128

DNK_BEGIN_DECLARATIONS

/* Private to the library. */
typedef struct {
    uint32_t blocks;
    uint8_t buffered;
#if DNK_RL78_KERNELS
    uint8_t work[16 + 64] DNK_WORD_ALIGNED;
#endif
    uint8_t block[64];
    uint8_t hash[64];
} dnk_groestl256_state;

/* Private to the library. */
typedef struct {
    uint32_t blocks;
    uint8_t buffered;
#if DNK_RL78_KERNELS
    uint8_t work[16 + 128] DNK_WORD_ALIGNED;
#endif
    uint8_t block[128];
    uint8_t hash[128];
} dnk_groestl512_state;

#define DNK_DECLARE_GROESTL256(name)                                                               \
    DNK_DECLARE_HASH(name, 32, 64, dnk_groestl256_state)                                           \
    void dnk_##name##_final_bits(dnk_##name##_ctx *ctx, uint8_t digest[32], uint8_t last,          \
                                 uint8_t bits);

#define DNK_DECLARE_GROESTL512(name)                                                               \
    DNK_DECLARE_HASH(name, 64, 128, dnk_groestl512_state)                                          \
    void dnk_##name##_final_bits(dnk_##name##_ctx *ctx, uint8_t digest[64], uint8_t last,          \
                                 uint8_t bits);

#define DNK_ALIAS_GROESTL(name, target)                                                            \
    DNK_ALIAS_HASH(name, target)                                                                   \
    DNK_ALIAS_FINAL_BITS(name, target)

#define DNK_DECLARE_GROESTL0(name)                                                                 \
    DNK_DECLARE_GROESTL256(name)                                                                   \
    void dnk_##name##_bits_P(uint8_t digest[32], const void *message, uint32_t bits);

#define DNK_ALIAS_GROESTL0(name, target)                                                           \
    DNK_ALIAS_GROESTL(name, target)                                                                \
    DNK_INLINE void dnk_##name##_bits_P(uint8_t *digest, const void *message, uint32_t bits)       \
    {                                                                                              \
        dnk_##target##_bits_P(digest, message, bits);                                              \
    }

DNK_DECLARE_GROESTL256(groestl256_portable)
DNK_DECLARE_GROESTL512(groestl512_portable)
DNK_DECLARE_GROESTL0(groestl0_256_portable)

#if DNK_AVR_KERNELS || DNK_RL78_KERNELS
DNK_DECLARE_GROESTL256(groestl256_highspeed)
DNK_DECLARE_GROESTL256(groestl256_balanced)
DNK_DECLARE_GROESTL512(groestl512_fast)
DNK_DECLARE_GROESTL512(groestl512_small)
#else
DNK_ALIAS_GROESTL(groestl256_highspeed, groestl256_portable)
DNK_ALIAS_GROESTL(groestl256_balanced, groestl256_portable)
DNK_ALIAS_GROESTL(groestl512_fast, groestl512_portable)
DNK_ALIAS_GROESTL(groestl512_small, groestl512_portable)
#endif

#if DNK_AVR_KERNELS
DNK_DECLARE_GROESTL256(groestl256_lowram192b)
DNK_DECLARE_GROESTL256(groestl256_lowram128)
DNK_DECLARE_GROESTL0(groestl0_256_highspeed)
DNK_DECLARE_GROESTL0(groestl0_256_lowmem192)
DNK_DECLARE_GROESTL0(groestl0_256_lowmem128)
#else
DNK_ALIAS_GROESTL(groestl256_lowram192b, groestl256_highspeed)
DNK_ALIAS_GROESTL(groestl256_lowram128, groestl256_balanced)
DNK_ALIAS_GROESTL0(groestl0_256_highspeed, groestl0_256_portable)
DNK_ALIAS_GROESTL0(groestl0_256_lowmem192, groestl0_256_portable)
DNK_ALIAS_GROESTL0(groestl0_256_lowmem128, groestl0_256_portable)
#endif

DNK_ALIAS_GROESTL(groestl256_lowram192a, groestl256_lowram192b)
DNK_ALIAS_GROESTL(groestl256_lowram256, groestl256_lowram192b)
DNK_ALIAS_GROESTL(groestl256, groestl256_lowram192b)
DNK_ALIAS_GROESTL(groestl512, groestl512_fast)
DNK_ALIAS_GROESTL0(groestl0_256, groestl0_256_lowmem192)

#if DNK_RL78_KERNELS
/* The single-pointer kernels; see kernel.h. From the fewest clocks to the least flash:
 * groestl256_quick, _compact and _tiny, and likewise groestl512.
 *
 * Write each block to `block`. Pad with 80, zeros, and the number of blocks, padding included, in
 * 64 big-endian bits. After the last, call _final: the digest is the second half of `hash`. */
#define DNK_DECLARE_GROESTL_KERNEL(name, block_bytes, spare_bytes)                                 \
    typedef struct {                                                                               \
        uint8_t work[spare_bytes + block_bytes];                                                   \
        uint8_t block[block_bytes];                                                                \
        uint8_t hash[block_bytes];                                                                 \
    } DNK_WORD_ALIGNED dnk_##name##_area;                                                          \
    DNK_DECLARE_KERNEL_STEP(name, first)                                                           \
    DNK_DECLARE_KERNEL_STEP(name, next)                                                            \
    DNK_DECLARE_KERNEL_STEP(name, final)

DNK_DECLARE_GROESTL_KERNEL(groestl256_quick, 64, 0)
DNK_DECLARE_GROESTL_KERNEL(groestl256_compact, 64, 8)
DNK_DECLARE_GROESTL_KERNEL(groestl256_tiny, 64, 16)
DNK_DECLARE_GROESTL_KERNEL(groestl512_quick, 128, 0)
DNK_DECLARE_GROESTL_KERNEL(groestl512_compact, 128, 16)
DNK_DECLARE_GROESTL_KERNEL(groestl512_tiny, 128, 16)
#endif

DNK_END_DECLARATIONS

#endif
