/* HMAC(key, message) = H(key ^ opad || H(key ^ ipad || message)), over any hash. */
#include "common/bytes.h"
#include "hmac_steps.h"

enum { INNER_PAD = 0x36, OUTER_PAD = 0x5c };

void dnk_hmac_any_act(void *ctx, dnk_hash hash, const void *bytes, size_t length, uint8_t action)
{
    hash.function(dnk_hmac_mac_in(ctx, hash) + hash.digest_size, (void *)bytes, length, action);
}

/* Begins a hash with the key block, after XORing `change` into each of its bytes. */
static void hash_key(void *ctx, dnk_hash hash, uint8_t change)
{
    uint8_t *key = ctx;
    for (uint8_t left = hash.block_size; left; left--) {
        *key++ ^= change;
    }
    dnk_hmac_any_act(ctx, hash, NULL, 0, DNK_HASH_INIT);
    dnk_hmac_any_act(ctx, hash, ctx, hash.block_size, DNK_HASH_UPDATE);
}

void dnk_hmac_any_init(void *ctx, dnk_hash hash, const void *key, size_t key_length)
{
    dnk_wipe(ctx, hash.block_size);
    if (key_length > hash.block_size) {
        dnk_hmac_any_act(ctx, hash, NULL, 0, DNK_HASH_INIT);
        dnk_hmac_any_act(ctx, hash, key, key_length, DNK_HASH_UPDATE);
        dnk_hmac_any_act(ctx, hash, ctx, 0, DNK_HASH_FINAL);
    } else {
        dnk_copy_bytes(ctx, key, (uint8_t)key_length);
    }
    hash_key(ctx, hash, INNER_PAD);
}

void dnk_hmac_any_restart(void *ctx, dnk_hash hash)
{
    hash_key(ctx, hash, OUTER_PAD ^ INNER_PAD);
}

void dnk_hmac_any_finish(void *ctx, dnk_hash hash)
{
    const uint8_t *mac = dnk_hmac_mac_in(ctx, hash);
    dnk_hmac_any_act(ctx, hash, mac, 0, DNK_HASH_FINAL);
    hash_key(ctx, hash, INNER_PAD ^ OUTER_PAD);
    dnk_hmac_any_act(ctx, hash, mac, hash.digest_size, DNK_HASH_UPDATE);
    dnk_hmac_any_act(ctx, hash, mac, 0, DNK_HASH_FINAL);
}

static uint8_t is_tag_length(dnk_hash hash, size_t length)
{
    return length >= DNK_HMAC_MIN_TAG_BYTES && length <= hash.digest_size;
}

dnk_status dnk_hmac_any_final(void *ctx, dnk_hash hash, uint8_t *tag, size_t tag_length)
{
    dnk_status status = DNK_BAD_TAG_LENGTH;
    dnk_hmac_any_finish(ctx, hash);
    if (is_tag_length(hash, tag_length)) {
        dnk_copy_bytes(tag, dnk_hmac_mac_in(ctx, hash), (uint8_t)tag_length);
        status = DNK_OK;
    }
    dnk_hmac_wipe(ctx, hash);
    return status;
}

dnk_status dnk_hmac_any_verify(void *ctx, dnk_hash hash, const uint8_t *tag, size_t tag_length)
{
    dnk_status status = DNK_BAD_TAG_LENGTH;
    dnk_hmac_any_finish(ctx, hash);
    if (is_tag_length(hash, tag_length)) {
        uint8_t differs = dnk_equal(tag, dnk_hmac_mac_in(ctx, hash), tag_length) ^ 1;
        status = (dnk_status)(differs * DNK_BAD_TAG);
    }
    dnk_hmac_wipe(ctx, hash);
    return status;
}

void dnk_hmac_any(void *ctx, dnk_hash hash, uint8_t *mac, const void *key, size_t key_length,
                  const void *message, size_t length)
{
    dnk_hmac_any_init(ctx, hash, key, key_length);
    dnk_hmac_any_act(ctx, hash, message, length, DNK_HASH_UPDATE);
    dnk_hmac_any_finish(ctx, hash);
    if (mac) {
        dnk_copy_bytes(mac, dnk_hmac_mac_in(ctx, hash), hash.digest_size);
        dnk_hmac_wipe(ctx, hash);
    }
}
