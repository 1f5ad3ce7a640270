/* Reading far flash, which standard C cannot do. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#include "arch/rl78.inc"

; uint8_t dnk_rl78_far_byte(uint32_t address)
function dnk_rl78_far_byte
        movw    ax, [sp+4]
        movw    hl, ax
        mov     a, [sp+6]
        mov     es, a
        mov     a, es:[hl]
        mov     GCC_RESULT, a
        ret
end_function dnk_rl78_far_byte
#endif
