/* AES on the instruction-set extension for AVR. No chip on sale has it: see rtl/.
 *
 *   aes128_ext_fast            32-byte key; round keys derived in every call
 *   aes128_ext_compact         32-byte key; the same in least flash
 *   aes128_ext_expanded        176-byte key; the fastest
 *   aes192_ext_expanded        208-byte key
 *   aes256_ext_expanded        240-byte key
 *   rijndael256_ext_expanded   480-byte key; Rijndael with a 32-byte block and a 32-byte raw
 *                              key, which is not AES-256 and has no handles for the modes
 *
 * Each has the functions that cipher.h describes, but its _init returns a dnk_status: DNK_OK,
 * or DNK_NO_EXTENSION with the key left as it was. Never go on after that. An AVR without the
 * extension takes its instructions for others, silently, and its output is not ciphertext. */
#ifndef DNK_AES_EXT_H
#define DNK_AES_EXT_H

#include "cipher.h"

#if DNK_AVR_KERNELS
#define DNK_DECLARE_EXT_FUNCTIONS(name, raw_bytes, block_bytes)                                    \
    DNK_MUST_CHECK dnk_status dnk_##name##_init(dnk_##name##_key *key,                             \
                                                const uint8_t raw[raw_bytes]);                     \
    void dnk_##name##_encrypt(const dnk_##name##_key *key, uint8_t out[block_bytes],               \
                              const uint8_t in[block_bytes]);                                      \
    void dnk_##name##_decrypt(const dnk_##name##_key *key, uint8_t out[block_bytes],               \
                              const uint8_t in[block_bytes]);
#else
/* No other processor can have the extension. Should a caller go on regardless, it gets zeros. */
#define DNK_DECLARE_EXT_FUNCTIONS(name, raw_bytes, block_bytes)                                    \
    DNK_MUST_CHECK DNK_INLINE dnk_status dnk_##name##_init(dnk_##name##_key *key,                  \
                                                           const uint8_t *raw)                     \
    {                                                                                              \
        (void)key, (void)raw;                                                                      \
        return DNK_NO_EXTENSION;                                                                   \
    }                                                                                              \
    DNK_INLINE void dnk_##name##_encrypt(const dnk_##name##_key *key, uint8_t *out,                \
                                         const uint8_t *in)                                        \
    {                                                                                              \
        (void)key, (void)in;                                                                       \
        dnk_wipe(out, block_bytes);                                                                \
    }                                                                                              \
    DNK_INLINE void dnk_##name##_decrypt(const dnk_##name##_key *key, uint8_t *out,                \
                                         const uint8_t *in)                                        \
    {                                                                                              \
        dnk_##name##_encrypt(key, out, in);                                                        \
    }
#endif

#define DNK_DECLARE_EXT_CIPHER(name, raw_bytes, block_bytes, key_bytes)                            \
    typedef struct {                                                                               \
        uint8_t bytes[key_bytes];                                                                  \
    } dnk_##name##_key;                                                                            \
    DNK_DECLARE_EXT_FUNCTIONS(name, raw_bytes, block_bytes)

#define DNK_DECLARE_EXT_AES(name, raw_bytes, key_bytes)                                            \
    DNK_DECLARE_EXT_CIPHER(name, raw_bytes, 16, key_bytes)                                         \
    DNK_DECLARE_CIPHER_HANDLES(name, 16)

DNK_BEGIN_DECLARATIONS

DNK_DECLARE_EXT_AES(aes128_ext_fast, 16, 32)
DNK_DECLARE_EXT_AES(aes128_ext_compact, 16, 32)
DNK_DECLARE_EXT_AES(aes128_ext_expanded, 16, 176)
DNK_DECLARE_EXT_AES(aes192_ext_expanded, 24, 208)
DNK_DECLARE_EXT_AES(aes256_ext_expanded, 32, 240)
DNK_DECLARE_EXT_CIPHER(rijndael256_ext_expanded, 32, 32, 480)

DNK_END_DECLARATIONS

#endif
