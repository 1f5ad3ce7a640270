/* The step of Grøstl in C. Byte 8c + r of a state is row r of column c.
 *
 * The including file first defines COLUMNS and ROUNDS, so that neither size of the hash pays
 * for the other. */
#ifndef DNK_GROESTL_ROUNDS_H
#define DNK_GROESTL_ROUNDS_H

#include "aes/aes_field.h"
#include "common/bytes.h"

enum { ROWS = 8, BLOCK = ROWS * COLUMNS };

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
        /* The tweaked Q shifts by 1 3 5 7 0 2 4 6; the others by 0 to 7. With 16 columns,
         * 11 takes the place of 7. */
        uint8_t shift = which == (TWEAKED | Q) ? 2 * row + (row < 4) : row;
        if (COLUMNS == 16) {
            shift = shift == 7 ? 11 : shift & 7;
        }
        uint8_t old[COLUMNS];
        for (uint8_t column = 0; column < COLUMNS; column++) {
            old[column] = state[ROWS * column + row];
        }
        for (uint8_t column = 0; column < COLUMNS; column++) {
            state[ROWS * column + row] = dnk_aes_substitute(old[(column + shift) & (COLUMNS - 1)]);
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

#endif
