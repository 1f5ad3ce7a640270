/* Camellia-128 for speed: four aligned S-boxes, and two rounds to a loop. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#include "rounds.inc"

; Bytes i and j of MIX = table[half ^ subkey]. 13 cycles.
.macro substitute_two half, table, i, j
        select_page \table
    .irp byte, \i, \j
        index_by \half, \byte
        read_flash_table MIX+\byte
    .endr
.endm

; dst ^= F(src, the subkey at Y), and on to the next subkey. 78 cycles.
.macro round dst, src
        substitute_two \src, dnk_camellia_sbox, 0, 7
        substitute_two \src, dnk_camellia_s2, 1, 4
        substitute_two \src, dnk_camellia_s3, 2, 5
        substitute_two \src, dnk_camellia_s4, 3, 6
        add_p   \dst
        next_subkey
.endm

.macro load_state
        load_half LEFT, Z
        load_half RIGHT, Z
.endm

.macro whiten_state
    .irp half, LEFT, RIGHT
        whiten  \half
        next_subkey
    .endr
.endm

; Takes key, out and in as the public functions do, and the step. Stack: 24.
function dnk_camellia128_fast_core
        save_registers
        push    r22
        push    r23
        movw    YL, r24
        movw    ZL, r20
        load_state
        whiten_state
        ldi     COUNT, 3
        rcall   dnk_camellia128_fast_pairs
        clt
1:      fl_and  LEFT
        fl_or   LEFT
        next_subkey
        fl_or   RIGHT
        fl_and  RIGHT
        next_subkey
        ldi     COUNT, 3
        rcall   dnk_camellia128_fast_pairs
        brts    2f
        set
        rjmp    1b
2:      whiten_state
        pop     ZH
        pop     ZL
        store_half RIGHT, Z
        store_half LEFT, Z
        restore_registers
        ret

; Runs COUNT pairs of rounds.
dnk_camellia128_fast_pairs:
        round   RIGHT, LEFT
        round   LEFT, RIGHT
        dec     COUNT
        breq    1f
        rjmp    dnk_camellia128_fast_pairs
1:      ret
end_function dnk_camellia128_fast_core

block_functions dnk_camellia128_fast_encrypt, dnk_camellia128_fast_decrypt, \
                dnk_camellia128_fast_core

.macro two_rounds
        ldi     COUNT, 1
        far_call dnk_camellia128_fast_pairs
.endm

.macro store_subkey half
        brts    .Lstored\@
        store_half \half, Y
.Lstored\@:
.endm

; By 16 bits, then one more or one back.
.macro rotate_state
        movw    MIX, LEFT
    .irp i, 0, 2, 4, 6, 8, 10, 12
        movw    LEFT + \i, LEFT + \i + 2
    .endr
        movw    LEFT + 14, MIX
        brts    .Lone_more\@
        lsr     MIX + 1
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        ror     LEFT + \i
    .endr
        rjmp    .Lrotated\@
.Lone_more\@:
        rotate_state_left
.Lrotated\@:
.endm

function dnk_camellia128_fast_init
        expand_key
end_function dnk_camellia128_fast_init
#endif
