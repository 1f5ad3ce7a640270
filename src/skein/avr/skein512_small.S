/* Skein-512 for the least flash: loops over bytes and bits. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#define BLOCK_BYTES 64
#define ROTATIONS   dnk_skein512_rotations
#define IV          dnk_skein512_iv
#include "looped.inc"
#include "one_shot.inc"

step_function dnk_skein512_small_step
one_shot_function dnk_skein512_small
#endif
