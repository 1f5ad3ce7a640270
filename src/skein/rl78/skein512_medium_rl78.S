/* The Skein-512 kernel for a kilobyte of flash. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#define BLOCK_BYTES 64
#define IV          _dnk_skein512_iv
#define ROTATIONS   DNK_SKEIN512_ROTATIONS
#define KEY_WORDS_A_TURN 1
#define OWN_BITS 0
#include "multiplying_mix.inc"

medium_kernel skein512_medium
#endif
