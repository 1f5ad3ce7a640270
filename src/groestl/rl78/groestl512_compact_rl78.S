/* Grøstl-512 within 1,024 bytes: one routine shifts every row. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#define COLUMNS         16
#define CODE_PER_SHIFT  0
#define CONSTANT_UNROLL 8
#include "by_rows.inc"

groestl_kernel dnk_groestl512_compact
#endif
