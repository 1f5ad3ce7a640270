/* The tables of the PRESENT kernels, each derived from the S-box or its inverse. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#include "arch/rl78.inc"
#include "present/present_sbox_values.h"

; .Lspread = the high nibble of `entry`, with its bits 3, 2, 1, 0 moved to 6, 2, 4, 0.
.macro spread entry
        .set    .Lspread, (\entry >> 1 & 0x40) | (\entry >> 4 & 5) | (\entry >> 1 & 0x10)
.endm

; .Lbyte |= the entry of a list at `index`, shifted right.
.macro pick index, shift, entries:vararg
        .set    .Lplace, 0
    .irp entry, \entries
      .if .Lplace == \index
        .set    .Lbyte, .Lbyte | (\entry >> (\shift))
      .endif
        .set    .Lplace, .Lplace + 1
    .endr
.endm

; What to XOR into a byte to substitute its high nibble, by that nibble.
.macro differences name, entries:vararg
flash_table \name
        .set    .Lnibble, 0
    .irp entry, \entries
        .byte   \entry ^ .Lnibble
        .set    .Lnibble, .Lnibble + 0x10
    .endr
end_table \name
.endm

differences dnk_present_differences, DNK_PRESENT_SBOX_VALUES
differences dnk_present_inverse_differences, DNK_PRESENT_INVERSE_SBOX_VALUES

; Both nibbles substituted, and their bits paired: h3 l3 h1 l1 h2 l2 h0 l0.
flash_table dnk_present_paired
    .irp high, DNK_PRESENT_SBOX_VALUES
        spread  \high
        .set    .Lhigh, .Lspread << 1
      .irp low, DNK_PRESENT_SBOX_VALUES
        spread  \low
        .byte   .Lhigh | .Lspread
      .endr
    .endr
end_table dnk_present_paired

; Its inverse.
flash_table dnk_present_inverse_paired
        .set    .Lpaired, 0
    .rept 256
        .set    .Lbyte, 0
      .irp low, 0, 1
        .set    .Lbits, .Lpaired >> (1 - \low)
        .set    .Lindex, (.Lbits >> 3 & 0x0a) | (.Lbits & 5)
        pick    .Lindex, 4*\low, DNK_PRESENT_INVERSE_SBOX_VALUES
      .endr
        .byte   .Lbyte
        .set    .Lpaired, .Lpaired + 1
    .endr
end_table dnk_present_inverse_paired

; Each entry with a 1 bit after it, which marks the end when it is shifted out.
flash_table dnk_present_marked
    .irp entry, DNK_PRESENT_SBOX_VALUES
        .byte   \entry | 8
    .endr
end_table dnk_present_marked
#endif
