/* Key set-up for the AES-128 builds whose context is just the key. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#include "arch/avr.inc"

; void dnk_aes128_lowram_init(dnk_aes128_lowram_key *key, const uint8_t raw[16])
; dnk_aes128_small_init is the same code. Stack: 2.
function dnk_aes128_lowram_init
        .global dnk_aes128_small_init
dnk_aes128_small_init:
        movw    XL, r24
        movw    ZL, r22
        subi    r22, -16
1:      ld      r0, Z+
        st      X+, r0
        cpse    ZL, r22
        rjmp    1b
        ret
end_function dnk_aes128_lowram_init
#endif
