/* The S-boxes in flash, shared by every AES and Grøstl build, the C ones included. */
#include "arch/features.h"
#ifdef __AVR__
#include "arch/avr.inc"
#include "aes/aes_sbox_values.h"

flash_table dnk_aes_sbox
        .byte   DNK_AES_SBOX_VALUES
end_table dnk_aes_sbox

flash_table dnk_aes_inverse_sbox
        .byte   DNK_AES_INVERSE_SBOX_VALUES
end_table dnk_aes_inverse_sbox
#endif
