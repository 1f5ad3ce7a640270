/* Grøstl-256 for the least RAM: the rounds work in place. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#define COLUMNS     8
#define TWEAKED     1
#define SBOX_IN_RAM 0
#define IN_PLACE    1
#define INLINE_MIX  0
#define SHARED_ROWS 1
#define UNROLL      8
#include "permutation.inc"
#include "hash.inc"

groestl_variant dnk_groestl256_lowram128
#endif
