/* One-time passwords: HOTP (RFC 4226) and TOTP (RFC 6238). For N = sha1, sha256 or sha512, or
 * the _fast, _small or _portable variant of one:
 *
 *   dnk_hotp_N(code, digits, key, key_length, counter)
 *   dnk_totp_N(code, digits, key, key_length, unix_time, step)
 *
 * `code` receives `digits` decimal digits, leading zeros included, and a NUL. Compare codes with
 * dnk_equal. `digits` is from 6 to 10, or else the result is DNK_BAD_LENGTH. `unix_time` is in
 * seconds since 1970, in UTC and not local time. `step` is in seconds; 0 is DNK_BAD_ARGUMENT.
 * A call that fails writes nothing.
 *
 * Authenticator apps use sha1, 6 digits and a step of 30. The key is raw bytes, not the base32
 * text that those apps show. */
#ifndef DNK_OTP_H
#define DNK_OTP_H

#include "sha.h"

#define DNK_OTP_MIN_DIGITS 6
#define DNK_OTP_MAX_DIGITS 10

DNK_BEGIN_DECLARATIONS

/* Private to the library. The counter is `count` divided by `step`. */
dnk_status dnk_otp_any(void *ctx, dnk_hash hash, char *code, uint8_t digits, const void *key,
                       size_t key_length, uint16_t step, uint64_t count);

#define DNK_DECLARE_OTP(name)                                                                      \
    DNK_CALLBACK DNK_MUST_CHECK dnk_status dnk_totp_##name(                                        \
        char *code, uint8_t digits, const void *key, size_t key_length, uint64_t unix_time,        \
        uint16_t step)                                                                             \
    {                                                                                              \
        dnk_hmac_##name##_ctx ctx;                                                                 \
        return dnk_otp_any(&ctx, dnk_##name##_handle(), code, digits, key, key_length, step,       \
                           unix_time);                                                             \
    }                                                                                              \
    DNK_INLINE DNK_MUST_CHECK dnk_status dnk_hotp_##name(                                          \
        char *code, uint8_t digits, const void *key, size_t key_length, uint64_t counter)          \
    {                                                                                              \
        return dnk_totp_##name(code, digits, key, key_length, counter, 1);                         \
    }

#define DNK_DECLARE_OTP_VARIANTS(name)                                                             \
    DNK_DECLARE_OTP(name)                                                                          \
    DNK_DECLARE_OTP(name##_fast)                                                                   \
    DNK_DECLARE_OTP(name##_small)                                                                  \
    DNK_DECLARE_OTP(name##_portable)

DNK_DECLARE_OTP_VARIANTS(sha1)
DNK_DECLARE_OTP_VARIANTS(sha256)
DNK_DECLARE_OTP_VARIANTS(sha512)

DNK_END_DECLARATIONS

#endif
