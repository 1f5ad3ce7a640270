/* CLEFIA-128 for speed: aligned S-boxes, and four rounds to a loop, so that no word moves. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#include "network.inc"
#include "key_schedule.inc"

.macro select_sbox n
        select_page dnk_clefia_s\n
.endm

.macro substitute dst, n
        read_flash_table \dst
.endm

.macro load_state
    .irp n, 0, 1, 2, 3
        load_word \n
    .endr
.endm

.macro store_state first
    .irp n, 0, 1, 2, 3
        store_word \first+\n
    .endr
.endm

; Runs COUNT pairs of rounds with the keys at Y, which advances. The first word of the
; result is word 1 after an odd number of pairs, and word 3 after an even number.
function dnk_clefia128_fast_pairs
1:      round   0, 0
        round   1, 8
        adiw    YL, 16
        dec     COUNT
        brne    2f
        ret
2:      round   2, 0
        round   3, 8
        adiw    YL, 16
        dec     COUNT
        breq    3f
        rjmp    1b
3:      ret
end_function dnk_clefia128_fast_pairs

; void dnk_clefia128_fast_encrypt(const KEY *key, uint8_t out[16], const uint8_t in[16])
; Stack: 24.
function dnk_clefia128_fast_encrypt
        enter
        movw    ZL, r20
        load_state
        whiten  1, 0
        whiten  3, 4
        adiw    YL, 8
        load_polynomial
        ldi     COUNT, 9
        far_call dnk_clefia128_fast_pairs
        whiten  2, 0
        whiten  0, 4
        pop_second_argument 30
        store_state 1
        leave
end_function dnk_clefia128_fast_encrypt

; void dnk_clefia128_fast_decrypt(const KEY *key, uint8_t out[16], const uint8_t in[16])
; Stack: 22.
function dnk_clefia128_fast_decrypt
        enter
        movw    ZL, r20
        load_state
        add_constant YL, YH, LAST_ROUND_KEYS-24
        whiten  1, 32
        whiten  3, 36
        load_polynomial
        ldi     COUNT, 5
1:      round   0, 24
        round   3, 16
        dec     COUNT
        brne    2f
        rjmp    3f
2:      round   2, 8
        round   1, 0
        sbiw    YL, 32
        rjmp    1b
3:      whiten  0, 8
        whiten  2, 12
        pop_second_argument 30
        store_state 3
        leave
end_function dnk_clefia128_fast_decrypt

.macro add_byte
        add_byte_inline
.endm

.macro derive_l
        load_state
        load_polynomial
        ldi     COUNT, 6
        far_call dnk_clefia128_fast_pairs
        add_constant YL, YH, -12*8
        movw    ZL, YL
        store_state 3
.endm

function dnk_clefia128_fast_init
        expand_key
end_function dnk_clefia128_fast_init
#endif
