; The field and the S-boxes of AES, which Grøstl uses too.
; The including file first defines SBOX_IN_RAM as 0 or 1, and a register POLY.
#include "arch/avr.inc"

#define POLYNOMIAL 0x1b

; reg = 2 * reg in GF(2^8), with POLY holding POLYNOMIAL. 3 cycles.
; The branch is on a secret, but taking it costs what the EOR that it skips does.
.macro double reg
        lsl     \reg
        brcc    .Ldoubled\@
        eor     \reg, POLY
.Ldoubled\@:
.endm

; Makes `lookup` read `table`: dnk_aes_sbox or dnk_aes_inverse_sbox. 1 cycle.
.macro select_sbox table
#if SBOX_IN_RAM
        select_page \table\()_ram
#else
        select_page \table
#endif
.endm

; dst = S(ZL). 3 cycles from flash, 2 from RAM.
.macro lookup dst
#if SBOX_IN_RAM
        ld      \dst, Z
#else
        read_flash_table \dst
#endif
.endm
