/* An image as it arrives. docs/reference/update-formats.md describes it, and the dialogue. */

enum { FORMAT = 1, SIGNED = 1, SHARED_KEY = 2 };
enum { PAGE_BYTES = 256, NONCE_BYTES = 11, TAG_BYTES = 16 };

/* The bytes of the dialogue. */
enum { HELLO = 0xd0, MORE, ACCEPTED };
enum { WRONG_FORMAT = 0xe1, WRONG_PRODUCT, TOO_LARGE, NOT_NEW, FORGED, DAMAGED };

#define PATIENCE ROUNDS(2000)

typedef struct {
    char magic[7];
    uint8_t format, scheme;
    uint32_t product;
} image_kind;

typedef struct {
    image_kind kind;
    uint32_t version;
    uint8_t part_page; /* this and the next two are the length, which is of whole pages */
    uint16_t pages;
    uint8_t beyond;
    uint8_t nonce[NONCE_BYTES];
} image_header;

static struct {
    image_header header;
    uint8_t after_header[32]; /* the signed hash, or the end of a nonce */
} image UNSET;

static union {
    uint8_t bytes[PAGE_BYTES + TAG_BYTES];
    uint16_t words[PAGE_BYTES / 2]; /* as write_page reads them */
} page UNSET;

static const uint8_t cipher_key[16] = CIPHER_KEY;

/* The host sends only what is asked for, so no byte arrives while the chip is busy. A count of 0
 * stands for 256. Hellos that were already on their way come before the header. */
APART void fetch(uint8_t *bytes, uint8_t count)
{
    send(MORE);
    send(count);
    do {
        do {
            *bytes = receive(PATIENCE);
        } while (*bytes == HELLO && bytes == (uint8_t *)&image);
        bytes++;
    } while (--count);
}
