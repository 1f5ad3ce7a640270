; The steps of Keccak-f[1600] that both variants are made of.
;
; Byte z of lane A[x, y] lies at 40y + 8x + z. A lane in registers is eight in a row, least
; significant first. The including file defines ZERO, a register that holds 0.
#include "arch/avr.inc"
#include "keccak/keccak_constants.h"

#define LANE_BYTES  8
#define PLANE_BYTES 40
#define STATE_BYTES 200

; ---- Theta -------------------------------------------------------------------

; parity + x = byte z of C[x], for each x, with `pointer` at byte z of the state.
; Leaves `pointer` at the end of the state, plus z. 105 cycles.
.macro column_parities parity, pointer, count, scratch
    .irp x, 0, 1, 2, 3, 4
        clr     \parity + \x
    .endr
        ldi     \count, 5
.Lplane\@:
    .irp x, 0, 1, 2, 3, 4
        ldd     \scratch, \pointer + LANE_BYTES * \x
        eor     \parity + \x, \scratch
    .endr
        adiw    \pointer\()L, PLANE_BYTES
        dec     \count
        brne    .Lplane\@
.endm

; ---- Rho ---------------------------------------------------------------------

; lane <<<= 1. 9 cycles.
.macro rotate_lane_left lane
        lsl     \lane
    .irp z, 1, 2, 3, 4, 5, 6, 7
        rol     \lane + \z
    .endr
        adc     \lane, ZERO
.endm

; lane >>>= 1. 10 cycles.
.macro rotate_lane_right lane
        bst     \lane, 0
    .irp z, 7, 6, 5, 4, 3, 2, 1, 0
        ror     \lane + \z
    .endr
        bld     \lane + 7, 7
.endm

; ---- Chi ---------------------------------------------------------------------

; An instruction on each of `width` registers in a row, 1 or 2. A copy of two is a MOVW.
.macro across width, instruction, dst, src
    .ifc \width\instruction, 2mov
        movw    \dst, \src
    .else
        .set    .Lbyte, 0
        .rept   \width
            .ifb \src
                \instruction \dst + .Lbyte
            .else
                \instruction \dst + .Lbyte, \src + .Lbyte
            .endif
            .set .Lbyte, .Lbyte + 1
        .endr
    .endif
.endm

; b[x] = a[x] ^ (~a[x + 1] & a[x + 2]), on `width` bytes of each lane of a plane. Three of the
; results replace an input that has had its last use: b0 to b4 are in a2, t1, a3, t3, a1.
; 17 cycles for one byte, 32 for two.
.macro chi_row width, a0, a1, a2, a3, a4, t1, t3
        across  \width, mov, \t3, \a4
        across  \width, com, \t3
        across  \width, and, \t3, \a0
        across  \width, eor, \t3, \a3
        across  \width, mov, \t1, \a2
        across  \width, com, \t1
        across  \width, and, \t1, \a3
        across  \width, eor, \t1, \a1
        across  \width, com, \a3
        across  \width, and, \a3, \a4
        across  \width, eor, \a3, \a2
        across  \width, or, \a2, \a1    ; ~p & q = (p | q) ^ p
        across  \width, eor, \a2, \a1
        across  \width, eor, \a2, \a0
        across  \width, or, \a1, \a0
        across  \width, eor, \a1, \a0
        across  \width, eor, \a1, \a4
.endm

; ---- Iota --------------------------------------------------------------------

; constant = the packed constant of the round in `round`. 7 cycles; clobbers Z.
.macro read_round_constant constant, round
        mov     ZL, \round
        read_unaligned_table \constant, dnk_keccak_round_constants
.endm

.macro flip_top_bit address, constant, bit, scratch
        ldd     \scratch, \address
        sbrc    \constant, \bit
        subi    \scratch, 0x80
        std     \address, \scratch
.endm

; The lane at `address` ^= the round constant. 25 cycles; `scratch` is two of r16-r31.
.macro add_round_constant address, constant, scratch
        mov     \scratch, \constant
        andi    \scratch, DNK_KECCAK_LOW_CONSTANT_BITS
        ldd     \scratch + 1, \address
        eor     \scratch + 1, \scratch
        std     \address, \scratch + 1
        flip_top_bit \address+1, \constant, 4, \scratch
        flip_top_bit \address+3, \constant, 5, \scratch
        flip_top_bit \address+7, \constant, 6, \scratch
.endm
