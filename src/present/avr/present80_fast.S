/* PRESENT-80 for speed: bitsliced, with 32 round keys in the forms that the rounds want.
 *
 * The state moves between two banks of registers with each key addition. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#include "arch/avr.inc"
#include "bitsliced.inc"
#include "key_register.inc"

#define A 16
#define B 8

/* Each bank as the S-box takes it, and as it leaves it. */
#define A_BEFORE_S 16, 17, 18, 19, 20, 21, 22, 23
#define A_AFTER_S  18, 19, 16, 17, 20, 21, 22, 23
#define B_BEFORE_S 8, 9, 10, 11, 12, 13, 14, 15
#define B_AFTER_S  10, 11, 8, 9, 12, 13, 14, 15

/* A_AFTER_S in the order 0 4 2 6 1 5 3 7, which follows exchange_nibbles. */
#define A_REORDERED 18, 20, 16, 22, 19, 21, 17, 23

#define STOP       r0                   /* the value of ZL that ends the rounds */
#define COUNTER    YL
#define COMPLEMENT YH

; These two, in this order, turn A_AFTER_S into its permutation in A_REORDERED.
function dnk_present80_fast_exchange_nibbles
        exchange_nibbles A_AFTER_S
        ret
end_function dnk_present80_fast_exchange_nibbles

function dnk_present80_fast_transpose
        transpose A_REORDERED
        ret
end_function dnk_present80_fast_transpose

; The registers = the round key, with its first four bytes complemented in all rounds
; but the first, to match `substitute`. r16 and r17 must have been saved.
.macro copy_round_key d0, d1, d2, d3, d4, d5, d6, d7
        .set    .Lsource, KEY
    .irp reg, \d0, \d1, \d2, \d3, \d4, \d5, \d6, \d7
        mov     \reg, .Lsource
      .if .Lsource < KEY + 4
        eor     \reg, COMPLEMENT
      .endif
        .set    .Lsource, .Lsource + 1
    .endr
.endm

; void dnk_present80_fast_init(dnk_present80_fast_key *key, const uint8_t raw[10])
; Odd round keys are permuted, even ones transposed, and the last is plain. Stack: 18.
function dnk_present80_fast_init
        push_range 8, 17
        push_range 28, 29
        movw    XL, r22
        load_key
        movw    XL, r24
        ldi     COUNTER, COUNTER_STEP
        clr     COMPLEMENT
1:      push_range 16, 17               ; bank A overlaps the end of the key register
        sbrs    COUNTER, 2
        rjmp    2f
        copy_round_key A_AFTER_S
        far_call dnk_present80_fast_exchange_nibbles
        rjmp    3f
2:      copy_round_key A_REORDERED
3:      cpi     COUNTER, COUNTER_END
        breq    4f
        far_call dnk_present80_fast_transpose
4:      store_bytes X, A_REORDERED
        pop_range 16, 17
        next_round_key COUNTER
        ser     COMPLEMENT
        subi    COUNTER, -COUNTER_STEP
        cpi     COUNTER, COUNTER_END + COUNTER_STEP
        breq    5f
        rjmp    1b
5:      pop_range 28, 29
        pop_range 8, 17
        ret
end_function dnk_present80_fast_init

; Saves registers, and sets Z = key, X = in, r1:r0 = out.
.macro enter_block_function
        push_range 8, 17
        movw    ZL, r24
        movw    XL, r20
        movw    r0, r22
.endm

.macro leave_block_function
        clr     r1
        pop_range 8, 17
        ret
.endm

; dnk_present80_fast_encrypt(key, out, in). Stack: 14.
function dnk_present80_fast_encrypt
        enter_block_function
        load_bytes X, A_AFTER_S
        movw    XL, r0
        subi    r24, 256 - 31 * 8
        mov     STOP, r24
        far_call dnk_present80_fast_exchange_nibbles
        far_call dnk_present80_fast_transpose
1:      add_next_key B_BEFORE_S, A_REORDERED
        substitute B
        cpse    ZL, STOP
        rjmp    2f
        add_next_key A_BEFORE_S, B_AFTER_S
        store_bytes X, A_BEFORE_S
        leave_block_function
2:      transpose B_AFTER_S
        add_next_key A_BEFORE_S, B_AFTER_S
        substitute A
        exchange_nibbles A_AFTER_S
        rjmp    1b
end_function dnk_present80_fast_encrypt

; dnk_present80_fast_decrypt(key, out, in). Stack: 14.
function dnk_present80_fast_decrypt
        enter_block_function
        load_bytes X, A_BEFORE_S
        movw    XL, r0
        mov     STOP, ZL
        inc     ZH
        add_previous_key B_AFTER_S, A_BEFORE_S
        rjmp    2f
1:      exchange_nibbles A_AFTER_S
        inverse_substitute A
        add_previous_key B_AFTER_S, A_BEFORE_S
        transpose B_AFTER_S
2:      inverse_substitute B
        add_previous_key A_REORDERED, B_BEFORE_S
        cpse    ZL, STOP
        rjmp    1b
        far_call dnk_present80_fast_transpose
        far_call dnk_present80_fast_exchange_nibbles
        store_bytes X, A_AFTER_S
        leave_block_function
end_function dnk_present80_fast_decrypt
#endif
