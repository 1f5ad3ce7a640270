/* Buffering and padding for the SHA family, written once over a compression function. The file
 * that includes this has that function, and first defines the type `sha_state` and its sizes,
 * BLOCK and DIGEST. */
#include "common/bytes.h"
#include "common/one_shot.h"
#include "sha_constants.h"

enum { LENGTH_BYTES = BLOCK / 8 };

/* Compresses the block of a state into its hash, and may overwrite the block. */
static void compress(sha_state *state);

static void stream_init(sha_state *state, const uint8_t *initial)
{
    for (uint8_t i = 0; i < DIGEST; i++) {
        state->area.hash[i] = dnk_table_byte(initial + i);
    }
    state->blocks = 0;
    state->buffered = 0;
}

static void stream_update(sha_state *state, const uint8_t *part, size_t length)
{
    while (length) {
        uint8_t room = BLOCK - state->buffered;
        uint8_t count = length < room ? (uint8_t)length : room;
        dnk_copy_bytes(state->area.block + state->buffered, part, count);
        state->buffered += count;
        part += count;
        length -= count;
        if (count == room) {
            compress(state);
            state->buffered = 0;
            state->blocks++;
        }
    }
}

static void stream_final(sha_state *state, uint8_t *digest, uint8_t last, uint8_t bits)
{
    uint8_t *next = state->area.block + state->buffered, *end = state->area.block + BLOCK;
    uint8_t padding_bit = 0x80 >> bits;
    uint16_t length = 8u * state->buffered + bits;
    *next++ = (last | padding_bit) & (uint8_t)-padding_bit;
    dnk_wipe(next, (size_t)(end - next));
    if (end - next < LENGTH_BYTES) {
        compress(state);
        dnk_wipe(state->area.block, BLOCK);
    }
    *--end = (uint8_t)length;
    for (uint32_t blocks = state->blocks; (length >>= 8) || blocks; blocks >>= 8) {
        length += (uint8_t)blocks * (8 * BLOCK / 256);
        *--end = (uint8_t)length;
    }
    compress(state);
    dnk_copy_bytes(digest, state->area.hash, DIGEST);
    dnk_wipe(state, sizeof *state);
}

#define DEFINE_SHA(name, initial)                                                                  \
    void dnk_##name##_init(dnk_##name##_ctx *ctx)                                                  \
    {                                                                                              \
        stream_init(&ctx->state, initial);                                                         \
    }                                                                                              \
    void dnk_##name##_update(dnk_##name##_ctx *ctx, const void *part, size_t length)               \
    {                                                                                              \
        stream_update(&ctx->state, part, length);                                                  \
    }                                                                                              \
    void dnk_##name##_final(dnk_##name##_ctx *ctx, uint8_t digest[DIGEST])                         \
    {                                                                                              \
        stream_final(&ctx->state, digest, 0, 0);                                                   \
    }                                                                                              \
    void dnk_##name##_final_bits(dnk_##name##_ctx *ctx, uint8_t digest[DIGEST], uint8_t last,      \
                                 uint8_t bits)                                                     \
    {                                                                                              \
        stream_final(&ctx->state, digest, last, bits & 7);                                         \
    }                                                                                              \
    DNK_DEFINE_ONE_SHOT(name, DIGEST)
