/* The macros that make the names of a variant of HSS. hss.h describes the functions. */
#ifndef DNK_DETAIL_HSS_H
#define DNK_DETAIL_HSS_H

#include "checks.h"
#include "flash_updates.h"

/* Private to the library. hss/hss_steps.h explains the members. */
typedef struct {
    const uint8_t *source;
    uint16_t checksum;
    uint8_t stage, filled, level, w, count;
    uint8_t tree[24], node[4], tweak[4];
    uint8_t digits[32];
} dnk_hss_state;

/* On AVR a second context of the hash takes less flash than to share one, and little more RAM. */
#if DNK_AVR_KERNELS
#define DNK_HSS_FOR_CHAINS(hash) dnk_##hash##_ctx chain
#else
#define DNK_HSS_FOR_CHAINS(hash) uint8_t spare[88]
#endif

/* Declares a variant that has code of its own, over that variant of SHA-256. */
#define DNK_HSS_PROTOTYPES(name, hash)                                                             \
    typedef struct {                                                                               \
        dnk_hss_state state;                                                                       \
        DNK_HSS_FOR_CHAINS(hash);                                                                  \
        dnk_##hash##_ctx outer;                                                                    \
    } dnk_##name##_ctx;                                                                            \
    DNK_HEAD DNK_MUST_CHECK dnk_status dnk_##name##_verify(                                        \
        const uint8_t public_key[60], const void *signature, size_t signature_length,              \
        const void *message, size_t length)                                                        \
        DNK_BODY(dnk_##name##_verify, (public_key, signature, signature_length, message, length),  \
                 DNK_CHECK_KEY_LENGTH(public_key, 60))                                             \
    DNK_HEAD void dnk_##name##_start(dnk_##name##_ctx *ctx, const uint8_t public_key[60])          \
        DNK_VOID_BODY(dnk_##name##_start, (ctx, public_key), DNK_CHECK_KEY_LENGTH(public_key, 60)) \
    void dnk_##name##_signature(dnk_##name##_ctx *ctx, const void *part, size_t length);           \
    void dnk_##name##_update(dnk_##name##_ctx *ctx, const void *part, size_t length);              \
    DNK_MUST_CHECK dnk_status dnk_##name##_final(dnk_##name##_ctx *ctx);                           \
    DNK_FLASH_UPDATE_BODIES(name)

/* Makes each function of `name` call that of `target`. */
#define DNK_HSS_BODIES(name, target)                                                               \
    DNK_INLINE DNK_MUST_CHECK dnk_status dnk_##name##_verify(                                      \
        const uint8_t public_key[60], const void *signature, size_t signature_length,              \
        const void *message, size_t length)                                                        \
    {                                                                                              \
        DNK_FOR_CLANG(DNK_CHECK_KEY_LENGTH(public_key, 60));                                       \
        return dnk_##target##_verify(public_key, signature, signature_length, message, length);    \
    }                                                                                              \
    DNK_INLINE void dnk_##name##_start(dnk_##name##_ctx *ctx, const uint8_t public_key[60])        \
    {                                                                                              \
        DNK_FOR_CLANG(DNK_CHECK_KEY_LENGTH(public_key, 60));                                       \
        dnk_##target##_start(ctx, public_key);                                                     \
    }                                                                                              \
    DNK_INLINE void dnk_##name##_signature(dnk_##name##_ctx *ctx, const void *part, size_t length) \
    {                                                                                              \
        dnk_##target##_signature(ctx, part, length);                                               \
    }                                                                                              \
    DNK_INLINE void dnk_##name##_update(dnk_##name##_ctx *ctx, const void *part, size_t length)    \
    {                                                                                              \
        dnk_##target##_update(ctx, part, length);                                                  \
    }                                                                                              \
    DNK_INLINE DNK_MUST_CHECK dnk_status dnk_##name##_final(dnk_##name##_ctx *ctx)                 \
    {                                                                                              \
        return dnk_##target##_final(ctx);                                                          \
    }                                                                                              \
    DNK_FLASH_UPDATE_BODIES(name)

#endif
