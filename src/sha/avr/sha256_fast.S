/* SHA-256 for the fewest cycles. a, b, e and f stay in registers. The other four variables take
 * turns in two pairs of slots of the hash, whose old value waits on the stack. After each 16
 * rounds, the next 16 words of the schedule replace the block. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#define W         4
#define FOR_SPEED 1

#define A    2
#define B    6
#define E    10
#define F    14
#define SUM  18
#define TEMP 22

; The schedule has the same registers under other names.
#define EVEN    2                       /* the last word with an even index */
#define ODD     6
#define OLDEST  10                      /* W(t - 16) */
#define SPARE   14
#define MASKED  18
#define PAIRS   19

#include "sha2.inc"

; One round, with Y at the hash, X at W(t) and Z at K(t). `c` to `h` are slots. It leaves the new
; a in `sum`, the new c in the slot of d, and the new g in the slot of h. 201 cycles.
.macro round a, sum, c, d, g, h
        load_word   \sum, Y, \h
        store_word  F, Y, \h
        each_byte   add_choice_byte \sum, E, F, \g
        copy_word   F, E
        add_sigma   \sum, E, 11, 2, 25, 1, 6, -2
        add_round_constant \sum
        load_next_word TEMP, X
        add_word    \sum, TEMP
        load_word   E, Y, \d
        add_word    E, \sum
        store_word  B, Y, \d
        each_byte   add_majority_byte \sum, \a, B, \c
        copy_word   B, \a
        add_sigma   \sum, \a, 13, -1, 22, -2, 2, 2
.endm

; Branches back unless Z has reached a multiple of 16 words in the table of constants.
.macro repeat_for_16_rounds target, constants
        mov     TEMP, ZL
        subi    TEMP, lo8(\constants)
        andi    TEMP, BLOCK - 1
        breq    .Lgroup_done\@
        rjmp    \target
.Lgroup_done\@:
.endm

; Replaces W(t - 2) in `word` by W(t), which it stores at Z + `offset`. Y is at W(t - 15) and X
; at W(t - 7). 100 cycles.
.macro schedule word, offset
        add_sigma   OLDEST, \word, 19, 1, 10, 1, 17, 1, shift=10
        load_next_word \word, X
        add_word    \word, OLDEST
        load_next_word OLDEST, Y
        copy_word   SPARE, OLDEST
        add_sigma   \word, SPARE, 3, 1, 18, 2, 7, -1, shift=3
        store_word  \word, Z, \offset
.endm

; Takes a pointer from the end of the block to its start, when so many pairs are left.
.macro wrap low, high, pairs
        cpi     PAIRS, \pairs
        brne    .Lwithin\@
        add_constant \low, \high, -BLOCK
.Lwithin\@:
.endm

; `transfer` is load_word or store_word.
.macro move_variables transfer
        \transfer A, Y, AT_A
        \transfer B, Y, AT_B
        \transfer E, Y, AT_E
        \transfer F, Y, AT_F
.endm

function dnk_sha256_fast_compress
        push_range 2, 17
        push_range 28, 29
        movw    YL, STATE
        adiw    YL, AT_HASH
        ldi     r18, 8
1:      load_next_word TEMP, Y
        push_range TEMP, TEMP+W-1
        dec     r18
        brne    1b
        point_at_table dnk_sha256_constants

.Lgroup:                                ; Y is at the block
        movw    XL, YL
        sbiw    YL, DIGEST
        move_variables load_word
.Lrounds:
        round   A, SUM, AT_C, AT_D, AT_G, AT_H
        round   SUM, A, AT_D, AT_C, AT_H, AT_G
        repeat_for_16_rounds .Lrounds, dnk_sha256_constants
        move_variables store_word
        adiw    YL, DIGEST
        cpi     ZL, lo8(dnk_sha256_constants + 64 * W)
        brne    2f
        rjmp    .Lfeed_forward

2:      push_range 30, 31
        movw    ZL, YL
        load_word EVEN, Y, 14*W
        load_word ODD, Y, 15*W
        load_next_word OLDEST, Y
        sbiw    XL, 7 * W
        ldi     PAIRS, 8
.Lschedule:
        schedule EVEN, 0
        wrap    XL, XH, 5
        wrap    YL, YH, 1
        schedule ODD, W
        adiw    ZL, 2 * W
        dec     PAIRS
        breq    3f
        rjmp    .Lschedule
3:      sbiw    YL, W
        pop_range 30, 31
        rjmp    .Lgroup

.Lfeed_forward:
        ldi     r18, 8
4:      pop_range TEMP, TEMP+W-1
        each_byte ld A+.Lbyte, -Y
        add_word A, TEMP
        store_word A, Y, 0
        dec     r18
        brne    4b
        sbiw    YL, AT_HASH
        movw    STATE, YL
        pop_range 28, 29
        pop_range 2, 17
        ret
end_function dnk_sha256_fast_compress

sha_interface dnk_sha256_fast, dnk_sha256_initial
#endif
