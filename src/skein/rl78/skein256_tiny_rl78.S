/* The Skein-256 kernel for the least flash. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#define BLOCK_BYTES 32
#define IV          _dnk_skein256_iv
#define ROTATIONS   DNK_SKEIN256_ROTATIONS
#define BYTES_A_TURN 2
#include "looped_kernel.inc"

looped_kernel skein256_tiny
#endif
