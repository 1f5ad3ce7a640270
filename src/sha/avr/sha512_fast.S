/* SHA-512 for the fewest cycles. The registers hold only three words, so the working variables
 * are a window on the stack that slides down a word each round: nothing has to move. After each
 * 16 rounds the window goes back up, and the next 16 words of the schedule replace the block. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#define W         8
#define FOR_SPEED 1

#define WORD   2
#define SUM    10
#define TEMP   18
#define MASKED XL
#define INDEX  XH                       /* of the schedule, in the block */

#include "sha2.inc"

#define SLIDE (16 * W)
#define FRAME (SLIDE + DIGEST)

; One round, with Y at a, X at W(t) and Z at K(t). 437 cycles.
.macro round
        load_next_word SUM, X
        add_round_constant SUM
        load_word   WORD, Y, AT_H
        add_word    SUM, WORD
        load_word   WORD, Y, AT_E
        load_word   TEMP, Y, AT_F
        each_byte   add_choice_byte SUM, WORD, TEMP, AT_G
        add_sigma   SUM, WORD, 18, 1, 41, 1, 14, -2
        load_word   WORD, Y, AT_D
        add_word    WORD, SUM
        store_word  WORD, Y, AT_D
        load_word   WORD, Y, AT_A
        load_word   TEMP, Y, AT_B
        each_byte   add_majority_byte SUM, WORD, TEMP, AT_C
        add_sigma   SUM, WORD, 28, 2, 34, 2, 39, -1
        store_previous_word SUM, Y
.endm

.macro load_tap ahead
        point_at_tap INDEX, \ahead
        load_word WORD, Z, .Ltap
.endm

; Replaces W(t - 16), at Y, by W(t). About 230 cycles.
.macro schedule
        load_word   SUM, Y, 0
        load_tap    1
        add_sigma   SUM, WORD, 7, -1, 8, 0, 1, 1, shift=7
        load_tap    9
        add_word    SUM, WORD
        load_tap    14
        add_sigma   SUM, WORD, 19, -2, 61, -1, 6, -2, shift=6
        store_word  SUM, Y, 0
.endm

; Copies eight words from X to the top of the frame, whose bottom is at Y. Leaves Y at the copy.
.macro fill_window
        add_constant YL, YH, SLIDE
        ldi     TEMP, 8
.Lnext_word\@:
        .rept   W
        ld      r0, X+
        st      Y+, r0
        .endr
        dec     TEMP
        brne    .Lnext_word\@
        add_constant YL, YH, -DIGEST
.endm

function dnk_sha512_fast_compress
        push_range 2, 17
        push_range 28, 29
        read_stack_pointer
        add_constant YL, YH, -FRAME
        write_stack_pointer
        adiw    YL, 1
        movw    XL, STATE
        adiw    XL, AT_HASH
        fill_window                     ; which leaves X at the block
        point_at_table dnk_sha512_constants

.Lrounds:
        round
        repeat_for_16_rounds .Lrounds, dnk_sha512_constants
        add_constant XL, XH, -BLOCK
        ldi     TEMP, hi8(dnk_sha512_constants + 80 * W)
        cpi     ZL, lo8(dnk_sha512_constants + 80 * W)
        cpc     ZH, TEMP
        brne    1f
        rjmp    .Lfeed_forward

1:      movw    WORD, XL
        movw    XL, YL
        fill_window
        push_range 28, 31
        movw    YL, WORD
        clr     INDEX
.Lschedule:
        schedule
        adiw    YL, W
        inc     INDEX
        sbrs    INDEX, 4
        rjmp    .Lschedule
        movw    XL, YL
        add_constant XL, XH, -BLOCK
        pop_range 28, 31
        rjmp    .Lrounds

.Lfeed_forward:
        movw    ZL, XL
        add_constant ZL, ZH, -DIGEST
        ldi     TEMP, 8
2:      load_next_word WORD, Y
        load_next_word SUM, Z
        add_word SUM, WORD
        store_previous_word SUM, Z
        adiw    ZL, W
        dec     TEMP
        brne    2b
        add_constant ZL, ZH, -AT_BLOCK
        movw    STATE, ZL
        add_constant YL, YH, SLIDE-1
        write_stack_pointer
        pop_range 28, 29
        pop_range 2, 17
        ret
end_function dnk_sha512_fast_compress

sha_interface dnk_sha512_fast, dnk_sha512_initial
#endif
