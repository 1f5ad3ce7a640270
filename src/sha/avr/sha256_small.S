/* SHA-256 for the least flash. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#define W      4
#define ROUNDS 64
#define BIG_SIGMA_0   22, 1, 13, 3, 2, 2
#define BIG_SIGMA_1   6, 3, 11, 2, 25, 1
#define SMALL_SIGMA_0 7, 4, 3, 1, 18, 2, shift=3
#define SMALL_SIGMA_1 19, 1, 10, 1, 17, 1, shift=10
#include "sha2_small.inc"

sha2_small dnk_sha256_small, dnk_sha256_initial, dnk_sha256_constants
#endif
