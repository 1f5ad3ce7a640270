/* SHA-1, with all five working variables in registers. The block is a ring of the last 16 words
 * of the schedule. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#define W         4
#define DIGEST    20
#define FOR_SPEED 1

#define A     2
#define B     6
#define C     10
#define D     14
#define E     18                        /* a scratch word, once it is in SUM */
#define SUM   22
#define ROUND XH
#define INDEX XL                        /* ROUND modulo 16 */

#include "words.inc"
#include "stream.inc"

.macro xor_tap_byte
        ldd     r0, Z+.Ltap+W-1-.Lbyte
        eor     SUM+.Lbyte, r0
.endm

; SUM = W(t) = (SUM ^ W(t - 14) ^ W(t - 8) ^ W(t - 3)) <<< 1, which is stored at Y. 63 cycles.
.macro schedule
        .irp    ahead, 2, 8, 13
        point_at_tap INDEX, \ahead
        each_byte xor_tap_byte
        .endr
        rotate  SUM, -1
        store_word SUM, Y, 0
.endm

; E = Ch(b, c, d) = d ^ (b & (c ^ d)). 14 cycles.
.macro choose
        copy_word E, C
        combine eor, E, D
        combine and, E, B
        combine eor, E, D
.endm

; E = b ^ c ^ d. 10 cycles.
.macro parity
        copy_word E, B
        combine eor, E, C
        combine eor, E, D
.endm

.macro and_difference_byte
        mov     r0, D+.Lbyte
        eor     r0, C+.Lbyte
        and     E+.Lbyte, r0
.endm

; E = Maj(b, c, d) = c ^ ((b ^ c) & (d ^ c)). 22 cycles.
.macro majority
        copy_word E, B
        combine eor, E, C
        each_byte and_difference_byte
        combine eor, E, C
.endm

; SUM += a constant, by subtracting its negative. 4 cycles.
.macro add_stage_constant constant
        subi    SUM, -\constant & 0xff
        sbci    SUM+1, (-\constant >> 8) & 0xff
        sbci    SUM+2, (-\constant >> 16) & 0xff
        sbci    SUM+3, (-\constant >> 24) & 0xff
.endm

function dnk_sha1_fast_compress
        push_range 2, 17
        push_range 28, 29
        movw    YL, STATE
        adiw    YL, AT_HASH
        .irp    variable, A, B, C, D, E
        load_next_word \variable, Y
        .endr
        clr     ROUND
.Lgroup:
        clr     INDEX

.Lround:                                ; Y is at W(t - 16), or at first W(t)
        load_word SUM, Y, 0
        cpi     ROUND, 16
        brlo    1f
        schedule
1:      add_word SUM, E
        cpi     ROUND, 40
        brsh    .Lthird_stage
        cpi     ROUND, 20
        brsh    .Lsecond_stage
        add_stage_constant 0x5a827999
        choose
        rjmp    .Lmix
.Lsecond_stage:
        add_stage_constant 0x6ed9eba1
        rjmp    .Lparity
.Lthird_stage:
        cpi     ROUND, 60
        brsh    .Lfourth_stage
        add_stage_constant 0x8f1bbcdc
        majority
        rjmp    .Lmix
.Lfourth_stage:
        add_stage_constant 0xca62c1d6
.Lparity:
        parity
.Lmix:  add_word SUM, E
        copy_word E, A
        rotate  E, 3
        add_word SUM, E, 3              ; a <<< 5 is a >>> 27
        copy_word E, D
        copy_word D, C
        copy_word C, B
        rotate  C, 2
        copy_word B, A
        copy_word A, SUM
        adiw    YL, W
        inc     ROUND
        inc     INDEX
        sbrs    INDEX, 4
        rjmp    .Lround
        add_constant YL, YH, -BLOCK
        cpi     ROUND, 80
        breq    2f
        rjmp    .Lgroup

2:      ldi     ROUND, 5                ; add each variable to the hash, as it passes through E
3:      each_byte ld SUM+.Lbyte, -Y
        add_word SUM, E
        store_word SUM, Y, 0
        copy_word E, D
        copy_word D, C
        copy_word C, B
        copy_word B, A
        dec     ROUND
        brne    3b
        sbiw    YL, AT_HASH
        movw    STATE, YL
        pop_range 28, 29
        pop_range 2, 17
        ret
end_function dnk_sha1_fast_compress

sha_interface dnk_sha1_fast, dnk_sha1_initial
#endif
