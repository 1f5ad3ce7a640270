/* Grøstl-256 for the fewest cycles: the S-box in RAM, and MixBytes inline. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#define COLUMNS     8
#define TWEAKED     1
#define SBOX_IN_RAM 1
#define IN_PLACE    0
#define INLINE_MIX  1
#define SHARED_ROWS 0
#define UNROLL      8
#include "permutation.inc"
#include "hash.inc"

groestl_variant dnk_groestl256_highspeed
#endif
