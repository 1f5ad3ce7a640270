/* Grøstl-256 and Grøstl-0-256 in C, for any processor. Byte 8c + r is row r of column c. */
#include "aes/aes_field.h"
#include "common/bytes.h"
#include "common/one_shot.h"
#include "groestl_step.h"

enum { BLOCK = DNK_GROESTL256_BLOCK_BYTES, ROWS = 8, ROUNDS = 10 };

/* Which permutation: a set of these. The empty set is the P of Grøstl-0. */
enum { Q = 1, TWEAKED = 2 };

static void add_round_constant(uint8_t state[BLOCK], uint8_t round, uint8_t which)
{
    uint8_t end = which & TWEAKED ? BLOCK : ROWS;
    for (uint8_t column = 0; column < end; column += ROWS) {
        uint8_t constant = (uint8_t)(2 * column) ^ round;
        if (which & Q) {
            state[column + ROWS - 1] ^= (uint8_t)~constant;
        } else {
            state[column] ^= constant;
        }
        if (which == (TWEAKED | Q)) {
            for (uint8_t row = 0; row < ROWS - 1; row++) {
                state[column + row] ^= 0xff;
            }
        }
    }
}

static void substitute_and_shift(uint8_t state[BLOCK], uint8_t which)
{
    for (uint8_t row = 0; row < ROWS; row++) {
        /* The tweaked Q shifts by 1 3 5 7 0 2 4 6; the others by 0 to 7. */
        uint8_t shift = which == (TWEAKED | Q) ? 2 * row + (row < 4) : row;
        uint8_t old[8];
        for (uint8_t column = 0; column < 8; column++) {
            old[column] = state[ROWS * column + row];
        }
        for (uint8_t column = 0; column < 8; column++) {
            state[ROWS * column + row] = dnk_aes_substitute(old[(column + shift) & 7]);
        }
    }
}

/* The formula of Aoki, Roland, Sasaki and Schläffer, with indices modulo 8. */
static void mix_bytes(uint8_t a[ROWS])
{
    uint8_t t[ROWS], y[ROWS];
    for (uint8_t i = 0; i < ROWS; i++) {
        t[i] = a[i] ^ a[(i + 1) & 7];
    }
    for (uint8_t i = 0; i < ROWS; i++) {
        y[i] = t[i] ^ t[(i + 2) & 7] ^ a[(i + 6) & 7];
    }
    for (uint8_t i = 0; i < ROWS; i++) {
        uint8_t x = t[(i + 3) & 7] ^ t[(i + 6) & 7];
        a[i] = dnk_aes_double(dnk_aes_double(x) ^ y[(i + 7) & 7]) ^ y[(i + 4) & 7];
    }
}

/* hash ^= the permutation of `state`, which is left in `state`. */
static void add_permutation(uint8_t hash[BLOCK], uint8_t state[BLOCK], uint8_t which)
{
    for (uint8_t round = 0; round < ROUNDS; round++) {
        add_round_constant(state, round, which);
        substitute_and_shift(state, which);
        for (uint8_t column = 0; column < BLOCK; column += ROWS) {
            mix_bytes(state + column);
        }
    }
    dnk_xor_bytes(hash, state, BLOCK);
}

static void step(uint8_t hash[BLOCK], const uint8_t *block, uint8_t version)
{
    uint8_t state[BLOCK];
    dnk_copy_bytes(state, hash, BLOCK);
    if (block) {
        dnk_xor_bytes(state, block, BLOCK);
    }
    add_permutation(hash, state, version);
    if (block) {
        dnk_copy_bytes(state, block, BLOCK);
        add_permutation(hash, state, version | Q);
    }
}

void dnk_groestl256_portable_step(uint8_t *hash, const uint8_t *block)
{
    step(hash, block, TWEAKED);
}

void dnk_groestl0_256_portable_step(uint8_t *hash, const uint8_t *block)
{
    step(hash, block, 0);
}

DNK_DEFINE_ONE_SHOT(groestl256_portable, 32)
DNK_DEFINE_ONE_SHOT(groestl0_256_portable, 32)

void dnk_groestl0_256_portable_bits_P(uint8_t digest[32], const void *message, uint32_t bits)
{
    dnk_groestl0_256_portable_ctx ctx;
    size_t length = (size_t)(bits >> 3);
    uint8_t extra = bits & 7;
    uint8_t last = extra ? dnk_near_flash_byte((const uint8_t *)message + length) : 0;
    dnk_groestl0_256_portable_init(&ctx);
    dnk_groestl0_256_portable_update_P(&ctx, message, length);
    dnk_groestl0_256_portable_final_bits(&ctx, digest, last, extra);
}
