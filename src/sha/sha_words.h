/* Words of the SHA family in C. The file that includes this first defines the type `word`. */

enum { WORD_BYTES = sizeof(word) };

static word rotate_right(word x, uint8_t count)
{
    return x >> count | x << (8 * WORD_BYTES - count);
}

static word choose(word x, word y, word z)
{
    return z ^ (x & (y ^ z));
}

static word majority(word x, word y, word z)
{
    return choose(x ^ z, y, z);
}

/* Word `index` of a string of big-endian words. */
static word get_word(const uint8_t *bytes, uint8_t index)
{
    word x = 0;
    bytes += WORD_BYTES * index;
    for (uint8_t left = WORD_BYTES; left; left--) {
        x = x << 8 | *bytes++;
    }
    return x;
}

static void set_word(uint8_t *bytes, uint8_t index, word x)
{
    bytes += WORD_BYTES * (index + 1);
    for (uint8_t left = WORD_BYTES; left; left--) {
        *--bytes = (uint8_t)x;
        x >>= 8;
    }
}

/* W(t), from a block that holds the last 16 words of the schedule. */
static word scheduled(const uint8_t *block, uint8_t t)
{
    return get_word(block, t % 16);
}
