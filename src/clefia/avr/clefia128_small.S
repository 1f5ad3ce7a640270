/* CLEFIA-128 for the least flash: unaligned S-boxes, and one round that serves both
 * directions. T is set when decrypting. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#include "network.inc"
#include "key_schedule.inc"

.macro select_sbox n
.endm

.macro substitute dst, n
        rcall   .Ls\n
        mov     \dst, ZL
.endm

; Takes key, out and in as the public functions do, but `key` points at the whitening keys
; that come first. Stack: 28.
function dnk_clefia128_small_core
        enter
        movw    ZL, r20
        rcall   .Lload_state
        rcall   .Lwhiten_state
        ldi     COUNT, 18
        rcall   .Lrounds
        rcall   .Lnext_keys
        rcall   .Lwhiten_state
        pop_second_argument 30
        rcall   .Lstore_state
        leave

.Ls0:   read_unaligned_table ZL, dnk_clefia_s0
        ret
.Ls1:   read_unaligned_table ZL, dnk_clefia_s1
        ret

; Runs COUNT rounds with the keys that follow those at Y, and leaves Y at the last of them.
.Lnext_round:
        rcall   .Lturn
        brtc    .Lrounds
        rcall   .Lturn_twice
.Lrounds:
        load_polynomial
        rcall   .Lnext_keys
        round   0, 0
        dec     COUNT
        breq    1f
        rjmp    .Lnext_round

.Lnext_keys:
        adiw    YL, 8
        brtc    1f
        sbiw    YL, 16
1:      ret

.Lload_state:
        rcall   1f
1:      rcall   2f
2:      load_word 0
        rjmp    .Lturn

.Lstore_state:
        rcall   1f
1:      rcall   2f
2:      store_word 0
        rjmp    .Lturn

.Lwhiten_state:
        movw    ZL, YL
        rcall   1f
1:
    .irp i, 0, 1, 2, 3
        ld      MIX0, Z+
        eor     WORD(1) + \i, MIX0
    .endr
.Lturn_twice:
        rcall   .Lturn
.Lturn:                                 ; the words move one place left
    .irp i, 0, 2
        movw    MIX0, WORD(0) + \i
        movw    WORD(0) + \i, WORD(1) + \i
        movw    WORD(1) + \i, WORD(2) + \i
        movw    WORD(2) + \i, WORD(3) + \i
        movw    WORD(3) + \i, MIX0
    .endr
        ret
end_function dnk_clefia128_small_core

.macro add_byte
        rcall   .Ladd_byte
.endm

.macro derive_l
        rcall   .Lload_state
        sbiw    YL, 8
        clt
        ldi     COUNT, 12
        rcall   .Lrounds
        add_constant YL, YH, -11*8
        movw    ZL, YL
        rcall   .Lstore_state
.endm

; In the core's section, so that RCALL reaches its subroutines.
        .global dnk_clefia128_small_init
        .type   dnk_clefia128_small_init, @function
dnk_clefia128_small_init:
        expand_key
.Ladd_byte:
        add_byte_inline
        ret
end_function dnk_clefia128_small_init

function dnk_clefia128_small_encrypt
        clt
        far_jump dnk_clefia128_small_core
end_function dnk_clefia128_small_encrypt

function dnk_clefia128_small_decrypt
        add_constant r24, r25, LAST_ROUND_KEYS+8
        set
        far_jump dnk_clefia128_small_core
end_function dnk_clefia128_small_decrypt
#endif
