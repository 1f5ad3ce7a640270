/* Grøstl-256 within 1,024 bytes: one routine shifts every row. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#define COLUMNS         8
#define CODE_PER_SHIFT  0
#define CONSTANT_UNROLL COLUMNS
#include "by_rows.inc"

groestl_kernel dnk_groestl256_compact
#endif
