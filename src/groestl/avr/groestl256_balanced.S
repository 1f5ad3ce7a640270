/* Grøstl-256 with the S-box in RAM, in under 1,404 bytes of flash. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#define COLUMNS     8
#define TWEAKED     1
#define SBOX_IN_RAM 1
#define IN_PLACE    0
#define INLINE_MIX  0
#define SHARED_ROWS 1
#define UNROLL      1
#include "permutation.inc"
#include "hash.inc"

groestl_variant dnk_groestl256_balanced
#endif
