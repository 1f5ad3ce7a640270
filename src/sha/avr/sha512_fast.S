/* SHA-512 for the fewest cycles. The registers hold only three words, so the working variables
 * are a window on the stack that slides down a word each round: nothing has to move. After each
 * 16 rounds the window goes back up, and the next 16 words of the schedule replace the block.
 *
 * There is no counter and no table: the 80 rounds are a list of calls, with each constant as
 * immediate operands. That takes 800 bytes more, and 23 cycles less a round. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#define W         8
#define FOR_SPEED 1

#define WORD   2
#define SUM    10
#define TEMP   18
#define SPARE  30
#define MASKED XL
#define INDEX  XH                       /* of the schedule, in the block */

#include "sha/sha512_constants.h"
#include "sha2.inc"

#define SLIDE (16 * W)
#define FRAME (SLIDE + DIGEST)

; ---- Rounds ------------------------------------------------------------------

; a = Maj(a, b, c) = b ^ ((a ^ b) & (b ^ c)), a byte at a time within each_byte. 8 cycles.
.macro majority_byte a
        ldd     r0, Y+AT_B+W-1-.Lbyte
        ldd     SPARE, Y+AT_C+W-1-.Lbyte
        eor     SPARE, r0
        eor     \a+.Lbyte, r0
        and     \a+.Lbyte, SPARE
        eor     \a+.Lbyte, r0
.endm

; One round, with Y at a, X at W(t), e in WORD and h + K(t) in TEMP. It leaves the new e in WORD
; and the new h in TEMP. 394 cycles.
.macro round
        load_next_word SUM, X
        add_word    SUM, TEMP
        load_word   TEMP, Y, AT_F
        each_byte   add_choice_byte SUM, WORD, TEMP, AT_G
        add_sigma   SUM, WORD, 18, 1, 41, 1, 14, -2
        load_word   WORD, Y, AT_A
        sigma       WORD, 28, 2, 34, 2, 39, -1, keep=1
        each_byte   majority_byte WORD
        add_word    WORD, TEMP, .Lturn
        add_word    WORD, SUM
        store_previous_word WORD, Y
        load_word   WORD, Y, AT_E       ; what was d
        add_word    WORD, SUM
        store_word  WORD, Y, AT_E
        load_word   TEMP, Y, AT_H
.endm

; TEMP += high:low, by subtracting its negative. The low half must not be zero. 8 cycles.
.macro add_immediate high, low
        subi    TEMP, -\low & 0xff
        .irp    i, 1, 2, 3
        sbci    TEMP+\i, (-\low >> (8 * \i)) & 0xff
        .endr
        .irp    i, 0, 1, 2, 3
        sbci    TEMP+4+\i, (~\high >> (8 * \i)) & 0xff
        .endr
.endm

#define HALVES(high, low) , high, low

; All the rounds, numbered from `first`, given the halves of their constants. 15 cycles a call.
.macro call_rounds first, halves:vararg
        .set    .Lhalves, 2 * \first
        .irp    half, \halves
        .if .Lhalves % 2 == 0
        .set    .Lhigh, \half
        .if .Lhalves == 0
        rcall   .Lfill_window
        .elseif .Lhalves % 32 == 0
        rcall   .Lnext_group
        .endif
        .else
        add_immediate .Lhigh, \half
        rcall   .Lround
        .endif
        .set    .Lhalves, .Lhalves + 1
        .endr
.endm

; ---- The schedule ------------------------------------------------------------
;
; Y is seven words below the slot of W(t), so that LDD reaches every tap that has not wrapped.

#define BEHIND (7 * W)

; x = the word at Y + `offset`, or a block further on while INDEX is under `until`. 20 or 21 cycles.
.macro load_tap x, offset, until
        movw    ZL, YL
        cpi     INDEX, \until
        brsh    .Lwithin\@
        add_constant ZL, ZH, BLOCK
.Lwithin\@:
        load_word \x, Z, \offset
.endm

; Replaces W(t - 16), which is also in WORD, by W(t), and moves on a word. About 215 cycles.
.macro schedule
        load_tap    SUM, BEHIND-2*W, 2
        sigma       SUM, 19, -2, 61, -1, 6, -2, shift=6
        load_tap    SUM, BEHIND-7*W, 7
        add_word    SUM, TEMP, .Lturn
        add_word    SUM, WORD
        adiw        YL, W
        inc         INDEX
        movw        ZL, YL
        cpi         INDEX, 16
        brne        .Lwithin\@
        add_constant ZL, ZH, -BLOCK
.Lwithin\@:
        load_word   WORD, Z, BEHIND     ; W(t - 15)
        add_sigma   SUM, WORD, 7, -1, 8, 0, 1, 1, shift=7, keep=1
        store_word  SUM, Y, BEHIND-W
.endm

; ---- The compression function ------------------------------------------------

; Adds the window at Y to the hash that ends at Z. Leaves Y past the window, and Z past the hash.
.macro feed_forward
        add_constant ZL, ZH, -DIGEST
        ldi     TEMP, 8
1:      load_next_word WORD, Y
        load_next_word SUM, Z
        add_word SUM, WORD
        store_previous_word SUM, Z
        adiw    ZL, W
        dec     TEMP
        brne    1b
.endm

function dnk_sha512_fast_compress
        push_range 2, 17
        push_range 28, 29
        read_stack_pointer
        add_constant YL, YH, -FRAME
        write_stack_pointer
        adiw    YL, 1
        movw    ZL, STATE
        adiw    ZL, AT_HASH
        movw    XL, STATE
        add_constant XL, XH, AT_BLOCK
        call_rounds 0 DNK_SHA512_CONSTANTS(HALVES)
        movw    ZL, XL
        add_constant ZL, ZH, -BLOCK
        feed_forward
        add_constant ZL, ZH, -AT_BLOCK
        movw    STATE, ZL
        add_constant YL, YH, SLIDE-1
        write_stack_pointer
        pop_range 28, 29
        pop_range 2, 17
        ret

.Lround:
        round
        ret

; With X past the block, computes its next 16 words, and goes on to move the window up.
.Lnext_group:
        push_range 28, 29
        movw    YL, XL
        add_constant YL, YH, -BLOCK-BEHIND
        load_word WORD, Y, BEHIND
        clr     INDEX
1:      schedule
        sbrs    INDEX, 4
        rjmp    1b
        movw    XL, YL
        add_constant XL, XH, BEHIND-BLOCK
        pop_range 28, 29
        movw    ZL, YL

; Copies eight words from Z to the top of the frame, whose bottom is at Y, and readies a round.
.Lfill_window:
        add_constant YL, YH, SLIDE
        ldi     TEMP, 8
1:      .rept   W
        ld      r0, Z+
        st      Y+, r0
        .endr
        dec     TEMP
        brne    1b
        add_constant YL, YH, -DIGEST
        load_word WORD, Y, AT_E
        load_word TEMP, Y, AT_H
        ret
end_function dnk_sha512_fast_compress

sha_interface dnk_sha512_fast, dnk_sha512_initial
#endif
