/* Grøstl-512 for the least flash: every step is a loop. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#define COLUMNS 16
#include "by_loops.inc"

groestl_kernel dnk_groestl512_tiny
step_function dnk_groestl512_small, dnk_groestl512_tiny
#endif
