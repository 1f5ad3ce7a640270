; Routines that are to give out[i] = in[i] ^ 1, for (uint8_t out[4], const uint8_t in[4]).
; All but the first two have one fault, and most of those show it for few inputs or none.
#include "arch/avr.inc"

; Leaves the input in r18-r21, for the body to tamper with.
.macro routine name
function \name
        movw    XL, r24
        movw    ZL, r22
    .irp reg, 18, 19, 20, 21
        ld      \reg, Z+
    .endr
.endm

.macro end_routine name
        ldi     r22, 1
    .irp reg, 18, 19, 20, 21
        eor     \reg, r22
        st      X+, \reg
    .endr
        ret
end_function \name
.endm

; Z is set for one input in 2^32.
.macro compare_with_a_rare_input
        ldi     r22, 0x5a
        cp      r18, r22
    .irp reg, 19, 20, 21
        cpc     \reg, r22
    .endr
.endm

routine right
end_routine right

routine balanced
        sbrc    r18, 3
        nop
end_routine balanced

routine wrong
        swap    r19
end_routine wrong

routine rarely_wrong
        compare_with_a_rare_input
        brne    1f
        com     r21
1:
end_routine rarely_wrong

routine unbalanced
        sbrc    r18, 0
        adiw    ZL, 0
end_routine unbalanced

routine rarely_unbalanced
        compare_with_a_rare_input
        brne    1f
        adiw    ZL, 0
1:
end_routine rarely_unbalanced

routine rarely_overruns
        compare_with_a_rare_input
        brne    1f
        ld      r0, Z
        rjmp    2f
1:      rjmp    3f
3:      nop
2:
end_routine rarely_overruns

routine indexes_out_of_bounds
        compare_with_a_rare_input
        ldi     r22, 1
        breq    1f
        ldi     r22, 0
1:      sbiw    ZL, 1
        add     ZL, r22
        adc     ZH, r1
        ld      r0, Z
end_routine indexes_out_of_bounds

routine uses_an_uninitialised_register
        compare_with_a_rare_input
        brne    1f
        eor     r18, r23
1:      compare_with_a_rare_input
        brne    2f
        eor     r18, r0
2:
end_routine uses_an_uninitialised_register

routine branches_on_an_uninitialised_flag
        brts    1f
        nop
1:
end_routine branches_on_an_uninitialised_flag

routine rarely_clobbers
        compare_with_a_rare_input
        brne    1f
        com     r2
1:
end_routine rarely_clobbers

routine keeps_data_below_the_stack
        push_range 28, 29
        push    r18
        read_stack_pointer
        pop     r0
        write_stack_pointer
        pop     r18
        pop_range 28, 29
end_routine keeps_data_below_the_stack

routine half_writes_the_stack_pointer
        in      ZL, IO_SPL
        in      ZH, IO_SPH
        out     IO_SPH, ZH
        out     IO_SPL, ZL
end_routine half_writes_the_stack_pointer

routine unmasks_too_early
        in      ZL, IO_SPL
        in      ZH, IO_SPH
        in      r0, IO_SREG
        cli
        out     IO_SPH, ZH
        out     IO_SREG, r0
        nop
        out     IO_SPL, ZL
end_routine unmasks_too_early
