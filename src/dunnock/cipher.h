/* The interface of every block cipher. For a name N, such as aes128 or aes128_lowram:
 *
 *   dnk_N_key                        a prepared key; its size depends on the variant
 *   dnk_N_init(&key, raw)            `raw` is the bytes of the key, not text or hex digits
 *   dnk_N_encrypt(&key, out, in)     one block; `out` may overlap `in`, but not `key`
 *   dnk_N_decrypt(&key, out, in)
 *
 * Encrypting a message block by block shows which blocks are equal, and detects no
 * change to it. These functions are for building a mode. */
#ifndef DNK_CIPHER_H
#define DNK_CIPHER_H

#include "base.h"

/* Declares a variant that has code of its own. */
#define DNK_DECLARE_CIPHER(name, raw_bytes, block_bytes, key_bytes)                                \
    typedef struct {                                                                               \
        uint8_t bytes[key_bytes];                                                                  \
    } dnk_##name##_key;                                                                            \
    void dnk_##name##_init(dnk_##name##_key *key, const uint8_t raw[raw_bytes]);                   \
    void dnk_##name##_encrypt(const dnk_##name##_key *key, uint8_t out[block_bytes],               \
                              const uint8_t in[block_bytes]);                                      \
    void dnk_##name##_decrypt(const dnk_##name##_key *key, uint8_t out[block_bytes],               \
                              const uint8_t in[block_bytes]);

/* Declares `name` as another name of the variant `target`. */
#define DNK_ALIAS_CIPHER(name, target)                                                             \
    typedef dnk_##target##_key dnk_##name##_key;                                                   \
    DNK_INLINE void dnk_##name##_init(dnk_##name##_key *key, const uint8_t *raw)                   \
    {                                                                                              \
        dnk_##target##_init(key, raw);                                                             \
    }                                                                                              \
    DNK_INLINE void dnk_##name##_encrypt(const dnk_##name##_key *key, uint8_t *out,                \
                                         const uint8_t *in)                                        \
    {                                                                                              \
        dnk_##target##_encrypt(key, out, in);                                                      \
    }                                                                                              \
    DNK_INLINE void dnk_##name##_decrypt(const dnk_##name##_key *key, uint8_t *out,                \
                                         const uint8_t *in)                                        \
    {                                                                                              \
        dnk_##target##_decrypt(key, out, in);                                                      \
    }

#endif
