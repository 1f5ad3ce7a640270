/* Camellia-128 for the least flash: one unaligned S-box, and every step a subroutine that
 * works on LEFT and ends by exchanging the halves. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#include "rounds.inc"

.macro rotate_left reg
        lsl     \reg
        adc     \reg, r1
.endm

; Byte i of MIX = s<box>(byte i of LEFT ^ subkey).
.macro substitute i, box
        index_by LEFT, \i
    .if \box == 1
        rcall   .Ls1
    .elseif \box == 2
        rcall   .Ls2
    .elseif \box == 3
        rcall   .Ls3
    .else
        rcall   .Ls4
    .endif
        mov     MIX + \i, ZL
.endm

; Takes key, out and in as the public functions do, and the step. Stack: 30.
function dnk_camellia128_small_core
        save_registers
        push    r22
        push    r23
        movw    YL, r24
        movw    ZL, r20
        rcall   .Lload_state
        rcall   .Lwhiten_state
        ldi     COUNT, 3
        rjmp    2f
1:      rcall   .Lfl_and
        rcall   .Lfl_or
        rcall   .Lnext_half
        rcall   .Lfl_or
        rcall   .Lfl_and
        rcall   .Lnext_half
2:      rcall   .Ltwo_rounds
        rcall   .Ltwo_rounds
        rcall   .Ltwo_rounds
        dec     COUNT
        brne    1b
        rcall   .Lwhiten_state
        pop     YH
        pop     YL
        rcall   .Lexchange
        rcall   .Lstore_half
        rcall   .Lstore_half
        restore_registers
        ret

.Ls4:   rotate_left ZL
.Ls1:   read_unaligned_table ZL, dnk_camellia_sbox
        ret
.Ls2:   rcall   .Ls1
        rotate_left ZL
        ret
.Ls3:   rcall   .Ls1
        mov     ZH, ZL
        lsr     ZH
        ror     ZL
        ret

.Lfl_and:
        fl_and  LEFT
        ret
.Lfl_or:
        fl_or   LEFT
        ret

.Lload_state:
        rcall   1f
1:      load_half LEFT, Z
        rjmp    .Lexchange

.Lstore_subkey:
        brts    .Lskip
.Lstore_half:
        store_half LEFT, Y
.Lskip: rjmp    .Lexchange

.Lwhiten_state:
        rcall   1f
1:      whiten  LEFT
        rjmp    .Lnext_half

.Ltwo_rounds:
        rcall   1f
1:      substitute 0, 1
        substitute 1, 2
        substitute 2, 3
        substitute 3, 4
        substitute 4, 2
        substitute 5, 3
        substitute 6, 4
        substitute 7, 1
        add_p   RIGHT
.Lnext_half:
        next_subkey
.Lexchange:
    .irp i, 0, 2, 4, 6
        movw    MIX, LEFT + \i
        movw    LEFT + \i, RIGHT + \i
        movw    RIGHT + \i, MIX
    .endr
        ret
end_function dnk_camellia128_small_core

.macro two_rounds
        rcall   .Ltwo_rounds
.endm

.macro load_state
        rcall   .Lload_state
.endm

.macro whiten_state
        rcall   .Lwhiten_state
.endm

.macro store_subkey half
        rcall   .Lstore_subkey
.endm

.macro rotate_state
        ldi     COUNT, 15
        brtc    .Lone_bit\@
        ldi     COUNT, 17
.Lone_bit\@:
        rotate_state_left
        dec     COUNT
        brne    .Lone_bit\@
.endm

; In the core's section, so that RCALL reaches its subroutines.
        .global dnk_camellia128_small_init
        .type   dnk_camellia128_small_init, @function
dnk_camellia128_small_init:
        expand_key
end_function dnk_camellia128_small_init

block_functions dnk_camellia128_small_encrypt, dnk_camellia128_small_decrypt, \
                dnk_camellia128_small_core
#endif
