/* The one function that streaming needs from each variant of Grøstl. */
#ifndef DNK_GROESTL_STEP_H
#define DNK_GROESTL_STEP_H

#include "dunnock/groestl.h"

/* Compresses a block into the chaining value h, or, if `block` is null, sets h = P(h) ^ h. */
typedef void dnk_groestl_step(uint8_t *hash, const uint8_t *block);

dnk_groestl_step dnk_groestl256_portable_step, dnk_groestl0_256_portable_step;
dnk_groestl_step dnk_groestl512_portable_step;

#endif
