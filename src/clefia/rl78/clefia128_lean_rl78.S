/* The fastest CLEFIA-128 kernel within 64 bytes of RAM. There is room for only one copy of L,
 * so each block ends, or begins, by taking it through all its values again. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#include "unrolled.inc"

.macro start_l
        addw    ax, #L_KEY
        movw    hl, ax
        copy_key 0, hl, KEY-L_KEY
.endm

derive_routine L_KEY

; Stack: 16.
open_kernel dnk_clefia128_lean_encrypt
        encrypt_block
        eight_times previous_l
close_kernel dnk_clefia128_lean_encrypt

open_kernel dnk_clefia128_lean_decrypt
        eight_times next_l
        decrypt_block
close_kernel dnk_clefia128_lean_decrypt
#endif
