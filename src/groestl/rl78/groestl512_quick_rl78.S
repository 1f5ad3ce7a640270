/* Grøstl-512 for the fewest clocks: code for each shift. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#define COLUMNS         16
#define CODE_PER_SHIFT  1
#define CONSTANT_UNROLL COLUMNS
#include "by_rows.inc"

groestl_kernel dnk_groestl512_quick
step_function dnk_groestl512_fast, dnk_groestl512_quick
#endif
