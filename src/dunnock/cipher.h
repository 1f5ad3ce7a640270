/* The interface of every block cipher. For a name N, such as aes128 or aes128_lowram:
 *
 *   dnk_N_key                        a prepared key; its size depends on the variant
 *   dnk_N_init(&key, raw)            `raw` is the bytes of the key, not text or hex digits
 *   dnk_N_cipher(&key)               a handle for the modes of modes.h
 *   dnk_N_decipher(&key)             a handle for CBC decryption, which alone needs one
 *   dnk_N_encrypt(&key, out, in)     one block; `out` may overlap `in`, but not `key`
 *   dnk_N_decrypt(&key, out, in)
 *
 * Encrypting a message block by block shows which blocks are equal, and detects no
 * change to it. The last two functions are for building a mode. */
#ifndef DNK_CIPHER_H
#define DNK_CIPHER_H

#include "base.h"

DNK_BEGIN_DECLARATIONS

/* An _encrypt or _decrypt function, with the type of its key left out. */
typedef void dnk_block_function(const void *key, uint8_t *out, const uint8_t *in);

/* On AVR, clang passes the members of a struct as arguments of their own, which puts them in
 * other registers than avr-gcc and the assembly use. A struct within a struct stays whole. */
#if defined(__clang__) && defined(__AVR__)
#define DNK_HANDLE_MEMBERS __extension__ struct { dnk_block_function *function; const void *key; }
#else
#define DNK_HANDLE_MEMBERS dnk_block_function *function; const void *key
#endif

/* A handle is one direction of a cipher under one key, and is passed by value. It points at
 * the key, which must stay in place for as long as the handle, or a context made from it, is
 * in use. Each direction and block size has a type, so that a wrong handle does not compile. */
typedef struct { DNK_HANDLE_MEMBERS; } dnk_cipher;
typedef struct { DNK_HANDLE_MEMBERS; } dnk_decipher;
typedef struct { DNK_HANDLE_MEMBERS; } dnk_cipher64;
typedef struct { DNK_HANDLE_MEMBERS; } dnk_decipher64;

DNK_END_DECLARATIONS

#define DNK_HANDLE_FOR_16_BYTES(direction) dnk_##direction
#define DNK_HANDLE_FOR_8_BYTES(direction) dnk_##direction##64

#define DNK_DECLARE_HANDLE(name, direction, operation, block_bytes)                                \
    typedef DNK_HANDLE_FOR_##block_bytes##_BYTES(direction) dnk_##name##_##direction##_handle;     \
    DNK_CALLBACK void dnk_##name##_##operation##_untyped(const void *key, uint8_t *out,            \
                                                         const uint8_t *in)                        \
    {                                                                                              \
        dnk_##name##_##operation((const dnk_##name##_key *)key, out, in);                          \
    }                                                                                              \
    DNK_INLINE dnk_##name##_##direction##_handle dnk_##name##_##direction(                         \
        const dnk_##name##_key *key)                                                               \
    {                                                                                              \
        dnk_##name##_##direction##_handle handle;                                                  \
        handle.function = dnk_##name##_##operation##_untyped;                                      \
        handle.key = key;                                                                          \
        return handle;                                                                             \
    }

/* Gives whatever has dnk_NAME_key, _encrypt and _decrypt its _cipher and _decipher.
 * `block_bytes` is 16 or 8. */
#define DNK_DECLARE_CIPHER_HANDLES(name, block_bytes)                                              \
    DNK_DECLARE_HANDLE(name, cipher, encrypt, block_bytes)                                         \
    DNK_DECLARE_HANDLE(name, decipher, decrypt, block_bytes)

#define DNK_ALIAS_HANDLE(name, direction, target)                                                  \
    typedef dnk_##target##_##direction##_handle dnk_##name##_##direction##_handle;                 \
    DNK_INLINE dnk_##name##_##direction##_handle dnk_##name##_##direction(                         \
        const dnk_##name##_key *key)                                                               \
    {                                                                                              \
        return dnk_##target##_##direction(key);                                                    \
    }

/* Declares a variant that has code of its own. */
#define DNK_DECLARE_CIPHER(name, raw_bytes, block_bytes, key_bytes)                                \
    typedef struct {                                                                               \
        uint8_t bytes[key_bytes];                                                                  \
    } dnk_##name##_key;                                                                            \
    void dnk_##name##_init(dnk_##name##_key *key, const uint8_t raw[raw_bytes]);                   \
    void dnk_##name##_encrypt(const dnk_##name##_key *key, uint8_t out[block_bytes],               \
                              const uint8_t in[block_bytes]);                                      \
    void dnk_##name##_decrypt(const dnk_##name##_key *key, uint8_t out[block_bytes],               \
                              const uint8_t in[block_bytes]);                                      \
    DNK_DECLARE_CIPHER_HANDLES(name, block_bytes)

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
    }                                                                                              \
    DNK_ALIAS_HANDLE(name, cipher, target)                                                         \
    DNK_ALIAS_HANDLE(name, decipher, target)

#endif
