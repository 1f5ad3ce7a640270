; As broken_avr.S: routines that are to give out[i] = in[i] ^ 1, all but the first two with a fault.
#include "arch/rl78.inc"

; Leaves the input in BC and DE, for the body to tamper with, and HL at it.
.macro routine name
function \name
        movw    ax, [sp+6]
        movw    hl, ax
        movw    ax, [hl]
        movw    bc, ax
        movw    ax, [hl+2]
        movw    de, ax
.endm

.macro store_flipped offset, reg
        mov     a, \reg
        xor     a, #1
        mov     [hl+\offset], a
.endm

.macro end_routine name
        movw    ax, [sp+4]
        movw    hl, ax
        store_flipped 0, c
        store_flipped 1, b
        store_flipped 2, e
        store_flipped 3, d
        ret
end_function \name
.endm

; Z is set for one input in 2^32.
.macro compare_with_a_rare_input
        movw    ax, #0x5a5a
        cmpw    ax, bc
        sknz
        cmpw    ax, de
.endm

routine right
end_routine right

routine balanced
        mov     a, c
        shl     a, 1
        sknc
        nop
end_routine balanced

routine wrong
        inc     b
end_routine wrong

routine rarely_wrong
        compare_with_a_rare_input
        sknz
        clrb    b
end_routine rarely_wrong

routine unbalanced
        mov     a, c
        bt      a.0, $1f
        nop
1:
end_routine unbalanced

; Both ways take one clock, but only one of them stalls the load.
routine rarely_stalls
        movw    ax, hl
        push    ax
        compare_with_a_rare_input
        pop     ax
        sknz
        movw    hl, ax
        mov     a, [hl]
end_routine rarely_stalls

routine rarely_overruns
        compare_with_a_rare_input
        sknz
        mov     a, [hl+4]
end_routine rarely_overruns

routine keeps_data_below_the_stack
        push    bc
        addw    sp, #2
        subw    sp, #2
        pop     bc
end_routine keeps_data_below_the_stack

routine half_writes_the_stack_pointer
        movw    ax, sp
        mov     0xffff9, a
end_routine half_writes_the_stack_pointer
