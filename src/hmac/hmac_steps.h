/* The steps of HMAC, for what is built on it. A dnk_hmac_N_ctx is three things with no gap
 * between them: the key, padded to a block; room for a MAC; and the context of the hash. */
#ifndef DNK_HMAC_STEPS_H
#define DNK_HMAC_STEPS_H

#include "dunnock/hash.h"

static inline uint8_t *dnk_hmac_mac_in(void *ctx, dnk_hash hash)
{
    return (uint8_t *)ctx + hash.block_size;
}

/* Does a DNK_HASH_ action on the context of the hash. */
void dnk_hmac_any_act(void *ctx, dnk_hash hash, const void *bytes, size_t length, uint8_t action);

/* Begins another message under the same key. */
void dnk_hmac_any_restart(void *ctx, dnk_hash hash);

/* Ends a message, and leaves its MAC and the key in the context. */
void dnk_hmac_any_finish(void *ctx, dnk_hash hash);

/* Wipes the key and the MAC. The hash has wiped its own part. */
static inline void dnk_hmac_wipe(void *ctx, dnk_hash hash)
{
    dnk_wipe(ctx, (size_t)hash.block_size + hash.digest_size);
}

#endif
