/* SHA-1 in C. */
#include "dunnock/sha.h"

typedef uint32_t word;
typedef dnk_sha1_state sha_state;
enum { BLOCK = DNK_SHA1_BLOCK_BYTES, DIGEST = DNK_SHA1_DIGEST_BYTES };

#include "sha_stream.h"
#include "sha_words.h"

enum { A, B, C, D, E, VARIABLES };

/* f(t; x, y, z) + K(t) */
static word stage_function(uint8_t t, word x, word y, word z)
{
    if (t < 20) {
        return choose(x, y, z) + 0x5a827999;
    }
    if (t < 40) {
        return (x ^ y ^ z) + 0x6ed9eba1;
    }
    if (t < 60) {
        return majority(x, y, z) + 0x8f1bbcdc;
    }
    return (x ^ y ^ z) + 0xca62c1d6;
}

static void compress(sha_state *state)
{
    word v[VARIABLES];
    for (uint8_t i = 0; i < VARIABLES; i++) {
        v[i] = get_word(state->area.hash, i);
    }
    for (uint8_t t = 0; t < 80; t++) {
        word sum = scheduled(state->area.block, t);
        if (t >= 16) {
            sum ^= scheduled(state->area.block, t - 14) ^ scheduled(state->area.block, t - 8);
            sum = rotate_right(sum ^ scheduled(state->area.block, t - 3), 32 - 1);
            set_word(state->area.block, t % 16, sum);
        }
        sum += rotate_right(v[A], 32 - 5) + stage_function(t, v[B], v[C], v[D]) + v[E];
        v[E] = v[D];
        v[D] = v[C];
        v[C] = rotate_right(v[B], 32 - 30);
        v[B] = v[A];
        v[A] = sum;
    }
    for (uint8_t i = 0; i < VARIABLES; i++) {
        set_word(state->area.hash, i, get_word(state->area.hash, i) + v[i]);
    }
}

DEFINE_SHA(sha1_portable, dnk_sha1_initial)
