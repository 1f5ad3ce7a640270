; Threefish on 64-bit words in registers.
;
; A word is named by the first of its eight registers, and has a turn: byte i is in
; register (i - turn) mod 8 of them. So a rotation by whole bytes only changes the turn,
; which the assembler tracks, and at most four single-bit rotations are left to do.
#include "arch/avr.inc"
#include "skein/skein_constants.h"

#define BYTES 0, 1, 2, 3, 4, 5, 6, 7

; The members of dnk_skein_tweak.
#define TWEAK_BYTES 10
#define TWEAK_FLAGS 8                   /* bytes 6 and 7 of t1 */

.macro set_turn word, turn
        .set    .Lturn\word, (\turn) & 7
.endm

; `instruction` register of byte i, operand.
.macro on_byte instruction, word, i, operand
    .ifb \operand
        \instruction \word + ((\i - .Lturn\word) & 7)
    .else
        \instruction \word + ((\i - .Lturn\word) & 7), \operand
    .endif
.endm

; .Lbyte = the register of byte i.
.macro find_byte word, i
        .set    .Lbyte, \word + ((\i - .Lturn\word) & 7)
.endm

; One link of an addition: byte i += register.
.macro add_byte word, i, register
    .if \i == 0
        on_byte add, \word, \i, \register
    .else
        on_byte adc, \word, \i, \register
    .endif
.endm

; Rotates left by one bit. 10 cycles, or 9 where ZERO names a register that is zero.
.macro rotate_bit_left word
#ifndef ZERO
        on_byte bst, \word, 7, 7
#endif
        on_byte lsl, \word, 0
    .irp i, 1, 2, 3, 4, 5, 6, 7
        on_byte rol, \word, \i
    .endr
#ifdef ZERO
        on_byte adc, \word, 0, ZERO
#else
        on_byte bld, \word, 0, 0
#endif
.endm

; Rotates right by one bit. 10 cycles.
.macro rotate_bit_right word
        on_byte bst, \word, 0, 0
    .irp i, 7, 6, 5, 4, 3, 2, 1, 0
        on_byte ror, \word, \i
    .endr
        on_byte bld, \word, 7, 7
.endm

; Rotates left by `count`, through the nearest whole byte; a tie goes to `bytes`, if given.
.macro rotate word, count, bytes
    .ifb \bytes
        .set    .Lwhole, (\count + 3) / 8
    .else
        .set    .Lwhole, \bytes
    .endif
    .if \count > 8 * .Lwhole
      .rept \count - 8 * .Lwhole
        rotate_bit_left \word
      .endr
    .else
      .rept 8 * .Lwhole - \count
        rotate_bit_right \word
      .endr
    .endif
        set_turn \word, .Lturn\word+.Lwhole
.endm

; a += b; b = (b <<< count) ^ a. 16 cycles and the rotation.
.macro mix a, b, count, bytes
    .irp i, BYTES
        find_byte \b, \i
        add_byte \a, \i, .Lbyte
    .endr
        rotate  \b, \count, \bytes
    .irp i, BYTES
        find_byte \a, \i
        on_byte eor, \b, \i, .Lbyte
    .endr
.endm

; word += the eight bytes at pointer + offset. 24 cycles; clobbers T.
.macro add_word word, pointer, offset
    .irp i, BYTES
        ldd     T, \pointer + \offset + \i
        add_byte \word, \i, T
    .endr
.endm

; word += the byte in `register`. 9 cycles; clobbers T.
.macro add_small word, register
        add_byte \word, 0, \register
        ldi     T, 0
    .irp i, 1, 2, 3, 4, 5, 6, 7
        add_byte \word, \i, T
    .endr
.endm

; Eight registers from `first`, all above r15, = the constant C240. 8 cycles.
.macro load_c240 first
        .set    .Lloaded, \first
    .irp byte, DNK_SKEIN_C240
        ldi     .Lloaded, \byte
        .set    .Lloaded, .Lloaded + 1
    .endr
.endm

; Saves the registers, and makes `bytes` of stack, from Y + 1 up.
.macro open_frame bytes
        push_range 2, 17
        push_range 28, 29
        read_stack_pointer
        add_constant YL, YH, -(\bytes)
        write_stack_pointer
.endm

; With Y at the last byte of the frame, drops it and returns.
.macro close_frame
        write_stack_pointer
        clr     r1
        pop_range 28, 29
        pop_range 2, 17
        ret
.endm
