/* Skein-512 for speed: three of the eight words are in registers at a time.
 *
 * The mixes of four rounds go in an order that needs only one load and one store for each,
 * which an exhaustive search found to be the fewest. A subkey word is added as its word
 * first comes in. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
/* The three slots. */
#define P 0
#define Q 8
#define R 16

#define T      r24
#define SUBKEY r25
#define ZERO   T                        /* within a mix */

#include "words.inc"

/* The frame, from Y. Z and X point at the key word and the tweak word that start the subkey. */
#define STATE 0
#define KEY   64                        /* k0 to k8, then k0 to k6 again */
#define TWEAK 192                       /* t0, t1, t2, t0 */
#define FRAME_BYTES 224

; 16 cycles each.
.macro load slot, word
        set_turn \slot, 0
    .irp i, BYTES
        ldd     \slot + \i, Y + STATE + 8 * \word + \i
    .endr
.endm

.macro store slot, word
    .irp i, BYTES
        find_byte \slot, \i
        std     Y + STATE + 8 * \word + \i, .Lbyte
    .endr
.endm

.macro replace slot, old, new
        store   \slot, \old
        load    \slot, \new
.endm

; Adds a word of the subkey. Word 5 must come before word 6.
.macro inject slot, word
        add_word \slot, Z, 8*\word
    .if \word == 5 || \word == 6
      .irp i, BYTES
        ld      T, X+
        add_byte \slot, \i, T
      .endr
    .elseif \word == 7
        add_small \slot, SUBKEY
    .endif
    .if \word % 2
        clr     ZERO                    ; an odd word is the last to come in before a mix
    .endif
.endm

; Moves `pointer` from the end of a ring of words back to its start. 4 or 5 cycles.
.macro wrap pointer, end, bytes
        mov     T, \pointer
        sub     T, YL
        cpi     T, \end
        brne    .Lwithin\@
        add_constant \pointer, \pointer+1, -\bytes
.Lwithin\@:
.endm

.macro next_subkey
        inc     SUBKEY
        adiw    ZL, 8
        wrap    30, KEY+72, 72
        sbiw    XL, 8
        wrap    26, TWEAK+24, 24
.endm

; A subkey and four rounds, from and to word 0 in P and word 2 in Q.
; Argument cDJ is the rotation count of round D for word J.
.macro four_rounds c00, c02, c04, c06, c10, c12, c14, c16, c20, c22, c24, c26, c30, c32, c34, c36
        inject  P, 0
        inject  Q, 2
        load    R, 1
        inject  R, 1
        mix     P, R, \c00
        replace P, 0, 3
        inject  P, 3
        mix     Q, P, \c02
        mix     Q, R, \c12
        replace Q, 2, 0
        mix     Q, P, \c10

        replace P, 3, 4
        replace Q, 0, 5
        inject  P, 4
        inject  Q, 5
        mix     P, Q, \c04
        replace Q, 5, 7
        replace R, 1, 6
        inject  R, 6
        inject  Q, 7
        mix     R, Q, \c06
        mix     P, Q, \c14
        replace Q, 7, 5
        mix     R, Q, \c16

        replace Q, 5, 1
        mix     P, Q, \c24
        replace P, 4, 3
        mix     R, P, \c26
        mix     R, Q, \c36
        replace R, 6, 4
        mix     R, P, \c34

        replace P, 3, 0
        replace R, 4, 5
        mix     P, R, \c20
        replace Q, 1, 2
        replace R, 5, 7
        mix     Q, R, \c22
        mix     P, R, \c30
        replace R, 7, 5
        mix     Q, R, \c32
        store   R, 5
        next_subkey
.endm

; Eight rounds take all 32 rotations.
.macro eight_rounds a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, aa, ab, ac, ad, ae, af, rest:vararg
        four_rounds \a0,\a1,\a2,\a3,\a4,\a5,\a6,\a7,\a8,\a9,\aa,\ab,\ac,\ad,\ae,\af
        four_rounds \rest
.endm

; Copies the chaining value at X to the frame and extends it. Clobbers Z.
.macro extend_key
        load_c240 R
        movw    ZL, YL
        add_constant ZL, ZH, KEY
        ldi     T, 8
1:
    .irp i, BYTES
        ld      P + \i, X+
        st      Z+, P + \i
        eor     R + \i, P + \i
    .endr
        dec     T
        breq    2f
        add_constant ZL, ZH, 64
    .irp i, BYTES
        std     Z + \i, P + \i
    .endr
        add_constant ZL, ZH, -64
        rjmp    1b
2:
    .irp i, BYTES
        st      Z+, R + \i
    .endr
.endm

; Writes t0, t1, t2, t0 at Z, from the tweak at X.
.macro extend_tweak
    .irp i, BYTES
        ld      r0, X+
        std     Z + \i, r0
        std     Z + 24 + \i, r0
      .if \i < 6
        std     Z + 8 + \i, r1
        std     Z + 16 + \i, r0
      .else
        mov     R + \i, r0
      .endif
    .endr
    .irp i, 6, 7
        ld      r0, X+
        std     Z + 8 + \i, r0
        eor     r0, R + \i
        std     Z + 16 + \i, r0
    .endr
.endm

.macro point pointer, offset
        movw    \pointer, YL
        add_constant \pointer, \pointer+1, \offset
.endm

; State = the block at X.
.macro copy_block
        movw    ZL, YL
        ldi     T, 8
1:  .rept 8
        ld      r0, X+
        st      Z+, r0
    .endr
        dec     T
        brne    1b
.endm

; The chaining value at Z = state ^ the block at X. Leaves Y past the state.
.macro feed_forward
        ldi     T, 8
1:  .rept 8
        ld      r0, Y+
        ld      r1, X+
        eor     r0, r1
        st      Z+, r0
    .endr
        dec     T
        brne    1b
.endm

; void dnk_skein512_fast_step(uint8_t chain[64], const uint8_t block[64], tweak). Stack: 248.
function dnk_skein512_fast_step
        open_frame FRAME_BYTES
        adiw    YL, 1
        push_range 22, 25
        movw    Q, r24
        movw    XL, r22
        copy_block
        movw    XL, r20
        point   30, TWEAK
        extend_tweak
        movw    XL, Q
        extend_key
        point   30, KEY
        point   26, TWEAK
        clr     SUBKEY
        load    P, 0
        load    Q, 2
.Leight_rounds:
        eight_rounds DNK_SKEIN512_ROTATIONS
        cpi     SUBKEY, 18
        breq    1f
        rjmp    .Leight_rounds
1:      inject  P, 0
        store   P, 0
        inject  Q, 2
        store   Q, 2
    .irp word, 1, 3, 4, 5, 6, 7
        load    R, \word
        inject  R, \word
        store   R, \word
    .endr
        pop_range 30, 31
        pop_range 26, 27
        feed_forward
        add_constant YL, YH, FRAME_BYTES-KEY-1
        close_frame
end_function dnk_skein512_fast_step
#endif
