/* The round constants, which the variants of Keccak share. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#include "arch/avr.inc"
#include "keccak/keccak_constants.h"

flash_table dnk_keccak_round_constants
        .byte   DNK_KECCAK_ROUND_CONSTANTS
end_table dnk_keccak_round_constants
#endif
