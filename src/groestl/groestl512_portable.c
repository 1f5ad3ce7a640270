/* Grøstl-512 in C, for any processor. */
#include "common/one_shot.h"
#include "groestl_step.h"

enum { COLUMNS = 16, ROUNDS = 14 };
#include "groestl_rounds.h"

void dnk_groestl512_portable_step(uint8_t *hash, const uint8_t *block)
{
    step(hash, block, TWEAKED);
}

DNK_DEFINE_ONE_SHOT(groestl512_portable, 64)
