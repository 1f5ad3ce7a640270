/* Where the tables of the library lie, on an AVR with more than 64 KB of flash. */
#include "arch/features.h"
#ifdef __AVR_HAVE_ELPM__
        .global dnk_table_bank
#ifdef DNK_HIGH_FLASH

; An empty table among the others, which tells C code their bank.
        .section .progmem.gcc_dnk_table_bank, "a", @progbits
dnk_table_bank:

#else

; LPM would read the wrong bank in a program linked above 64 KB, so whatever reads a
; table refers to this guard, which then fails the link. No relocation tests for 64 KB.
; The nearest is that of an RJMP at address 0, in a section that takes no flash: it
; overflows if the program starts above 8 KB.
        .section .vectors, "ax", @progbits
.Lprogram_start:
        .section .this_address_needs_DNK_HIGH_FLASH, "", @progbits
dnk_table_bank:
        rjmp    .Lprogram_start - 4094

#endif
#endif
