/* Camellia's tables in flash. The C code reads the first of them too. */
#ifdef __AVR__
#include "arch/avr.inc"
#include "camellia/camellia_values.h"

; Each of the values, rotated left.
.macro rotated_bytes count, values:vararg
    .irp value, \values
        .byte   (\value << \count | \value >> (8 - \count)) & 0xff
    .endr
.endm

; Every other one of the values, from the first (parity 0) or the second.
.macro alternate_bytes parity, values:vararg
        .set    .Lskip, \parity
    .irp value, \values
      .if .Lskip == 0
        .byte   \value
      .endif
        .set    .Lskip, 1 - .Lskip
    .endr
.endm

flash_table dnk_camellia_sbox
        .byte   DNK_CAMELLIA_SBOX_VALUES
end_table dnk_camellia_sbox

flash_table dnk_camellia_s2
        rotated_bytes 1, DNK_CAMELLIA_SBOX_VALUES
end_table dnk_camellia_s2

flash_table dnk_camellia_s3
        rotated_bytes 7, DNK_CAMELLIA_SBOX_VALUES
end_table dnk_camellia_s3

flash_table dnk_camellia_s4             ; s4(x) = s1(x <<< 1)
        alternate_bytes 0, DNK_CAMELLIA_SBOX_VALUES
        alternate_bytes 1, DNK_CAMELLIA_SBOX_VALUES
end_table dnk_camellia_s4

; Sigma1 to Sigma4. Then, for KA and for KL, and for each rotation that the key schedule
; reaches, the numbers of the subkeys that are its left and right halves.
#define NONE 0x80
flash_table dnk_camellia_schedule
        .byte   DNK_CAMELLIA_SIGMA_VALUES
        ;       0      15     30          45        60        77          94      111
        .byte   2, 3,  6, 7,  8, 9,       12, NONE, 14, 15,   NONE, NONE, 20, 21, 25, 24
        .byte   0, 1,  4, 5,  NONE, NONE, 10, 11,   NONE, 13, 16, 17,     18, 19, 22, 23
end_table dnk_camellia_schedule
#endif
