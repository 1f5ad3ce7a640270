/* Keccak-f[1600] in C, for any processor. Lane x + 5y is A[x, y]. */
#include "keccak_permutation.h"

enum { LANES = 25, ROUNDS = 24 };

/* `count` is 1 to 63. */
static uint64_t rotate_left(uint64_t lane, uint8_t count)
{
    return lane << count | lane >> (64 - count);
}

static uint8_t after(uint8_t x)
{
    return x == 4 ? 0 : x + 1;
}

static void theta(uint64_t a[LANES])
{
    uint64_t c[5];
    for (uint8_t x = 0; x < 5; x++) {
        c[x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
    }
    for (uint8_t x = 0, before = 4; x < 5; before = x++) {
        uint64_t d = c[before] ^ rotate_left(c[after(x)], 1);
        for (uint8_t lane = x; lane < LANES; lane += 5) {
            a[lane] ^= d;
        }
    }
}

/* Pi moves every lane but the first round one cycle, along which rho's offsets are the
 * triangular numbers. */
static void rho_and_pi(uint64_t a[LANES])
{
    uint64_t moving = a[1];
    uint8_t x = 1, y = 0, offset = 0;
    for (uint8_t step = 1; step < LANES; step++) {
        uint8_t next_y = 2 * x + 3 * y;
        while (next_y >= 5) {
            next_y -= 5;
        }
        x = y;
        y = next_y;
        offset = (offset + step) & 63;
        uint64_t displaced = a[x + 5 * y];
        a[x + 5 * y] = rotate_left(moving, offset);
        moving = displaced;
    }
}

static void chi(uint64_t a[LANES])
{
    for (uint64_t *row = a; row < a + LANES; row += 5) {
        uint64_t first = row[0], second = row[1];
        row[0] ^= ~second & row[2];
        row[1] ^= ~row[2] & row[3];
        row[2] ^= ~row[3] & row[4];
        row[3] ^= ~row[4] & first;
        row[4] ^= ~first & second;
    }
}

/* Takes and returns the state of the LFSR that gives the round constants. */
static uint8_t iota(uint64_t a[LANES], uint8_t lfsr)
{
    for (uint8_t place = 1; place <= 64; place *= 2) {
        if (lfsr & 1) {
            a[0] ^= (uint64_t)1 << (place - 1);
        }
        lfsr = (uint8_t)(lfsr << 1) ^ (lfsr & 0x80 ? 0x71 : 0);
    }
    return lfsr;
}

/* Lanes are little-endian, whatever the processor is. */
static void bytes_to_lanes(dnk_keccak_lanes *a)
{
    for (uint8_t i = 0; i < LANES; i++) {
        uint64_t lane = 0;
        for (uint8_t byte = 8; byte--;) {
            lane = lane << 8 | a->bytes[8 * i + byte];
        }
        a->lanes[i] = lane;
    }
}

static void lanes_to_bytes(dnk_keccak_lanes *a)
{
    for (uint8_t i = 0; i < LANES; i++) {
        uint64_t lane = a->lanes[i];
        for (uint8_t byte = 0; byte < 8; byte++, lane >>= 8) {
            a->bytes[8 * i + byte] = (uint8_t)lane;
        }
    }
}

void dnk_keccak_f1600_portable(dnk_keccak_lanes *a)
{
    uint8_t lfsr = 1;
    bytes_to_lanes(a);
    for (uint8_t round = 0; round < ROUNDS; round++) {
        theta(a->lanes);
        rho_and_pi(a->lanes);
        chi(a->lanes);
        lfsr = iota(a->lanes, lfsr);
    }
    lanes_to_bytes(a);
}
