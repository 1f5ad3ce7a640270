/* The Skein-512 kernel for the least flash. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#define BLOCK_BYTES 64
#define IV          _dnk_skein512_iv
#define ROTATIONS   DNK_SKEIN512_ROTATIONS
#define BYTES_A_TURN 1
#include "looped_kernel.inc"

looped_kernel skein512_tiny
#endif
