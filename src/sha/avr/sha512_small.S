/* SHA-512 for the least flash. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#define W      8
#define ROUNDS 80
#define BIG_SIGMA_0   39, 3, 28, 2, 34, 2
#define BIG_SIGMA_1   14, 4, 18, 1, 41, 1
#define SMALL_SIGMA_0 7, 6, 1, 1, 8, 0, shift=7
#define SMALL_SIGMA_1 6, 1, 61, 2, 19, 3, shift=6
#include "sha2_small.inc"

sha2_small dnk_sha512_small, dnk_sha512_initial, dnk_sha512_constants
#endif
