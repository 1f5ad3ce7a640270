/* Keccak-256 for the fewest clocks: every step unrolled over a lane, and code for each rotation. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#define ABSORB_UNROLL 8
#define PARITY_UNROLL 8
#define THETA_UNROLL  8
#define CHI_UNROLL    8
#define DIRECT_MOVES  ALL
#define LOOPED_BYTES  0
#include "kernel.inc"

keccak_kernel dnk_keccak256_quick, dnk_keccak_f1600_fast
#endif
