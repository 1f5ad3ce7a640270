/* HMAC (RFC 2104) and HKDF (RFC 5869). For each name N of a hash, such as sha256 or sha256_small:
 *
 *   dnk_hmac_N(mac, key, key_length, message, length)     writes dnk_N_digest_size bytes
 *
 *   dnk_hmac_N_ctx                                        may be copied, to use a key again
 *   dnk_hmac_N_init(&ctx, key, key_length)
 *   dnk_hmac_N_update(&ctx, part, length)                 also _update_P and _update_PF
 *   dnk_hmac_N_final(&ctx, tag, tag_length)               writes the first bytes of the MAC
 *   dnk_hmac_N_verify(&ctx, tag, tag_length)              DNK_BAD_TAG unless they are `tag`
 *
 * A key has any length, and is raw bytes: decode one that is hex or base64. A tag has from
 * DNK_HMAC_MIN_TAG_BYTES to dnk_N_digest_size bytes, or else the result is DNK_BAD_TAG_LENGTH.
 * Fix that length in the program: a sender who may choose it will choose a short one.
 * _final and _verify wipe `ctx`, whatever they return.
 *
 *   dnk_hkdf_N(out, out_length, secret, secret_length, salt, salt_length, info, info_length)
 *   dnk_hkdf_N_extract(key, secret, secret_length, salt, salt_length)     its first half
 *   dnk_hkdf_N_expand(out, out_length, key, key_length, info, info_length)     and its second
 *
 * HKDF derives keys from a secret that is hard to guess: not from a password. More than 255
 * digests of output is DNK_BAD_LENGTH. An output may overlap any input but `info`. */
#ifndef DNK_HMAC_H
#define DNK_HMAC_H

#include "base.h"

#define DNK_HMAC_MIN_TAG_BYTES 4

DNK_BEGIN_DECLARATIONS

/* The rest is private to the library: one HMAC over a handle, and typed fronts to it. */

enum { DNK_HASH_INIT, DNK_HASH_UPDATE, DNK_HASH_FINAL };

/* One function stands for the three of a hash, so that a handle needs no table. `bytes` is the
 * part of an update, which is only read, or the place for a digest. */
typedef void dnk_hash_function(void *ctx, void *bytes, size_t length, uint8_t action);

typedef struct {
    dnk_hash_function *function;
    uint8_t block_size, digest_size;
} dnk_hash;

/* `ctx` is the dnk_hmac_N_ctx that goes with the handle. A null `mac` leaves the MAC in it. */
void dnk_hmac_any(void *ctx, dnk_hash hash, uint8_t *mac, const void *key, size_t key_length,
                  const void *message, size_t length);
void dnk_hmac_any_init(void *ctx, dnk_hash hash, const void *key, size_t key_length);
dnk_status dnk_hmac_any_final(void *ctx, dnk_hash hash, uint8_t *tag, size_t tag_length);
dnk_status dnk_hmac_any_verify(void *ctx, dnk_hash hash, const uint8_t *tag, size_t tag_length);
dnk_status dnk_hkdf_any_expand(void *ctx, dnk_hash hash, uint8_t *out, size_t out_length,
                               const void *key, size_t key_length, const void *info,
                               size_t info_length);

DNK_END_DECLARATIONS

#define DNK_DECLARE_HMAC(name)                                                                     \
    typedef struct {                                                                               \
        uint8_t key[dnk_##name##_block_size];                                                      \
        uint8_t mac[dnk_##name##_digest_size];                                                     \
        dnk_##name##_ctx hash;                                                                     \
    } dnk_hmac_##name##_ctx;                                                                       \
    typedef char dnk_hmac_##name##_has_no_gap[offsetof(dnk_hmac_##name##_ctx, hash) ==             \
        dnk_##name##_block_size + dnk_##name##_digest_size ? 1 : -1];                              \
    DNK_CALLBACK void dnk_##name##_act(void *ctx, void *bytes, size_t length, uint8_t action)      \
    {                                                                                              \
        if (action == DNK_HASH_INIT) {                                                             \
            dnk_##name##_init((dnk_##name##_ctx *)ctx);                                            \
        } else if (action == DNK_HASH_UPDATE) {                                                    \
            dnk_##name##_update((dnk_##name##_ctx *)ctx, bytes, length);                           \
        } else {                                                                                   \
            dnk_##name##_final((dnk_##name##_ctx *)ctx, (uint8_t *)bytes);                         \
        }                                                                                          \
    }                                                                                              \
    DNK_INLINE dnk_hash dnk_##name##_handle(void)                                                  \
    {                                                                                              \
        dnk_hash hash;                                                                             \
        hash.function = dnk_##name##_act;                                                          \
        hash.block_size = dnk_##name##_block_size;                                                 \
        hash.digest_size = dnk_##name##_digest_size;                                               \
        return hash;                                                                               \
    }                                                                                              \
    DNK_HMAC_FRONTS(name)

#define DNK_ALIAS_HMAC(name, target)                                                               \
    typedef dnk_hmac_##target##_ctx dnk_hmac_##name##_ctx;                                         \
    DNK_INLINE dnk_hash dnk_##name##_handle(void)                                                  \
    {                                                                                              \
        return dnk_##target##_handle();                                                            \
    }                                                                                              \
    DNK_HMAC_FRONTS(name)

/* The fronts that hold a context are not forced inline. */
#define DNK_HMAC_FRONTS(name)                                                                      \
    DNK_CALLBACK void dnk_hmac_##name(uint8_t *mac, const void *key, size_t key_length,            \
                                      const void *message, size_t length)                          \
    {                                                                                              \
        dnk_hmac_##name##_ctx ctx;                                                                 \
        dnk_hmac_any(&ctx, dnk_##name##_handle(), mac, key, key_length, message, length);          \
    }                                                                                              \
    DNK_INLINE void dnk_hmac_##name##_init(dnk_hmac_##name##_ctx *ctx, const void *key,            \
                                           size_t key_length)                                      \
    {                                                                                              \
        dnk_hmac_any_init(ctx, dnk_##name##_handle(), key, key_length);                            \
    }                                                                                              \
    DNK_INLINE void dnk_hmac_##name##_update(dnk_hmac_##name##_ctx *ctx, const void *part,         \
                                             size_t length)                                        \
    {                                                                                              \
        dnk_##name##_update(&ctx->hash, part, length);                                             \
    }                                                                                              \
    DNK_DECLARE_FLASH_UPDATES(hmac_##name)                                                         \
    DNK_INLINE DNK_MUST_CHECK dnk_status dnk_hmac_##name##_final(dnk_hmac_##name##_ctx *ctx,       \
                                                                 uint8_t *tag, size_t tag_length)  \
    {                                                                                              \
        return dnk_hmac_any_final(ctx, dnk_##name##_handle(), tag, tag_length);                    \
    }                                                                                              \
    DNK_INLINE DNK_MUST_CHECK dnk_status dnk_hmac_##name##_verify(                                 \
        dnk_hmac_##name##_ctx *ctx, const uint8_t *tag, size_t tag_length)                         \
    {                                                                                              \
        return dnk_hmac_any_verify(ctx, dnk_##name##_handle(), tag, tag_length);                   \
    }                                                                                              \
    DNK_INLINE void dnk_hkdf_##name##_extract(uint8_t *key, const void *secret,                    \
                                              size_t secret_length, const void *salt,              \
                                              size_t salt_length)                                  \
    {                                                                                              \
        dnk_hmac_##name(key, salt, salt_length, secret, secret_length);                            \
    }                                                                                              \
    DNK_CALLBACK DNK_MUST_CHECK dnk_status dnk_hkdf_##name##_expand(                               \
        uint8_t *out, size_t out_length, const void *key, size_t key_length, const void *info,     \
        size_t info_length)                                                                        \
    {                                                                                              \
        dnk_hmac_##name##_ctx ctx;                                                                 \
        return dnk_hkdf_any_expand(&ctx, dnk_##name##_handle(), out, out_length, key, key_length,  \
                                   info, info_length);                                             \
    }                                                                                              \
    DNK_CALLBACK DNK_MUST_CHECK dnk_status dnk_hkdf_##name(                                        \
        uint8_t *out, size_t out_length, const void *secret, size_t secret_length,                 \
        const void *salt, size_t salt_length, const void *info, size_t info_length)                \
    {                                                                                              \
        dnk_hmac_##name##_ctx ctx;                                                                 \
        dnk_hmac_any(&ctx, dnk_##name##_handle(), NULL, salt, salt_length, secret, secret_length); \
        return dnk_hkdf_any_expand(&ctx, dnk_##name##_handle(), out, out_length, ctx.mac,          \
                                   sizeof ctx.mac, info, info_length);                             \
    }

#endif
