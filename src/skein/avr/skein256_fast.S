/* Skein-256 for speed: during the rounds, the state fills all 32 registers.
 *
 * To add a subkey, the top half of word 0 is pushed, which frees Y and two temporaries.
 * The code for ten subkeys runs twice, since the key words and the turns repeat after ten. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#define W0 24
#define W1 0
#define W2 8
#define W3 16
#define T  ZL
#define U  ZH

#define T_IN_MIXES 0

#include "words.inc"

/* The frame, from Y. */
#define PUSHED 1                        /* bytes 5, 6, 7 and 4 of word 0 */
#define KEY    5                        /* five words */
#define TWEAK  45
#define T2_TOP 55                       /* bytes 6 and 7 of t2; the others are those of t0 */
#define CHAIN  57                       /* pointers */
#define BLOCK  59
#define PASS   61                       /* minus the subkeys of earlier passes: 0 or -10 */
#define FRAME_BYTES 61

#define SECOND_PASS 1                   /* a bit that is set in -10 */

; The turns of the words before an even subkey or an odd one. The rotations of eight
; rounds add up to whole turns, so no register is ever moved.
.macro set_turns is_odd
        set_turn W0, 0
        set_turn W1, \is_odd
        set_turn W2, 0
        set_turn W3, -\is_odd
.endm

; Adds key word k to word 0, and pops its top half. Three bytes of the key are loaded where their
; sums belong; the fourth register does the popping, so its byte is added in the frame. 36 cycles.
.macro add_key_and_pop k
    .irp i, 0, 1, 2, 3
        ldd     T, Y + KEY + 8 * (\k) + \i
        add_byte W0, \i, T
    .endr
        ldd     T, Y + KEY + 8 * (\k) + 4
        ldd     U, Y + PUSHED + 3
        adc     U, T
        std     Y + PUSHED + 3, U
    .irp i, 7, 6, 5
        ldd     W0 + \i, Y + KEY + 8 * (\k) + \i
    .endr
    .irp i, 5, 6, 7
        pop     W0 + 4
        adc     W0 + \i, W0 + 4
    .endr
        pop     W0 + 4
.endm

; word += t0, t1 or t2. 24 cycles, or 6 for t1, whose low bytes are zero. Clobbers U.
.macro add_tweak_word word, which
    .if \which == 1
        add_top_bytes \word, U, TWEAK+TWEAK_FLAGS
    .else
      .irp i, BYTES
        .if \which == 2 && \i >= 6
        ldd     U, Y + T2_TOP + \i - 6
        .else
        ldd     U, Y + TWEAK + \i
        .endif
        add_byte \word, \i, U
      .endr
    .endif
.endm

.macro call_numbered name, number
    .irp n, 0, 1, 2, 3, 4, 5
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

; Adds subkey s, or s + 10 in the second pass. 139 cycles, and 30 or 48 for the tweak.
; Subkey 8 copies the pass to the T flag, and subkey 10 starts the second pass.
.macro add_subkey s
        set_turns \s%2
        push_each W0+4, W0+7, W0+6, W0+5
        read_stack_pointer
        ldd     T, Y + PASS
    .if \s <= 8
        sbrc    T, SECOND_PASS
        call_numbered .Ladd_tweak, (\s+10)%6
        sbrs    T, SECOND_PASS
    .endif
        call_numbered .Ladd_tweak, \s%6
    .if \s == 8
        bst     T, SECOND_PASS
    .endif
        subi    T, \s
    .if \s == 10
        std     Y + PASS, T
    .endif
        on_byte sub, W3, 0, T           ; W3 -= -s, where s is never 0
    .irp i, 1, 2, 3, 4, 5, 6, 7
        on_byte sbci, W3, \i, 0xff
    .endr
        add_word W1, Y, KEY+8*((\s+1)%5)
        add_word W2, Y, KEY+8*((\s+2)%5)
        add_word W3, Y, KEY+8*((\s+3)%5)
        add_key_and_pop \s%5
.endm

; Copies the tweak at Z to the frame, and extends it.
.macro extend_tweak
    .irp i, BYTES, 8, 9
        ld      \i, Z+
        std     Y + TWEAK + \i, \i
    .endr
    .irp i, 0, 1
        eor     6 + \i, TWEAK_FLAGS + \i
        std     Y + T2_TOP + \i, 6 + \i
    .endr
.endm

; Copies the chaining value at Z to the frame and extends it. Leaves k1 to k3 in words 1 to 3.
.macro extend_key
        .set    .Lcolumn, 0
    .irp c240, DNK_SKEIN_C240
        ldi     W0 + 1, \c240
        .set    .Lat, .Lcolumn
      .irp register, W0, W1+.Lcolumn, W2+.Lcolumn, W3+.Lcolumn
        ldd     \register, Z + .Lat
        std     Y + KEY + .Lat, \register
        eor     W0 + 1, \register
        .set    .Lat, .Lat + 8
      .endr
        std     Y + KEY + .Lat, W0 + 1
        .set    .Lcolumn, .Lcolumn + 1
    .endr
.endm

.macro load_pointer low, high, offset
        ldd     \low, Y + \offset
        ldd     \high, Y + \offset + 1
.endm

; After extend_key: state = the first subkey + the block at X.
.macro start_state
        set_turns 0
        adiw    XL, 8
        add_next_word W1
        add_next_word W2
        add_next_word W3
        rcall   .Ladd_tweak0
        movw    ZL, XL
        sbiw    ZL, 32
    .irp i, 4, 5, 6, 7
        ldd     W0, Z + \i
        std     Y + PUSHED + (\i - 1) % 4, W0
    .endr
    .irp i, 0, 1, 2, 3
        ldd     W0 + \i, Z + \i
    .endr
        add_key_and_pop 0
.endm

; The next byte at Z = register ^ the next byte at X. 5 cycles.
.macro put_byte register
        ld      r25, X+
        eor     r25, \register
        st      Z+, r25
.endm

; chain = state ^ block. Leaves Y at the frame.
.macro feed_forward
        push_each W0+7, W0+6, W0+5, W0+4
        read_stack_pointer
        load_pointer ZL, ZH, BLOCK
    .irp i, 0, 1, 2, 3
        ld      YL, Z+                  ; no other register is free yet
        eor     W0 + \i, YL
    .endr
        read_stack_pointer
        load_pointer ZL, ZH, CHAIN
    .irp i, 0, 1, 2, 3
        st      Z+, W0 + \i
    .endr
        load_pointer XL, XH, BLOCK
        adiw    XL, 4
    .rept 4
        pop     r24
        put_byte r24
    .endr
    .irp word, W1, W2, W3
      .irp i, BYTES
        put_byte \word+\i
      .endr
    .endr
.endm

; void dnk_skein256_fast_step(uint8_t chain[32], const uint8_t block[32], tweak). Stack: 83.
function dnk_skein256_fast_step
        open_frame FRAME_BYTES
        std     Y + CHAIN, r24
        std     Y + CHAIN + 1, r25
        std     Y + BLOCK, r22
        std     Y + BLOCK + 1, r23
        std     Y + PASS, r1
        movw    ZL, r20
        extend_tweak
        movw    ZL, r24
        movw    XL, r22
        extend_key
        start_state
.Lpass:
    .irp s, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10
        call_numbered .Lfour_rounds, (\s-1)%2
        add_subkey \s
      .if \s == 8
        brtc    1f                      ; subkey 18 is the last
        rjmp    .Lfeed_forward
1:
      .endif
    .endr
        rjmp    .Lpass

.Lfeed_forward:
        feed_forward
        adiw    YL, FRAME_BYTES
        close_frame

    .irp s, 0, 1, 2, 3, 4, 5
.Ladd_tweak\s:
        set_turns \s%2
        add_tweak_word W1, \s%3
        add_tweak_word W2, (\s+1)%3
        ret
    .endr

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
end_function dnk_skein256_fast_step
#endif
