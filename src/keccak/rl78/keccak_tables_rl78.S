/* The round constants, which the kernels of Keccak share. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#include "arch/rl78.inc"
#include "keccak/keccak_constants.h"

flash_table dnk_keccak_round_constants
        .byte   DNK_KECCAK_ROUND_CONSTANTS
end_table dnk_keccak_round_constants
#endif
