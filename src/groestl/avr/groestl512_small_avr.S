/* Grøstl-512 for the least flash and RAM: loops, in place, and an S-box without alignment. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#define COLUMNS     16
#define TWEAKED     1
#define SBOX_IN_RAM 0
#define IN_PLACE    1
#define UNROLL      1
#include "looped_permutation.inc"
#include "hash.inc"

groestl_variant dnk_groestl512_small
#endif
