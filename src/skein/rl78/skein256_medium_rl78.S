/* The Skein-256 kernel for a kilobyte of flash. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#define BLOCK_BYTES 32
#define IV          _dnk_skein256_iv
#define ROTATIONS   DNK_SKEIN256_ROTATIONS
#define KEY_WORDS_A_TURN 2
#define OWN_BITS 1
#include "multiplying_mix.inc"

medium_kernel skein256_medium
#endif
