/* The S-boxes in RAM, where a lookup takes one cycle less. Nothing writes to them. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#include "arch/avr.inc"
#include "aes/aes_sbox_values.h"

ram_table dnk_aes_sbox_ram
        .byte   DNK_AES_SBOX_VALUES
end_table dnk_aes_sbox_ram

ram_table dnk_aes_inverse_sbox_ram
        .byte   DNK_AES_INVERSE_SBOX_VALUES
end_table dnk_aes_inverse_sbox_ram
#endif
