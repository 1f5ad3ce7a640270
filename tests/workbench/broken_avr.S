; Routines with one fault each, which the checks must reject, and two that they must accept.
; Each takes (uint8_t out[4], const uint8_t in[4]).
#include "arch/avr.inc"

.macro routine name
function \name
        movw    XL, r24
        movw    ZL, r22
.endm

.macro end_routine name
        ret
end_function \name
.endm

routine empty
end_routine empty

routine uses_a_frame
        push_range 28, 29
        read_stack_pointer
        add_constant YL, YH, -300
        write_stack_pointer
        std     Y + 1, r1
        add_constant YL, YH, 300
        write_stack_pointer
        pop_range 28, 29
end_routine uses_a_frame

routine changes_r17
        com     r17
end_routine changes_r17

routine changes_r1
        inc     r1
end_routine changes_r1

routine changes_the_interrupt_flag
        in      r18, IO_SREG
        subi    r18, 0x80
        out     IO_SREG, r18
end_routine changes_the_interrupt_flag

routine leaks_stack
        pop     ZH
        pop     ZL
        push    r0
        ijmp
end_routine leaks_stack

routine writes_past_its_output
        adiw    XL, 4
        st      X, r1
end_routine writes_past_its_output

routine writes_to_its_input
        st      Z, r1
end_routine writes_to_its_input

routine reads_past_its_input
        ldd     r0, Z + 4
end_routine reads_past_its_input

routine writes_below_the_stack
        in      ZL, IO_SPL
        in      ZH, IO_SPH
        st      Z, r1
end_routine writes_below_the_stack

routine writes_to_a_port
        sbi     0x18, 0
end_routine writes_to_a_port

routine writes_beyond_ram
        sts     0xf000, r1
end_routine writes_beyond_ram

routine jumps_into_nothing
        jmp     0x8000
end_routine jumps_into_nothing

routine runs_an_invalid_instruction
        .word   0x0001
end_routine runs_an_invalid_instruction

routine never_returns
1:      rjmp    1b
end_routine never_returns

routine never_stops_calling
        rcall   never_stops_calling
end_routine never_stops_calling

routine branches_on_a_secret
        ld      r0, Z
        sbrc    r0, 0
        lpm
end_routine branches_on_a_secret
