/* PRESENT-80 for the least flash: a loop over nibbles, and round keys derived on the way.
 *
 * The state is in `out` between rounds, and in registers on the permuted side of a round,
 * where each word is a shift register. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#include "arch/avr.inc"
#include "key_register.inc"

#define STATE   18                      /* to r25, most significant first */
#define BYTE    r0
#define COUNTER YL
#define NIBBLES YH                      /* left in this round */

; void dnk_present80_small_init(dnk_present80_small_key *key, const uint8_t raw[10])
function dnk_present80_small_init
        movw    ZL, r24
        movw    XL, r22
        ldi     r24, 10
1:      ld      BYTE, X+
        st      Z+, BYTE
        dec     r24
        brne    1b
        ret
end_function dnk_present80_small_init

; Sets up X = out, the block in STATE, the key register and the counter.
function dnk_present80_small_load
        movw    XL, r24
        load_key
        movw    XL, r22
        movw    ZL, r20
    .irp byte, 0, 1, 2, 3, 4, 5, 6, 7
        ld      STATE + \byte, Z+
    .endr
        ldi     COUNTER, COUNTER_STEP
        ret
end_function dnk_present80_small_load

.macro enter_block_function
        push_range KEY, KEY_LAST
        push_range 28, 29
        far_call dnk_present80_small_load
.endm

; Adds the last round key, and returns from a block function.
function dnk_present80_small_leave
        far_call dnk_present80_small_add_key
        pop_range 28, 29
        pop_range KEY, KEY_LAST
        ret
end_function dnk_present80_small_leave

; STATE ^= the round key, with a copy at X.
function dnk_present80_small_add_key
    .irp byte, 0, 1, 2, 3, 4, 5, 6, 7
        eor     STATE + \byte, KEY + \byte
        st      X+, STATE + \byte
    .endr
        sbiw    XL, 8
        ret
end_function dnk_present80_small_add_key

; Moves on to the next round. After the last, the counter is 128 and sets the N flag.
function dnk_present80_small_next_key
        next_round_key COUNTER
        subi    COUNTER, -COUNTER_STEP
        ret
end_function dnk_present80_small_next_key

; dnk_present80_small_encrypt(key, out, in). Stack: 16.
function dnk_present80_small_encrypt
        enter_block_function
1:      far_call dnk_present80_small_add_key
        ldi     NIBBLES, 16
2:      ld      ZL, X
        swap    ZL
        sbrc    NIBBLES, 0
        ld      ZL, X+
        andi    ZL, 0x0f
        read_unaligned_table BYTE, dnk_present_sbox
    .irp word, 0, 2, 4, 6
        lsl     BYTE
        rol     STATE + \word + 1
        rol     STATE + \word
    .endr
        dec     NIBBLES
        brne    2b
        sbiw    XL, 8
        far_call dnk_present80_small_next_key
        brpl    1b
        far_jump dnk_present80_small_leave
end_function dnk_present80_small_encrypt

; dnk_present80_small_decrypt(key, out, in). Stack: 22.
function dnk_present80_small_decrypt
        enter_block_function
1:      far_call dnk_present80_small_next_key
        brpl    1b
2:      far_call dnk_present80_small_add_key
        subi    COUNTER, COUNTER_STEP
        previous_round_key COUNTER
        ldi     NIBBLES, 16
3:      clr     ZL
    .irp word, 0, 2, 4, 6
        lsl     STATE + \word + 1
        rol     STATE + \word
        rol     ZL
    .endr
        read_unaligned_table ZL, dnk_present_inverse_sbox
        sbrs    NIBBLES, 0
        mov     BYTE, ZL
        swap    ZL
        or      ZL, BYTE
        sbrc    NIBBLES, 0
        push    ZL
        dec     NIBBLES
        brne    3b
    .irp byte, 7, 6, 5, 4, 3, 2, 1, 0
        pop     STATE + \byte
    .endr
        cpi     COUNTER, COUNTER_STEP
        breq    4f
        rjmp    2b
4:      far_jump dnk_present80_small_leave
end_function dnk_present80_small_decrypt
#endif
