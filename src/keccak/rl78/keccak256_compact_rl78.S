/* Keccak-256 within 1,024 bytes: code for as many of the rotations as fit. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#define ABSORB_UNROLL 1
#define PARITY_UNROLL 2
#define THETA_UNROLL  2
#define CHI_UNROLL    2
#define DIRECT_MOVES  13
#define LOOPED_BYTES  0
#include "kernel.inc"

keccak_kernel dnk_keccak256_compact
#endif
