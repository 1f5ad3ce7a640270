/* Skein-512 for speed: three of the eight words are in registers at a time.
 *
 * The mixes of four rounds go in an order that needs only one load and one store for each,
 * which an exhaustive search found to be the fewest. A subkey word is added as its word
 * leaves its last mix, and the first subkey as the key is copied. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
/* The three slots. */
#define P 0
#define Q 8
#define R 16

#define T      r24
#define SUBKEY r25

#define T_IN_MIXES 1

#include "words.inc"

/* The frame, from Y. Z and X point at the first key word and tweak word that the subkey takes. */
#define STATE 0
#define KEY   64                        /* k1 to k8, then k0 to k7 */
#define TWEAK 192                       /* t2, t1, t0, t2 */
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

; Adds a word of the subkey. Word 6 must come before word 5.
.macro inject slot, word
        add_word \slot, Z, 8*\word
    .if \word == 5 || \word == 6
        add_next_word \slot
    .elseif \word == 7
        need_zero
        add_byte \slot, 0, SUBKEY
      .irp i, 1, 2, 3, 4, 5, 6, 7
        add_byte \slot, \i, T
      .endr
    .endif
.endm

; The tweak words stand in falling order, so X is at the next pair but for the wrap. 8 or 9 cycles.
.macro next_subkey
        inc     SUBKEY
        adiw    ZL, 8
        mov     T, XL
        sub     T, YL
        forget_zero
        cpi     T, TWEAK + 24
        brlo    .Lwithin\@
        sbiw    XL, 24
.Lwithin\@:
.endm

; Four rounds and a subkey, from and to word 0 in P and word 2 in Q.
; Argument cDJ is the rotation count of round D for word J.
.macro four_rounds c00, c02, c04, c06, c10, c12, c14, c16, c20, c22, c24, c26, c30, c32, c34, c36
        load    R, 1
        mix     P, R, \c00
        replace P, 0, 3
        mix     Q, P, \c02
        mix     Q, R, \c12
        replace Q, 2, 0
        mix     Q, P, \c10

        replace P, 3, 4
        replace Q, 0, 5
        mix     P, Q, \c04
        replace Q, 5, 7
        replace R, 1, 6
        mix     R, Q, \c06
        mix     P, Q, \c14
        replace Q, 7, 5
        mix     R, Q, \c16

        replace Q, 5, 1
        mix     P, Q, \c24
        replace P, 4, 3
        mix     R, P, \c26
        mix     R, Q, \c36
        inject  R, 6
        inject  Q, 1
        replace R, 6, 4
        mix     R, P, \c34
        inject  R, 4
        inject  P, 3

        replace P, 3, 0
        replace R, 4, 5
        mix     P, R, \c20
        replace Q, 1, 2
        replace R, 5, 7
        mix     Q, R, \c22
        mix     P, R, \c30
        inject  P, 0
        inject  R, 7
        replace R, 7, 5
        mix     Q, R, \c32
        inject  Q, 2
        inject  R, 5
        store   R, 5
        next_subkey
.endm

; Eight rounds take all 32 rotations.
.macro eight_rounds a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, aa, ab, ac, ad, ae, af, rest:vararg
        four_rounds \a0,\a1,\a2,\a3,\a4,\a5,\a6,\a7,\a8,\a9,\aa,\ab,\ac,\ad,\ae,\af
        cpi     SUBKEY, 10              ; the one subkey where the key starts again
        brne    .Lwithin\@
        add_constant ZL, ZH, -72
.Lwithin\@:
        four_rounds \rest
.endm

; While the frame is being filled, Y moves about in it. This takes Y to an offset. 2 cycles.
.macro move_y offset
        add_constant YL, YH, \offset-.Ly
        .set    .Ly, \offset
.endm

; Writes t2, t1, t0, t2 from the tweak at X.
.macro extend_tweak
        move_y  TWEAK
        clr     Q
    .irp i, BYTES
        ld      P + \i, X+
        std     Y + 16 + \i, P + \i
    .endr
    .irp i, BYTES
      .if \i < 6
        std     Y + 8 + \i, Q
      .else
        ld      T, X+
        std     Y + 8 + \i, T
        eor     P + \i, T
      .endif
        std     Y + \i, P + \i
        std     Y + 24 + \i, P + \i
    .endr
.endm

.macro store_key slot, place
        move_y  KEY+8*(\place)
    .irp i, BYTES
        std     Y + \i, \slot + \i
    .endr
.endm

; Copies a word of the chaining value at Z to the key, and XORs it into R. Then slot = that word of
; the first subkey + the next word of the block at X.
.macro start_word slot, word
        set_turn \slot, 0
    .irp i, BYTES
        ldd     \slot + \i, Z + 8 * \word + \i
        eor     R + \i, \slot + \i
    .endr
    .if \word > 0
        store_key \slot, \word-1
    .endif
        store_key \slot, \word+8
        add_next_word \slot
    .if \word == 5
        move_y  TWEAK
        add_word \slot, Y, 16
    .elseif \word == 6                  ; t1, whose low bytes are zero
        move_y  TWEAK
        add_top_bytes \slot, T, 8+6
    .endif
.endm

; Fills the key and the state from the chaining value at Z and the block at X, but leaves word 0
; in P and word 2 in Q.
.macro start_words
        .set    .Lloaded, R
    .irp byte, DNK_SKEIN_C240
        ldi     .Lloaded, \byte
        .set    .Lloaded, .Lloaded + 1
    .endr
        adiw    XL, 8
    .irp word, 1, 2, 3, 4, 5, 6, 7
      .if \word == 2
        start_word Q, 2
      .else
        start_word P, \word
        move_y  0
        store   P, \word
      .endif
    .endr
        add_constant XL, XH, -64
        start_word P, 0
        store_key R, 7
        move_y  0
.endm

.macro point pointer, offset
        movw    \pointer, YL
        add_constant \pointer, \pointer+1, \offset
.endm

; The chaining value at Z = state ^ the block at X.
.macro feed_forward
    .irp word, 0, 1, 2, 3, 4, 5, 6, 7
      .if \word == 2
        .set    .Lslot, Q
      .else
        .set    .Lslot, P
      .endif
      .if \word != 0 && \word != 2
        load    P, \word
      .endif
      .irp i, BYTES
        ld      T, X+
        eor     T, .Lslot + \i
        st      Z+, T
      .endr
    .endr
.endm

; void dnk_skein512_fast_step(uint8_t chain[64], const uint8_t block[64], tweak). Stack: 248.
function dnk_skein512_fast_step
        open_frame FRAME_BYTES
        .set    .Ly, -1
        push_range 22, 25
        movw    ZL, r24
        movw    XL, r20
        extend_tweak
        movw    XL, r22
        start_words
        point   30, KEY
        point   26, TWEAK
        ldi     SUBKEY, 1
.Leight_rounds:
        forget_zero
        eight_rounds DNK_SKEIN512_ROTATIONS
        cpi     SUBKEY, 19
        breq    1f
        rjmp    .Leight_rounds
1:      pop_range 30, 31
        pop_range 26, 27
        feed_forward
        move_y  FRAME_BYTES-1
        close_frame
end_function dnk_skein512_fast_step
#endif
