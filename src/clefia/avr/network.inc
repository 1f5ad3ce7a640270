; CLEFIA's network, on a state in registers.
; A prepared key is WK0 and WK1, the 36 round keys, then WK2 and WK3.
#include "arch/avr.inc"
#include "clefia/clefia_values.h"

#define STATE 2                         /* four words, each with its most significant byte first */
#define WORD(n) (STATE+4*((n)&3))
#define MIX0  18                        /* the S-boxes' outputs in F0 */
#define MIX1  22                        /* and in F1 */
#define POLY  0
#define COUNT 26

#define LAST_ROUND_KEYS (8 + 17 * 8)

; reg = 2 * reg in GF(2^8). 3 cycles.
; The branch is on a secret, but taking it costs what the EOR that it skips does.
.macro double reg
        lsl     \reg
        brcc    .Ldoubled\@
        eor     \reg, POLY
.Ldoubled\@:
.endm

.macro load_polynomial
        ldi     ZL, DNK_CLEFIA_POLYNOMIAL
        mov     POLY, ZL
.endm

; Both matrices are the identity plus rows that differ by multiples of s = x0^x1^x2^x3.
; This does word ^= x, and leaves 2s, x1^x3 and x2^x3 in x0, x1 and x2. 11 cycles.
.macro start_mix word, x
    .irp i, 0, 1, 2, 3
        eor     \word + \i, \x + \i
    .endr
        eor     \x, \x + 2
        eor     \x + 1, \x + 3
        eor     \x + 2, \x + 3
        eor     \x, \x + 1
        double  \x
.endm

; Bytes i and j of word ^= reg. 2 cycles.
.macro xor_into word, i, j, reg
        eor     \word + \i, \reg
        eor     \word + \j, \reg
.endm

; word ^= M0 x, which is x ^ (d, d^2s, d^4s, d^6s) with d = 2(x1^x3 ^ 2(x2^x3)). 28 cycles.
.macro add_m0 word, x
        start_mix \word, \x
        double  \x+2
        eor     \x + 2, \x + 1
        double  \x+2
        xor_into \word, 0, 2, \x+2
        eor     \x + 2, \x
        xor_into \word, 1, 3, \x+2
        double  \x
        xor_into \word, 2, 3, \x
.endm

; word ^= M1 x, which is x ^ (d, d^8s, d^2s, d^10s) with d = 2(x2^x3 ^ 4(x1^x3)). 34 cycles.
.macro add_m1 word, x
        start_mix \word, \x
        double  \x+1
        double  \x+1
        eor     \x + 2, \x + 1
        double  \x+2
        xor_into \word, 0, 1, \x+2
        eor     \x + 2, \x
        xor_into \word, 2, 3, \x+2
        double  \x
        double  \x
        xor_into \word, 1, 3, \x
.endm

; One round on the words from number `first` on, with the round keys at Y + offset.
; The variant supplies `select_sbox n` and `substitute dst, n`, which is dst = Sn(ZL).
; 62 cycles, and 8 times 3 more than `substitute`.
.macro round first, offset
    .irp box, 0, 1
        select_sbox \box
      .irp i, 0, 2
        ldd     ZL, Y + \offset + \i + \box
        eor     ZL, WORD(\first) + \i + \box
        substitute MIX0+\i+\box, \box
        ldd     ZL, Y + \offset + 5 + \i - \box
        eor     ZL, WORD(\first+2) + 1 + \i - \box
        substitute MIX1+1+\i-\box, \box
      .endr
    .endr
        add_m0  WORD(\first+1), MIX0
        add_m1  WORD(\first+3), MIX1
.endm

; Word n ^= the four bytes at Y + offset. 12 cycles.
.macro whiten n, offset
    .irp i, 0, 1, 2, 3
        ldd     MIX0, Y + \offset + \i
        eor     WORD(\n) + \i, MIX0
    .endr
.endm

; Moves word n from or to the memory at Z, which advances. 8 cycles.
.macro load_word n
    .irp i, 0, 1, 2, 3
        ld      WORD(\n) + \i, Z+
    .endr
.endm

.macro store_word n
    .irp i, 0, 1, 2, 3
        st      Z+, WORD(\n) + \i
    .endr
.endm

; Saves the caller's registers and the second argument, and sets Y to the first.
.macro enter
        push_range 2, 17
        push_range 28, 29
        push    r22
        push    r23
        movw    YL, r24
.endm

.macro pop_second_argument low
        pop     \low + 1
        pop     \low
.endm

.macro leave
        pop_range 28, 29
        pop_range 2, 17
        ret
.endm
