/* Clearing the free stack. Pushing keeps the stack pointer valid, and below what is written. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#include "arch/avr.inc"

; void dnk_wipe_stack(size_t length). 12 cycles a byte.
function dnk_wipe_stack
        movw    XL, r24
        rjmp    2f
1:      push    r1
2:      sbiw    r24, 1
        brcc    1b
        rjmp    4f
3:      pop     r0
4:      sbiw    XL, 1
        brcc    3b
        ret
end_function dnk_wipe_stack
#endif
