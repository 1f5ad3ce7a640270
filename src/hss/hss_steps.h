/* The steps of verifying one LMS signature (RFC 8554, algorithms 4b and 6a), written once over a
 * variant of SHA-256. The file that includes this first defines HSS(step) and SHA(step), which
 * make the names. The context holds:
 *
 *   tree                the types of the level's key, and I
 *   node, tweak, digits at first the head of the signature: q, a type and C. Then every hash
 *                       begins with I, the node and two or three bytes of the tweak, and the
 *                       digits are the digest of the message, and later the checksum
 *   count               the bits of `digits` that are used, and later the height left to climb
 *   outer               hashes the message, then the ends of the chains, then each node
 *   chain               on AVR, takes the steps of a chain. Its hash is the latest value, and
 *                       between chains its block is spare
 *   spare               elsewhere, is that value and that block. It changes places with what
 *                       `outer` holds, while `outer` takes the steps of a chain
 *
 * Some helpers are kept apart, and take offsets, since that makes far less code on AVR. On RL78
 * their frames would cost stack. */
#if defined(__AVR__) && defined(__GNUC__)
#define APART static __attribute__((noinline))
#else
#define APART static
#endif

typedef HSS(ctx) verifier;

enum { N = 32, NUMBER = 4, TREE = 24, HEAD = 2 * NUMBER + N, PREFIX = 22, BLOCK = 64 };
enum { KEY_TREE = NUMBER, KEY_ROOT = KEY_TREE + TREE };              /* offsets in a public key */
enum { OTS_W1 = 1, OTS_W8 = 4, LMS_H5 = 5, LMS_H25 = 9 };            /* the types */
enum { D_PBLC = 0x80, D_MESG = 0x81, D_LEAF = 0x82, D_INTR = 0x83 }; /* each byte of a tweak */

#if DNK_AVR_KERNELS
#define STEPPER chain
#define VALUE chain.state.area.hash
#else
#define STEPPER outer
#define VALUE spare
#endif

enum {
    AT_TREE = offsetof(verifier, state.tree),
    AT_OTS_TYPE = AT_TREE + NUMBER,
    AT_PREFIX = AT_OTS_TYPE + NUMBER,
    AT_NODE = offsetof(verifier, state.node),
    AT_DIGITS = offsetof(verifier, state.digits),
    AT_VALUE = offsetof(verifier, VALUE),
    AT_BLOCK = AT_VALUE + N,
    AT_STEP_VALUE = offsetof(verifier, STEPPER.state.area.hash),
    AT_STEP_BLOCK = AT_STEP_VALUE + N
};
#define AT(offset) ((uint8_t *)ctx + (offset))

/* `length` is not 0. */
APART void copy_in(verifier *ctx, const uint8_t *in, uint8_t offset, uint8_t length)
{
    uint8_t *out = AT(offset);
    do {
        *out++ = *in++;
    } while (--length);
}

/* A big-endian word, or 255 for any that is larger. */
APART uint8_t small_number(const uint8_t word[NUMBER])
{
    return (word[0] | word[1] | word[2]) ? 255 : word[3];
}

/* 0 only if the climb has reached node 1, and its value is `root`. */
APART uint8_t misses_root(const verifier *ctx, const uint8_t root[N])
{
    const uint8_t *node = ctx->state.node, *value = ctx->VALUE;
    uint8_t left = node[0] | node[1] | node[2] | (uint8_t)(node[3] - 1);
    if (left) {
        return left;
    }
    left = N;
    while (*value++ == *root++ && --left) {
    }
    return left;
}

APART void absorb(verifier *ctx, uint8_t offset, uint8_t length)
{
    SHA(update)(&ctx->outer, AT(offset), length);
}

/* outer = I | node | domain */
APART void begin_hash(verifier *ctx, uint8_t domain)
{
    ctx->state.tweak[0] = ctx->state.tweak[1] = domain;
    SHA(init)(&ctx->outer);
    absorb(ctx, AT_PREFIX, PREFIX);
}

APART void end_hash(verifier *ctx, uint8_t offset)
{
    SHA(final)(&ctx->outer, AT(offset));
}

/* Takes the types and I of a level's key. Gives 0 if a type is not supported. */
APART uint8_t begin_level(verifier *ctx, const uint8_t tree[TREE])
{
    dnk_hss_state *state = &ctx->state;
    copy_in(ctx, tree, AT_TREE, TREE);
    if ((uint8_t)(small_number(AT(AT_TREE)) - LMS_H5) > LMS_H25 - LMS_H5) {
        return 0;
    }
    uint8_t ots = small_number(AT(AT_OTS_TYPE));
    if (ots > OTS_W8) {
        return 0;
    }
    return state->w = (uint8_t)(ots < 3 ? ots : 4 * ots - 8);
}

DNK_INLINE uint8_t height_of(const verifier *ctx)
{
    return (uint8_t)(5 * (ctx->state.tree[NUMBER - 1] - LMS_H5 + 1));
}

/* The head has arrived. Gives 0 if its type is not the key's. */
DNK_INLINE uint8_t begin_message(verifier *ctx)
{
    if (small_number(ctx->state.tweak) != *AT(AT_OTS_TYPE + NUMBER - 1)) {
        return 0;
    }
    begin_hash(ctx, D_MESG);
    absorb(ctx, AT_DIGITS, N);
    return 1;
}

/* The message is all in `outer`. */
DNK_INLINE void begin_chains(verifier *ctx)
{
    dnk_hss_state *state = &ctx->state;
    end_hash(ctx, AT_DIGITS);
    begin_hash(ctx, D_PBLC);
    state->tweak[0] = state->tweak[1] = state->count = 0;
    state->checksum = 0;
}

/* What follows a message of 55 bytes in its block. */
APART void pad(uint8_t padding[9])
{
    enum { BITS = 8 * (PREFIX + 1 + N) };
    padding[0] = 0x80;
    padding[1] = padding[2] = padding[3] = padding[4] = padding[5] = padding[6] = 0;
    padding[7] = BITS >> 8;
    padding[8] = (uint8_t)BITS;
}

#ifndef COMPRESS
/* The last byte of a full block goes through _update, which then compresses it. */
#define COMPRESS(sha)                                                                              \
    ((sha)->state.buffered = BLOCK - 1, SHA(update)(sha, (sha)->state.area.block + BLOCK - 1, 1))
#endif

/* value = H(I | q | i | j | value), and j + 1. That is one block, which is written in place. */
APART void step_chain(verifier *ctx)
{
    copy_in(ctx, AT(AT_PREFIX), AT_STEP_BLOCK, PREFIX + 1);
    copy_in(ctx, AT(AT_STEP_VALUE), AT_STEP_BLOCK + PREFIX + 1, N);
    pad(AT(AT_STEP_BLOCK + PREFIX + 1 + N));
    ctx->state.tweak[2]++;
    SHA(init)(&ctx->STEPPER);
    COMPRESS(&ctx->STEPPER);
}

#if DNK_AVR_KERNELS
#define exchange_hashes(ctx) (void)0
#else
/* Between chains `outer` has at most 54 bytes in its block, and has counted under 256 blocks. */
APART void exchange_hashes(verifier *ctx)
{
    enum { HELD = N + PREFIX + N };
    uint8_t *spare = ctx->spare, *held = AT(AT_STEP_VALUE);
    for (uint8_t left = HELD; left; left--) {
        uint8_t byte = *spare;
        *spare++ = *held;
        *held++ = byte;
    }
    uint8_t buffered = spare[0], blocks = spare[1];
    spare[0] = ctx->outer.state.buffered;
    spare[1] = (uint8_t)ctx->outer.state.blocks;
    ctx->outer.state.buffered = buffered;
    ctx->outer.state.blocks = blocks;
}
#endif

/* Follows the next chain from the value to its end. Gives the bits of the checksum that are used:
 * over 8 after the last chain. Its top bit marks that it has moved to `digits`. */
DNK_INLINE uint8_t follow_chain(verifier *ctx)
{
    dnk_hss_state *state = &ctx->state;
    uint8_t *digits = state->digits + state->count / 8;
    uint8_t bits = *digits, digit = 0, end = 0, left = state->w;
    state->count += left;
    do {
        digit += digit;
        if (bits & 0x80) {
            digit++;
        }
        bits += bits;
        end += end + 1;
    } while (--left);
    *digits = bits;
    state->tweak[2] = digit;
    state->checksum += (uint8_t)(end - digit);
    exchange_hashes(ctx);
    while (state->tweak[2] != end) {
        step_chain(ctx);
    }
    exchange_hashes(ctx);
    absorb(ctx, AT_VALUE, N);
    if (!++state->tweak[1]) {
        state->tweak[0]++;
    }
    if (!state->count) {
        uint16_t checksum = (uint16_t)(state->checksum << (uint8_t)(8 - state->w));
        state->digits[0] = (uint8_t)(checksum >> 8);
        state->digits[1] = (uint8_t)checksum;
        state->checksum = 0x8000;
    }
    return state->checksum & 0x8000 ? state->count : 0;
}

/* value = the leaf. Its number is q + 2^height: by XOR, a q that is too large never climbs to 1.
 * Gives 0 if the type in the block is not the key's. */
DNK_INLINE uint8_t find_leaf(verifier *ctx)
{
    if (small_number(AT(AT_BLOCK)) != *AT(AT_TREE + NUMBER - 1)) {
        return 0;
    }
    uint8_t *byte = ctx->state.node + NUMBER - 1;
    uint8_t bit = 1, height = ctx->state.count = height_of(ctx);
    do {
        bit += bit;
        if (!bit) {
            bit++;
            byte--;
        }
    } while (--height);
    *byte ^= bit;
    end_hash(ctx, AT_VALUE);
    begin_hash(ctx, D_LEAF);
    absorb(ctx, AT_VALUE, N);
    end_hash(ctx, AT_VALUE);
    return 1;
}

/* value = its parent, given its sibling in the block. Gives the height that is left to climb. */
DNK_INLINE uint8_t climb(verifier *ctx)
{
    uint8_t *byte = ctx->state.node;
    uint8_t before = 0, left = NUMBER, length = 2 * N;
    do {
        uint8_t old = *byte, half = old >> 1;
        if (before & 1) {
            half |= 0x80;
        }
        *byte++ = half;
        before = old;
    } while (--left);
    begin_hash(ctx, D_INTR);
    if (before & 1) {
        absorb(ctx, AT_BLOCK, N);
        length = N;
    }
    absorb(ctx, AT_VALUE, length);
    end_hash(ctx, AT_VALUE);
    return --ctx->state.count;
}
