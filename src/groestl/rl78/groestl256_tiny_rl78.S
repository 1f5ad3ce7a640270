/* Grøstl-256 for the least flash: every step is a loop. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#define COLUMNS 8
#include "by_loops.inc"

groestl_kernel dnk_groestl256_tiny
step_function dnk_groestl256_balanced, dnk_groestl256_tiny
#endif
