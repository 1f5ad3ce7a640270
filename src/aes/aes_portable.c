/* AES in C, for any processor. Byte 4c + r of a block is row r of column c. */
#include "aes_field.h"
#include "common/bytes.h"
#include "dunnock/aes.h"

enum { BLOCK = DNK_AES_BLOCK_BYTES, AES128_ROUNDS = 10, LAST_RCON = 0x36 };

/* Steps of 5 through a block are ShiftRows, and steps of 13 are its inverse. */
enum { SHIFT_ROWS = 5, INVERSE_SHIFT_ROWS = 13 };

static void substitute_and_shift(uint8_t state[BLOCK], const uint8_t *sbox, uint8_t stride)
{
    uint8_t old[BLOCK];
    uint8_t source = 0;
    dnk_copy_bytes(old, state, BLOCK);
    for (uint8_t i = 0; i < BLOCK; i++) {
        state[i] = dnk_table_byte(&sbox[old[source]]);
        source = (source + stride) & (BLOCK - 1);
    }
}

static void mix_columns(uint8_t state[BLOCK])
{
    for (uint8_t *a = state; a != state + BLOCK; a += 4) {
        uint8_t a0 = a[0], a1 = a[1], a2 = a[2], a3 = a[3];
        uint8_t sum = a0 ^ a1 ^ a2 ^ a3;
        a[0] = a0 ^ sum ^ dnk_aes_double(a0 ^ a1);
        a[1] = a1 ^ sum ^ dnk_aes_double(a1 ^ a2);
        a[2] = a2 ^ sum ^ dnk_aes_double(a2 ^ a3);
        a[3] = a3 ^ sum ^ dnk_aes_double(a3 ^ a0);
    }
}

/* InvMixColumns is MixColumns after a product with 4x^2 + 5 (Daemen and Rijmen). */
static void inverse_mix_columns(uint8_t state[BLOCK])
{
    for (uint8_t *a = state; a != state + BLOCK; a += 4) {
        uint8_t even = dnk_aes_double(dnk_aes_double(a[0] ^ a[2]));
        uint8_t odd = dnk_aes_double(dnk_aes_double(a[1] ^ a[3]));
        a[0] ^= even;
        a[1] ^= odd;
        a[2] ^= even;
        a[3] ^= odd;
    }
    mix_columns(state);
}

/* Every round but the last mixes. */
static void encrypt_round(uint8_t state[BLOCK], const uint8_t *round_key, uint8_t mixes)
{
    substitute_and_shift(state, dnk_aes_sbox, SHIFT_ROWS);
    if (mixes) {
        mix_columns(state);
    }
    dnk_xor_bytes(state, round_key, BLOCK);
}

static void decrypt_round(uint8_t state[BLOCK], const uint8_t *round_key, uint8_t mixes)
{
    substitute_and_shift(state, dnk_aes_inverse_sbox, INVERSE_SHIFT_ROWS);
    dnk_xor_bytes(state, round_key, BLOCK);
    if (mixes) {
        inverse_mix_columns(state);
    }
}

static void start_block(uint8_t state[BLOCK], const uint8_t *in, const uint8_t *round_key)
{
    for (uint8_t i = 0; i < BLOCK; i++) {
        state[i] = in[i] ^ round_key[i];
    }
}

/* First column ^= SubWord(RotWord(last column)) ^ Rcon. */
static void add_schedule_core(uint8_t key[BLOCK], uint8_t rcon)
{
    key[0] ^= dnk_aes_substitute(key[13]) ^ rcon;
    key[1] ^= dnk_aes_substitute(key[14]);
    key[2] ^= dnk_aes_substitute(key[15]);
    key[3] ^= dnk_aes_substitute(key[12]);
}

static void next_round_key(uint8_t key[BLOCK], uint8_t rcon)
{
    add_schedule_core(key, rcon);
    dnk_xor_bytes(key + 4, key, BLOCK - 4);
}

static void previous_round_key(uint8_t key[BLOCK], uint8_t rcon)
{
    for (uint8_t i = BLOCK - 1; i >= 4; i--) {
        key[i] ^= key[i - 4];
    }
    add_schedule_core(key, rcon);
}

void dnk_aes128_portable_init(dnk_aes128_portable_key *key, const uint8_t raw[16])
{
    uint8_t *round_key = key->bytes;
    uint8_t rcon = 1;
    dnk_copy_bytes(round_key, raw, BLOCK);
    for (uint8_t round = 0; round < AES128_ROUNDS; round++) {
        dnk_copy_bytes(round_key + BLOCK, round_key, BLOCK);
        round_key += BLOCK;
        next_round_key(round_key, rcon);
        rcon = dnk_aes_double(rcon);
    }
}

void dnk_aes128_portable_encrypt(const dnk_aes128_portable_key *key, uint8_t out[16],
                                 const uint8_t in[16])
{
    uint8_t state[BLOCK];
    start_block(state, in, key->bytes);
    for (uint8_t round = 1; round <= AES128_ROUNDS; round++) {
        encrypt_round(state, &key->bytes[BLOCK * round], round != AES128_ROUNDS);
    }
    dnk_copy_bytes(out, state, BLOCK);
}

void dnk_aes128_portable_decrypt(const dnk_aes128_portable_key *key, uint8_t out[16],
                                 const uint8_t in[16])
{
    uint8_t state[BLOCK];
    start_block(state, in, &key->bytes[BLOCK * AES128_ROUNDS]);
    for (uint8_t round = AES128_ROUNDS; round--;) {
        decrypt_round(state, &key->bytes[BLOCK * round], round != 0);
    }
    dnk_copy_bytes(out, state, BLOCK);
}

void dnk_aes128_portable_lowram_init(dnk_aes128_portable_lowram_key *key, const uint8_t raw[16])
{
    dnk_copy_bytes(key->bytes, raw, BLOCK);
}

void dnk_aes128_portable_lowram_encrypt(const dnk_aes128_portable_lowram_key *key, uint8_t out[16],
                                        const uint8_t in[16])
{
    uint8_t state[BLOCK], round_key[BLOCK];
    uint8_t rcon = 1;
    dnk_copy_bytes(round_key, key->bytes, BLOCK);
    start_block(state, in, round_key);
    for (uint8_t round = 1; round <= AES128_ROUNDS; round++) {
        next_round_key(round_key, rcon);
        encrypt_round(state, round_key, round != AES128_ROUNDS);
        rcon = dnk_aes_double(rcon);
    }
    dnk_copy_bytes(out, state, BLOCK);
}

void dnk_aes128_portable_lowram_decrypt(const dnk_aes128_portable_lowram_key *key, uint8_t out[16],
                                        const uint8_t in[16])
{
    uint8_t state[BLOCK], round_key[BLOCK];
    uint8_t rcon = 1;
    dnk_copy_bytes(round_key, key->bytes, BLOCK);
    for (uint8_t round = 0; round < AES128_ROUNDS; round++) {
        next_round_key(round_key, rcon);
        rcon = dnk_aes_double(rcon);
    }
    start_block(state, in, round_key);
    for (rcon = LAST_RCON; rcon; rcon = rcon == 0x1b ? 0x80 : rcon >> 1) {
        previous_round_key(round_key, rcon);
        decrypt_round(state, round_key, rcon != 1);
    }
    dnk_copy_bytes(out, state, BLOCK);
}
