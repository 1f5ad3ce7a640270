/* Grøstl-256 with the S-box in flash, and three 64-byte states on the stack. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#define COLUMNS     8
#define TWEAKED     1
#define SBOX_IN_RAM 0
#define IN_PLACE    0
#define INLINE_MIX  0
#define SHARED_ROWS 1
#define UNROLL      4
#include "permutation.inc"
#include "hash.inc"

groestl_variant dnk_groestl256_lowram192b
#endif
