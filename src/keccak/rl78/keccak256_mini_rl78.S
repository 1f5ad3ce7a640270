/* Keccak-256 within 512 bytes: one routine rotates every lane. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#define ABSORB_UNROLL 1
#define PARITY_UNROLL 2
#define THETA_UNROLL  2
#define CHI_UNROLL    1
#define DIRECT_MOVES  0
#define LOOPED_BYTES  0
#include "kernel.inc"

keccak_kernel dnk_keccak256_mini
#endif
