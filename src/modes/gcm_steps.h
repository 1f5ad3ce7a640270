/* What the one-shot and the streaming calls of GCM share. */
#ifndef DNK_GCM_STEPS_H
#define DNK_GCM_STEPS_H

#include "mode_steps.h"

DNK_INLINE int dnk_gcm_is_tag_length(size_t length)
{
    return length == 4 || length == 8 || (length >= 12 && length <= DNK_BLOCK);
}

/* Lengths are counted in 32 bits, which also keeps the counter from coming round. */
DNK_INLINE int dnk_gcm_is_too_long(size_t length)
{
    return (uint32_t)length != length;
}

DNK_INLINE int dnk_gcm_is_nonce_length(size_t length)
{
    return length && !dnk_gcm_is_too_long(length);
}

/* Leaves an empty hash, the mask of the tag, and the counter at the first block of the message. */
void dnk_gcm_start(dnk_gcm_state *gcm, dnk_cipher cipher, const uint8_t *nonce,
                   size_t nonce_length);

/* Ends a flushed hash with the two lengths and the mask, which leaves the tag in its block. */
void dnk_gcm_finish(dnk_gcm_state *gcm, uint32_t aad_length, uint32_t length);

#endif
