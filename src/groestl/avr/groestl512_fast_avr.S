/* Grøstl-512 for the fewest cycles without static RAM: three 128-byte states on the stack. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#define COLUMNS     16
#define TWEAKED     1
#define SBOX_IN_RAM 0
#define IN_PLACE    0
#define INLINE_MIX  0
#define SHARED_ROWS 1
#define UNROLL      8
#include "permutation.inc"
#include "hash.inc"

groestl_variant dnk_groestl512_fast
#endif
