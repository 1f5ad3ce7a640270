/* Buffering and padding for Grøstl, written once over the step function of each variant.
 *
 * The including file first defines BLOCK and the type stream_state, so that neither size of
 * the hash pays for the other. */
#ifndef DNK_GROESTL_STREAM_H
#define DNK_GROESTL_STREAM_H

#include "common/bytes.h"
#include "groestl_step.h"

enum { DIGEST = BLOCK / 2, COUNT_BYTES = 8 };

static void stream_init(stream_state *state)
{
    dnk_wipe(state->hash, BLOCK);
    state->hash[BLOCK - 2] = 8 * DIGEST >> 8;
    state->blocks = 0;
    state->buffered = 0;
}

static void stream_update(stream_state *state, const uint8_t *part, size_t length,
                          dnk_groestl_step *step)
{
    while (length) {
        const uint8_t *block = part;
        uint8_t count = BLOCK - state->buffered;
        if (length < count) {
            count = (uint8_t)length;
        }
        if (count != BLOCK) {
            block = state->block;
            dnk_copy_bytes(state->block + state->buffered, part, count);
        }
        part += count;
        length -= count;
        state->buffered = (state->buffered + count) & (BLOCK - 1);
        if (!state->buffered) {
            state->blocks++;
            step(state->hash, block);
        }
    }
}

/* `pad` is the byte that holds the padding bit. */
static void stream_final(stream_state *state, uint8_t *digest, uint8_t pad,
                         dnk_groestl_step *step)
{
    uint8_t used = state->buffered;
    uint32_t blocks = state->blocks + 1;
    state->block[used++] = pad;
    dnk_wipe(state->block + used, BLOCK - used);
    if (used > BLOCK - COUNT_BYTES) {
        step(state->hash, state->block);
        dnk_wipe(state->block, used);
        blocks++;
    }
    for (uint8_t *count = state->block + BLOCK; blocks; blocks >>= 8) {
        *--count = (uint8_t)blocks;
    }
    step(state->hash, state->block);
    step(state->hash, NULL);
    dnk_copy_bytes(digest, state->hash + BLOCK - DIGEST, DIGEST);
    dnk_wipe(state, sizeof *state);
}

static uint8_t pad_after(uint8_t last, uint8_t bits)
{
    uint8_t padding_bit = 0x80 >> (bits & 7);
    return (last | padding_bit) & (uint8_t)-padding_bit;
}

#define DEFINE_STREAM(name)                                                                        \
    dnk_groestl_step dnk_##name##_step;                                                            \
    void dnk_##name##_init(dnk_##name##_ctx *ctx)                                                  \
    {                                                                                              \
        stream_init(&ctx->state);                                                                  \
    }                                                                                              \
    void dnk_##name##_update(dnk_##name##_ctx *ctx, const void *part, size_t length)               \
    {                                                                                              \
        stream_update(&ctx->state, part, length, dnk_##name##_step);                               \
    }                                                                                              \
    void dnk_##name##_final(dnk_##name##_ctx *ctx, uint8_t digest[DIGEST])                         \
    {                                                                                              \
        stream_final(&ctx->state, digest, 0x80, dnk_##name##_step);                                \
    }                                                                                              \
    void dnk_##name##_final_bits(dnk_##name##_ctx *ctx, uint8_t digest[DIGEST], uint8_t last,      \
                                 uint8_t bits)                                                     \
    {                                                                                              \
        stream_final(&ctx->state, digest, pad_after(last, bits), dnk_##name##_step);               \
    }

#endif
