/* Skein-256 for speed: during the rounds, the state fills all 32 registers.
 *
 * To add a subkey, the top half of word 0 is pushed, which frees Y and two temporaries.
 * There is no counter: the 19 subkeys are a list of calls. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#define W0 24
#define W1 0
#define W2 8
#define W3 16
#define T  ZL
#define U  ZH

#include "words.inc"

/* The frame, from Y. */
#define PUSHED 1                        /* bytes 4 to 7 of word 0 */
#define KEY    5                        /* five words */
#define TWEAK  45
#define T2_TOP 55                       /* bytes 6 and 7 of t2; the others are those of t0 */
#define CHAIN  57                       /* pointers */
#define BLOCK  59
#define FRAME_BYTES 60

; The turns of the words before an even subkey or an odd one. The rotations of eight
; rounds add up to whole turns, so no register is ever moved.
.macro set_turns is_odd
        set_turn W0, 0
        set_turn W1, \is_odd
        set_turn W2, 0
        set_turn W3, -\is_odd
.endm

; Adds s, which is in T, and the key words of subkey s. 121 cycles.
.macro add_key_words s
        add_small W3, T
        add_word W1, Y, KEY+8*((\s+1)%5)
        add_word W2, Y, KEY+8*((\s+2)%5)
        add_word W3, Y, KEY+8*((\s+3)%5)
    .irp i, BYTES
        ldd     T, Y + KEY + 8 * (\s % 5) + \i
      .if \i < 4
        add_byte W0, \i, T
      .else
        ldd     U, Y + PUSHED + \i - 4
        adc     U, T
        std     Y + PUSHED + \i - 4, U
      .endif
    .endr
.endm

; word += t0, t1 or t2. 24 cycles, or 6 for t1, whose low bytes are zero.
.macro add_tweak_word word, which
    .if \which == 1
        ldd     T, Y + TWEAK + TWEAK_FLAGS
        on_byte add, \word, 6, T
        ldd     T, Y + TWEAK + TWEAK_FLAGS + 1
        on_byte adc, \word, 7, T
    .else
      .irp i, BYTES
        .if \which == 2 && \i >= 6
        ldd     T, Y + T2_TOP + \i - 6
        .else
        ldd     T, Y + TWEAK + \i
        .endif
        add_byte \word, \i, T
      .endr
    .endif
.endm

.macro call_numbered name, number
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
      .if \n == \number
        rcall   \name\n
      .endif
    .endr
.endm

.macro push_each registers:vararg
    .irp reg, \registers
        push    \reg
    .endr
.endm

.macro pop_each registers:vararg
    .irp reg, \registers
        pop     \reg
    .endr
.endm

; Copies the chaining value at X and the tweak at Z to the frame, and extends both.
.macro extend_key_and_tweak
        load_c240 16
    .irp word, 0, 8, 16, 24
      .irp i, BYTES
        ld      r0, X+
        std     Y + KEY + \word + \i, r0
        eor     16 + \i, r0
      .endr
    .endr
    .irp i, BYTES
        std     Y + KEY + 32 + \i, 16 + \i
    .endr
    .irp i, BYTES, 8, 9
        ld      \i, Z+
        std     Y + TWEAK + \i, \i
    .endr
    .irp i, 0, 1
        eor     6 + \i, TWEAK_FLAGS + \i
        std     Y + T2_TOP + \i, 6 + \i
    .endr
.endm

.macro load_pointer low, high, offset
        ldd     \low, Y + \offset
        ldd     \high, Y + \offset + 1
.endm

.macro load_block
        load_pointer ZL, ZH, BLOCK
    .irp i, 0, 1, 2, 3
        ld      W0 + \i, Z+
    .endr
    .irp i, 0, 1, 2, 3
        ld      r0, Z+
        std     Y + PUSHED + \i, r0
    .endr
    .irp word, W1, W2, W3
      .irp i, BYTES
        ld      \word + \i, Z+
      .endr
    .endr
.endm

; chain = state ^ block. Pops the half of word 0.
.macro feed_forward
        push_each W0+3, W0+2, W0+1, W0
        load_pointer XL, XH, CHAIN
        load_pointer ZL, ZH, BLOCK
    .rept 8
        pop     r24
        ld      r25, Z+
        eor     r25, r24
        st      X+, r25
    .endr
    .irp word, W1, W2, W3
      .irp i, BYTES
        ld      r25, Z+
        eor     r25, \word + \i
        st      X+, r25
      .endr
    .endr
.endm

; void dnk_skein256_fast_step(uint8_t chain[32], const uint8_t block[32], tweak). Stack: 84.
function dnk_skein256_fast_step
        open_frame FRAME_BYTES
        std     Y + CHAIN, r24
        std     Y + CHAIN + 1, r25
        std     Y + BLOCK, r22
        std     Y + BLOCK + 1, r23
        movw    XL, r24
        movw    ZL, r20
        extend_key_and_tweak
        load_block
    .irp s, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18
        ldi     T, \s
        call_numbered .Ladd_key, \s%10
        call_numbered .Ladd_tweak, \s%6
      .if \s < 18
        pop_each 28, 29, 30, 31
        call_numbered .Lfour_rounds, \s%2
        push_each 31, 30, 29, 28
        read_stack_pointer
      .endif
    .endr
        feed_forward
        adiw    YL, FRAME_BYTES
        close_frame

.Lfour_rounds0:
        set_turns 0
        mix     W0, W1, 14
        mix     W2, W3, 16
        mix     W0, W3, 52, bytes=7
        mix     W2, W1, 57
        mix     W0, W1, 23
        mix     W2, W3, 40
        mix     W0, W3, 5
        mix     W2, W1, 37
        ret

.Lfour_rounds1:
        set_turns 1
        mix     W0, W1, 25
        mix     W2, W3, 33
        mix     W0, W3, 46
        mix     W2, W1, 12
        mix     W0, W1, 58
        mix     W2, W3, 22
        mix     W0, W3, 32
        mix     W2, W1, 32
        ret

    .irp s, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
.Ladd_key\s:
        set_turns \s%2
        add_key_words \s
        ret
    .endr

    .irp s, 0, 1, 2, 3, 4, 5
.Ladd_tweak\s:
        set_turns \s%2
        add_tweak_word W1, \s%3
        add_tweak_word W2, (\s+1)%3
        ret
    .endr
end_function dnk_skein256_fast_step
#endif
