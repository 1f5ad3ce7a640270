/* HKDF-Expand: the output is T(1) || T(2) || ..., where T(n) = HMAC(key, T(n - 1) || info || n). */
#include "common/bytes.h"
#include "hmac_steps.h"

enum { MAX_DIGESTS = 255 };

dnk_status dnk_hkdf_any_expand(void *ctx, dnk_hash hash, uint8_t *out, size_t out_length,
                               const void *key, size_t key_length, const void *info,
                               size_t info_length)
{
    const uint8_t *mac = dnk_hmac_mac_in(ctx, hash);
    if (out_length > (size_t)MAX_DIGESTS * hash.digest_size) {
        dnk_hmac_wipe(ctx, hash);
        return DNK_BAD_LENGTH;
    }
    dnk_hmac_any_init(ctx, hash, key, key_length);
    for (uint8_t number = 1;; number++) {
        dnk_hmac_any_act(ctx, hash, info, info_length, DNK_HASH_UPDATE);
        dnk_hmac_any_act(ctx, hash, &number, 1, DNK_HASH_UPDATE);
        dnk_hmac_any_finish(ctx, hash);
        if (out_length <= hash.digest_size) {
            break;
        }
        dnk_copy_bytes(out, mac, hash.digest_size);
        out += hash.digest_size;
        out_length -= hash.digest_size;
        dnk_hmac_any_restart(ctx, hash);
        dnk_hmac_any_act(ctx, hash, mac, hash.digest_size, DNK_HASH_UPDATE);
    }
    dnk_copy_bytes(out, mac, (uint8_t)out_length);
    dnk_hmac_wipe(ctx, hash);
    return DNK_OK;
}
