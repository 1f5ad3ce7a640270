/* Clearing the free stack. Pushing keeps the stack pointer valid, and below what is written. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#include "arch/rl78.inc"

; void dnk_wipe_stack(size_t length). 3 clocks a byte.
function dnk_wipe_stack
        mov     [sp+3], #0              ; a call leaves this byte of its slot as it was
        movw    hl, sp
        movw    ax, [sp+4]
        clrw    bc
1:      push    bc
        subw    ax, #2
        bh      $1b
        movw    ax, hl
        movw    sp, ax
        ret
end_function dnk_wipe_stack
#endif
