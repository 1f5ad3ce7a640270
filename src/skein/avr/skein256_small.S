/* Skein-256 for the least flash: loops over bytes and bits. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#define BLOCK_BYTES 32
#define ROTATIONS   dnk_skein256_rotations
#define IV          dnk_skein256_iv
#include "looped.inc"
#include "one_shot.inc"

step_function dnk_skein256_small_step
one_shot_function dnk_skein256_small
#endif
