/* The interface of every hash. For a name N, such as groestl256 or groestl256_lowram128:
 *
 *   dnk_N(digest, message, length)           a whole message in RAM; `digest` may overlap it
 *
 *   dnk_N_ctx                                the state of a message that comes in parts
 *   dnk_N_init(&ctx)
 *   dnk_N_update(&ctx, part, length)         a part in RAM
 *   dnk_N_update_P(&ctx, part, length)       a part in the first 64 KB of flash (PROGMEM)
 *   dnk_N_update_PF(&ctx, address, length)   a part anywhere in flash
 *   dnk_N_final(&ctx, digest)                wipes `ctx`: call _init before using it again
 *
 *   dnk_N_digest_size, dnk_N_block_size      constants
 *
 * Lengths are in bytes. A pointer may be null where its length is 0. A digest is raw
 * bytes, not hex digits, and a plain hash authenticates nothing: anyone can compute it.
 * hmac.h describes the HMAC and HKDF that each name also has. */
#ifndef DNK_HASH_H
#define DNK_HASH_H

#include "base.h"
#include "hmac.h"

DNK_BEGIN_DECLARATIONS

/* An _update function, with the type of its context left out. */
typedef void dnk_update_function(void *ctx, const void *part, size_t length);

/* Pass a message in flash to `update`, through a small buffer on the stack. */
void dnk_update_from_near_flash(void *ctx, const void *part, size_t length,
                                dnk_update_function *update);
void dnk_update_from_far_flash(void *ctx, dnk_far_address address, uint32_t length,
                               dnk_update_function *update);

DNK_END_DECLARATIONS

/* Gives whatever has dnk_NAME_ctx and dnk_NAME_update its _update_P and _update_PF. */
#define DNK_DECLARE_FLASH_UPDATES(name)                                                            \
    DNK_CALLBACK void dnk_##name##_update_untyped(void *ctx, const void *part, size_t length)      \
    {                                                                                              \
        dnk_##name##_update((dnk_##name##_ctx *)ctx, part, length);                                \
    }                                                                                              \
    DNK_INLINE void dnk_##name##_update_P(dnk_##name##_ctx *ctx, const void *part, size_t length)  \
    {                                                                                              \
        dnk_update_from_near_flash(ctx, part, length, dnk_##name##_update_untyped);                \
    }                                                                                              \
    DNK_INLINE void dnk_##name##_update_PF(dnk_##name##_ctx *ctx, dnk_far_address address,         \
                                           uint32_t length)                                        \
    {                                                                                              \
        dnk_update_from_far_flash(ctx, address, length, dnk_##name##_update_untyped);              \
    }

/* Declares a variant that has code of its own, with a context that holds `state_type`. */
#define DNK_DECLARE_HASH(name, digest_bytes, block_bytes, state_type)                              \
    enum { dnk_##name##_digest_size = digest_bytes, dnk_##name##_block_size = block_bytes };       \
    typedef struct {                                                                               \
        state_type state;                                                                          \
    } dnk_##name##_ctx;                                                                            \
    void dnk_##name(uint8_t digest[digest_bytes], const void *message, size_t length);             \
    void dnk_##name##_init(dnk_##name##_ctx *ctx);                                                 \
    void dnk_##name##_update(dnk_##name##_ctx *ctx, const void *part, size_t length);              \
    void dnk_##name##_final(dnk_##name##_ctx *ctx, uint8_t digest[digest_bytes]);                  \
    DNK_DECLARE_FLASH_UPDATES(name)                                                                \
    DNK_DECLARE_HMAC(name)

/* Gives `name` the context, _init and _update of `target`. */
#define DNK_ALIAS_STREAM(name, target)                                                             \
    typedef dnk_##target##_ctx dnk_##name##_ctx;                                                   \
    DNK_INLINE void dnk_##name##_init(dnk_##name##_ctx *ctx)                                       \
    {                                                                                              \
        dnk_##target##_init(ctx);                                                                  \
    }                                                                                              \
    DNK_INLINE void dnk_##name##_update(dnk_##name##_ctx *ctx, const void *part, size_t length)    \
    {                                                                                              \
        dnk_##target##_update(ctx, part, length);                                                  \
    }

/* Declares `name` as another name of the variant `target`. */
#define DNK_ALIAS_HASH(name, target)                                                               \
    enum {                                                                                         \
        dnk_##name##_digest_size = dnk_##target##_digest_size,                                     \
        dnk_##name##_block_size = dnk_##target##_block_size                                        \
    };                                                                                             \
    DNK_ALIAS_STREAM(name, target)                                                                 \
    DNK_INLINE void dnk_##name(uint8_t *digest, const void *message, size_t length)                \
    {                                                                                              \
        dnk_##target(digest, message, length);                                                     \
    }                                                                                              \
    DNK_INLINE void dnk_##name##_final(dnk_##name##_ctx *ctx, uint8_t *digest)                     \
    {                                                                                              \
        dnk_##target##_final(ctx, digest);                                                         \
    }                                                                                              \
    DNK_DECLARE_FLASH_UPDATES(name)                                                                \
    DNK_ALIAS_HMAC(name, target)

/* Likewise for _final_bits, which only some hashes have. */
#define DNK_ALIAS_FINAL_BITS(name, target)                                                         \
    DNK_INLINE void dnk_##name##_final_bits(dnk_##name##_ctx *ctx, uint8_t *digest, uint8_t last,  \
                                            uint8_t bits)                                          \
    {                                                                                              \
        dnk_##target##_final_bits(ctx, digest, last, bits);                                        \
    }

#endif
