/* The compression of Skein-256 and Skein-512 in C, for any processor. It works on bytes, as
 * the 64-bit shifts of a small processor's library are slow, and not all take a fixed time. */
#include "arch/flash.h"
#include "common/bytes.h"
#include "skein_constants.h"
#include "skein_step.h"

enum { WORD = 8, ROUNDS = 72 };

/* The assembly uses these too. */
const uint8_t dnk_skein_c240[WORD] DNK_IN_FLASH(dnk_skein_c240) = {DNK_SKEIN_C240};
const uint8_t dnk_skein256_rotations[16] DNK_IN_FLASH(dnk_skein256_rotations) = {
    DNK_SKEIN256_ROTATIONS};
const uint8_t dnk_skein512_rotations[32] DNK_IN_FLASH(dnk_skein512_rotations) = {
    DNK_SKEIN512_ROTATIONS};

typedef uint8_t word[WORD];

static void add_word(uint8_t *sum, const uint8_t *addend)
{
    uint8_t left = WORD;
    unsigned carry = 0;
    do {
        carry += *sum + *addend++;
        *sum++ = (uint8_t)carry;
        carry >>= 8;
    } while (--left);
}

static void mix(uint8_t *a, uint8_t *b, uint8_t rotation)
{
    uint8_t twice[2 * WORD];
    const uint8_t *next = twice + WORD - rotation / 8, *end = next + WORD;
    uint8_t bits = rotation % 8, carried;
    for (uint8_t *copy = twice; copy != twice + WORD; copy++) {
        copy[0] = copy[WORD] = *b++;
    }
    b -= WORD;
    add_word(a, b);
    carried = (uint8_t)((unsigned)next[-1] << bits >> 8);
    do {
        unsigned shifted = (unsigned)*next++ << bits;
        *b++ = *a++ ^ carried ^ (uint8_t)shifted;
        carried = (uint8_t)(shifted >> 8);
    } while (next != end);
}

static void extend_tweak(word t[3], const dnk_skein_tweak *tweak)
{
    for (uint8_t i = 0; i < WORD; i++) {
        t[0][i] = tweak->position[i];
        t[1][i] = i == 7 ? tweak->type : i == 6 ? tweak->bit_pad : 0;
        t[2][i] = t[0][i] ^ t[1][i];
    }
}

/* `v` is room for the state. */
static void step(uint8_t *chain, const uint8_t *block, const dnk_skein_tweak *tweak, word *v,
                 uint8_t words, const uint8_t *rotations)
{
    word parity, t[3], s;
    uint8_t pairs = words / 2;
    for (uint8_t i = 0; i < WORD; i++) {
        parity[i] = dnk_table_byte(dnk_skein_c240 + i);
        s[i] = 0;
    }
    for (uint8_t i = 0; i < words; i++) {
        dnk_xor_bytes(parity, chain + WORD * i, WORD);
        dnk_copy_bytes(v[i], block + WORD * i, WORD);
    }
    extend_tweak(t, tweak);
    for (uint8_t round = 0;; round++) {
        if (round % 4 == 0) {
            s[0] = round / 4;
            for (uint8_t i = 0, k = s[0] % (words + 1); i < words; i++) {
                add_word(v[i], k == words ? parity : chain + WORD * k);
                k = k == words ? 0 : k + 1;
            }
            add_word(v[words - 3], t[s[0] % 3]);
            add_word(v[words - 2], t[(s[0] + 1) % 3]);
            add_word(v[words - 1], s);
        }
        if (round == ROUNDS) {
            break;
        }
        for (uint8_t i = 0; i < pairs; i++) {
            uint8_t partner = (i ^ round) & (pairs - 1);
            mix(v[2 * i], v[2 * partner + 1], dnk_table_byte(rotations + round % 8 * pairs + i));
        }
    }
    for (uint8_t i = 0; i < words; i++) {
        dnk_xor_bytes(v[i], block + WORD * i, WORD);
        dnk_copy_bytes(chain + WORD * i, v[i], WORD);
    }
}

void dnk_skein256_portable_step(uint8_t *chain, const uint8_t *block, const dnk_skein_tweak *tweak)
{
    word state[4];
    step(chain, block, tweak, state, 4, dnk_skein256_rotations);
}

void dnk_skein512_portable_step(uint8_t *chain, const uint8_t *block, const dnk_skein_tweak *tweak)
{
    word state[8];
    step(chain, block, tweak, state, 8, dnk_skein512_rotations);
}
