/* Grøstl-0-256 with the S-box in flash, and three 64-byte states on the stack. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#define COLUMNS     8
#define TWEAKED     0
#define SBOX_IN_RAM 0
#define IN_PLACE    0
#define INLINE_MIX  1
#define SHARED_ROWS 0
#define UNROLL      8
#include "permutation.inc"
#include "hash.inc"

groestl_variant dnk_groestl0_256_lowmem192
#endif
