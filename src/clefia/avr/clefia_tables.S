/* CLEFIA's S-boxes in flash, shared by every build, the C one included. */
#ifdef __AVR__
#include "arch/avr.inc"
#include "clefia/clefia_values.h"

flash_table dnk_clefia_s0
        .byte   DNK_CLEFIA_S0_VALUES
end_table dnk_clefia_s0

flash_table dnk_clefia_s1
        .byte   DNK_CLEFIA_S1_VALUES
end_table dnk_clefia_s1
#endif
