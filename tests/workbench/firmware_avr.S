; Assembly with no .type or .size, whose cycles can be counted by hand, under a timer interrupt.
#include <avr/io.h>

        .global main, counted, busy, TIMER0_OVF_vect
main:   call    counted                 ; 4
        ldi     r24, 1
        out     _SFR_IO_ADDR(TCCR0), r24
        out     _SFR_IO_ADDR(TIMSK), r24
        sei
        call    busy
        ret

counted:
        ldi     r24, 3                  ; 1
again:  rcall   inner                   ; 3 each
        dec     r24                     ; 1 each
        brne    again                   ; 2, 2, 1
        ret                             ; 4
inner:  push    r24                     ; 2 each
        pop     r24                     ; 2 each
        ret                             ; 4 each
spare:  ret                             ; never runs, so it is no part of inner

busy:   ldi     r25, 0
1:      rcall   pause
        dec     r25
        brne    1b
        ret
pause:  nop
        nop
        nop
        ret

TIMER0_OVF_vect:
        reti
