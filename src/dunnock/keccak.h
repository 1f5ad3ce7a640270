/* Keccak, SHA-3 and SHAKE: six functions on one permutation.
 *
 *   sha3_256, sha3_512       the hashes of FIPS 202; hash.h describes their functions
 *   keccak256, keccak512     the competition's Keccak, as Ethereum uses it; likewise
 *   shake128, shake256       output of any length; see below
 *
 * KECCAK AND SHA-3 DIGESTS DIFFER, because they pad differently. Some libraries call one by
 * the other's name. For the empty message, sha3_256 gives a7ffc6f8... and keccak256 c5d24601...
 *
 * Each has the variants _fast (the default), _small (least flash and stack) and _portable (C).
 * Functions of the same variant share their code.
 *
 * For a name N of SHAKE, such as shake128 or shake256_small:
 *
 *   dnk_N(out, out_length, message, length)   a whole message in RAM; `out` may overlap it
 *
 *   dnk_N_ctx, dnk_N_init, dnk_N_update, dnk_N_update_P, dnk_N_update_PF    as for a hash
 *   dnk_N_squeeze(&ctx, out, length)          ends the message; gives the next `length` bytes
 *
 * Call _squeeze as often as you like. It cannot know its last call, so it does not wipe `ctx`:
 * after a secret, call dnk_wipe(&ctx, sizeof ctx). Call _init before the next message; after
 * _squeeze, an _update without it gives output that is not SHAKE's. A short output is the start
 * of a longer one, so a length alone does not make two outputs independent. */
#ifndef DNK_KECCAK_H
#define DNK_KECCAK_H

#include "hash.h"
#include "kernel.h"

DNK_BEGIN_DECLARATIONS

/* Private to the library. */
typedef union {
    uint8_t bytes[200];
    uint64_t lanes[25];
#if DNK_RL78_KERNELS
    uint8_t with_scratch[280];
#endif
} dnk_keccak_lanes;

/* Private to the library. */
typedef struct {
    uint8_t used;      /* bytes of the block that have been absorbed or squeezed */
    uint8_t squeezing;
    dnk_keccak_lanes a;
} dnk_keccak_state;

#define DNK_DECLARE_SHAKE(name, block_bytes)                                                       \
    enum { dnk_##name##_block_size = block_bytes };                                                \
    typedef struct {                                                                               \
        dnk_keccak_state state;                                                                    \
    } dnk_##name##_ctx;                                                                            \
    void dnk_##name(uint8_t *out, size_t out_length, const void *message, size_t length);          \
    void dnk_##name##_init(dnk_##name##_ctx *ctx);                                                 \
    void dnk_##name##_update(dnk_##name##_ctx *ctx, const void *part, size_t length);              \
    void dnk_##name##_squeeze(dnk_##name##_ctx *ctx, uint8_t *out, size_t length);                 \
    DNK_DECLARE_FLASH_UPDATES(name)

#define DNK_ALIAS_SHAKE(name, target)                                                              \
    enum { dnk_##name##_block_size = dnk_##target##_block_size };                                  \
    DNK_ALIAS_STREAM(name, target)                                                                 \
    DNK_INLINE void dnk_##name(uint8_t *out, size_t out_length, const void *message,               \
                               size_t length)                                                      \
    {                                                                                              \
        dnk_##target(out, out_length, message, length);                                            \
    }                                                                                              \
    DNK_INLINE void dnk_##name##_squeeze(dnk_##name##_ctx *ctx, uint8_t *out, size_t length)       \
    {                                                                                              \
        dnk_##target##_squeeze(ctx, out, length);                                                  \
    }                                                                                              \
    DNK_DECLARE_FLASH_UPDATES(name)

/* The six functions of a variant. Each argument is what their names end in, such as _fast. */
#define DNK_DECLARE_KECCAK(variant)                                                                \
    DNK_DECLARE_HASH(keccak256##variant, 32, 136, dnk_keccak_state)                                \
    DNK_DECLARE_HASH(keccak512##variant, 64, 72, dnk_keccak_state)                                 \
    DNK_DECLARE_HASH(sha3_256##variant, 32, 136, dnk_keccak_state)                                 \
    DNK_DECLARE_HASH(sha3_512##variant, 64, 72, dnk_keccak_state)                                  \
    DNK_DECLARE_SHAKE(shake128##variant, 168)                                                      \
    DNK_DECLARE_SHAKE(shake256##variant, 136)

#define DNK_ALIAS_KECCAK(variant, target)                                                          \
    DNK_ALIAS_HASH(keccak256##variant, keccak256##target)                                          \
    DNK_ALIAS_HASH(keccak512##variant, keccak512##target)                                          \
    DNK_ALIAS_HASH(sha3_256##variant, sha3_256##target)                                            \
    DNK_ALIAS_HASH(sha3_512##variant, sha3_512##target)                                            \
    DNK_ALIAS_SHAKE(shake128##variant, shake128##target)                                           \
    DNK_ALIAS_SHAKE(shake256##variant, shake256##target)

DNK_DECLARE_KECCAK(_portable)

#if DNK_AVR_KERNELS || DNK_RL78_KERNELS
DNK_DECLARE_KECCAK(_fast)
DNK_DECLARE_KECCAK(_small)
#else
DNK_ALIAS_KECCAK(_fast, _portable)
DNK_ALIAS_KECCAK(_small, _portable)
#endif

DNK_ALIAS_KECCAK(, _fast)

#if DNK_RL78_KERNELS
/* The single-pointer kernels; see kernel.h. From the fewest clocks to the least flash:
 * keccak256_quick, _compact, _mini and _tiny.
 *
 * Write each block to `block`, which a call destroys. Pad the last with 01, zeros, and 80 ORed
 * into its last byte; 06 in place of 01 gives SHA3-256. The digest is the start of `state`. */
#define DNK_DECLARE_KECCAK_KERNEL(name)                                                            \
    typedef struct {                                                                               \
        uint8_t state[200];                                                                        \
        uint8_t block[136];                                                                        \
    } DNK_WORD_ALIGNED dnk_##name##_area;                                                          \
    DNK_DECLARE_KERNEL_STEP(name, first)                                                           \
    DNK_DECLARE_KERNEL_STEP(name, next)

DNK_DECLARE_KECCAK_KERNEL(keccak256_quick)
DNK_DECLARE_KECCAK_KERNEL(keccak256_compact)
DNK_DECLARE_KECCAK_KERNEL(keccak256_mini)
DNK_DECLARE_KECCAK_KERNEL(keccak256_tiny)
#endif

DNK_END_DECLARATIONS

#endif
