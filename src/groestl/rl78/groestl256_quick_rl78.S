/* Grøstl-256 for the fewest clocks: code for each shift. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#define COLUMNS         8
#define CODE_PER_SHIFT  1
#define CONSTANT_UNROLL COLUMNS
#include "by_rows.inc"

groestl_kernel dnk_groestl256_quick
step_function dnk_groestl256_highspeed, dnk_groestl256_quick
#endif
