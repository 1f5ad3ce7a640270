/* Keccak-256 for the least flash: every step is a loop. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#define ABSORB_UNROLL 1
#define PARITY_UNROLL 1
#define THETA_UNROLL  1
#define CHI_UNROLL    1
#define DIRECT_MOVES  0
#define LOOPED_BYTES  1
#include "kernel.inc"

keccak_kernel dnk_keccak256_tiny, dnk_keccak_f1600_small
#endif
