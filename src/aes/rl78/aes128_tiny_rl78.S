/* The AES-128 kernel for the least flash: encryption alone, with each step a loop. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#include "steps.inc"

; Each turn adds a round key and substitutes; the last only adds. Stack: 10.
function dnk_aes128_tiny_encrypt_ax
        enter_kernel
        movw    de, #16 << 8 | 1        ; D counts bytes; E is the round constant
1:      mov     a, [hl+KEY]             ; round key = key
        mov     [hl+SCRATCH], a
        next_byte 1b
2:      rewind
        mov     a, e
        sub     a, #RCON_END
        mov     x, a                    ; 0 in the last turn
        mov     d, #16
3:      mov     a, [hl]
        xor     a, [hl+SCRATCH]         ; AddRoundKey
        mov     b, a
        cmp0    x
        skz
        fetch   b, SBOX                 ; SubBytes, but for the last turn
        mov     [hl], a
        next_byte 3b
        pop     hl
        cmp0    x
        bnz     $4f
        pop     hl
        ret
4:      push    hl
        shift_rows_looped
        step_key_looped hl_row=3
        incw    hl
        next_rcon
        bz      $2b                     ; the last round has no MixColumns
        mix_columns
        br      $!2b
end_function dnk_aes128_tiny_encrypt_ax

gcc_front dnk_aes128_tiny_encrypt
#endif
