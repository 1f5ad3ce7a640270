/* The PRESENT kernel for half a kilobyte both ways. It encrypts by shifting each bit to
 * its place, and then substitutes eight nibbles at once. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#include "key_register.inc"

#define PAST_STATE 8

; A step of the key schedule, from HL past the state to HL at its start. Keeps DE, and
; sets the Z flag after the last round. 110 clocks.
function dnk_present80_compact_step_key
        prepare_rotation PAST_STATE
        mov     c, #5
1:      rotate_two_bytes REGISTER
        decw    hl
        decw    hl
        dec     c
        bnz     $1b
        incw    hl
        incw    hl
        substitute_high_nibble REGISTER, dnk_present_differences
        mov     a, [hl+COUNTER]
        cmp     a, #COUNTER_LAST
        ret
end_function dnk_present80_compact_step_key

.macro next_round_key
        movw    ax, hl
        addw    ax, #PAST_STATE
        movw    hl, ax
        call    !_dnk_present80_compact_step_key
.endm

; Stack: 16.
function dnk_present80_compact_encrypt_ax
        enter_kernel
        push    hl
        mov     b, #10
1:      mov     a, [hl+KEY]
        mov     [hl+REGISTER], a
        incw    hl
        dec     b
        bnz     $1b
        pop     hl
        mov     [hl+COUNTER], #0
2:      call    !.Lhalf
        push    de
        push    bc
        call    !.Lhalf
        push    bc
        call    !_dnk_present80_compact_step_key
        pop     ax                      ; the halves interleave: B1 C1 with B0 C0, then D and E
        pop     bc
        xch     a, c
        xch     a, x
        movw    [hl+2], ax
        movw    ax, bc
        xch     a, x
        movw    [hl], ax
        pop     ax
        xch     a, x
        xch     a, d
        movw    [hl+4], ax
        movw    ax, de
        xch     a, x
        movw    [hl+6], ax
        bnz     $2b
        mov     b, #8
3:      mov     a, [hl]
        add_key_and_store 0
        incw    hl
        dec     b
        bnz     $3b
        leave_kernel

; B, C, D, E = the next four bytes plus the round key, permuted and substituted. 155 clocks.
.Lhalf:
        mov     e, #1                   ; this bit comes out after four bytes
4:      mov     a, [hl]
        xor     a, [hl+ROUND_KEY(0)]
        mov     x, a
        incw    hl
    .irp slice, b, c, d, e, b, c, d, e
        mov     a, \slice
        addw    ax, ax
        mov     \slice, a
    .endr
        bnc     $4b
        substitute_slices
        ret
end_function dnk_present80_compact_encrypt_ax

decrypt_functions compact
fronts compact
ordinary_interface small, compact
#endif
