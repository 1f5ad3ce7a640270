/* The routine behind copy_bytes in arch/rl78.inc. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#include "arch/rl78.inc"

function dnk_rl78_copy
1:      mov     a, [de]
        mov     [hl], a
        incw    de
        incw    hl
        dec     c
        bnz     $1b
        ret
end_function dnk_rl78_copy
#endif
