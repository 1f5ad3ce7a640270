/* Grøstl-256 and Grøstl-0-256 in C, for any processor. */
#include "common/one_shot.h"
#include "groestl_step.h"

enum { COLUMNS = 8, ROUNDS = 10 };
#include "groestl_rounds.h"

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
