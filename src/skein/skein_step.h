/* The one function that streaming needs from each variant of Skein. */
#ifndef DNK_SKEIN_STEP_H
#define DNK_SKEIN_STEP_H

#include "dunnock/skein.h"

/* chain = Threefish(chain, tweak, block) ^ block. */
typedef void dnk_skein_step(uint8_t *chain, const uint8_t *block, const dnk_skein_tweak *tweak);

#endif
