/* Messages in flash, for every hash and MAC. */
#include "arch/flash.h"
#include "dunnock/hash.h"

enum { CHUNK_BYTES = 16 };

void dnk_update_from_near_flash(void *ctx, const void *part, size_t length,
                                dnk_update_function *update)
{
    const uint8_t *next = part;
    while (length) {
        uint8_t chunk[CHUNK_BYTES];
        uint8_t count = length < CHUNK_BYTES ? (uint8_t)length : CHUNK_BYTES;
        for (uint8_t i = 0; i < count; i++) {
            chunk[i] = dnk_near_flash_byte(next++);
        }
        update(ctx, chunk, count);
        length -= count;
    }
}

void dnk_update_from_far_flash(void *ctx, dnk_far_address address, uint32_t length,
                               dnk_update_function *update)
{
    while (length) {
        uint8_t chunk[CHUNK_BYTES];
        uint8_t count = length < CHUNK_BYTES ? (uint8_t)length : CHUNK_BYTES;
        for (uint8_t i = 0; i < count; i++) {
            chunk[i] = dnk_far_flash_byte(address++);
        }
        update(ctx, chunk, count);
        length -= count;
    }
}
