; SHA-256 and SHA-512 in little flash: each operation on a word is a subroutine. The hash itself
; holds the working variables, while its old value waits on the stack, and the block is a ring
; of the last 16 words of the schedule.
;
; The file that includes this first defines W, ROUNDS, and the terms and steps of the four sigma
; functions (see add_sigma), with every step to the right.
#define FOR_SPEED 0

#define TEMP   (26-W)
#define SUM    (26-2*W)
#define WORD   (26-3*W)
#define MASKED XL
#define ROUND  XH                       /* STRIDE * t, which must fit in a byte */
#define STRIDE (16/W)

#include "sha2.inc"

; WORD = TEMP = W(t + ahead - 16), with Z just past it.
.macro load_tap ahead
        ldi     XL, STRIDE * \ahead
        rcall   .Lload_tap
.endm

.macro sha2_small name, initial, constants
function \name\()_compress
        push_range WORD, 17
        push_range 28, 29
        movw    YL, STATE
        adiw    YL, AT_HASH
        ldi     ROUND, DIGEST
1:      ld      r0, Y+                  ; Y stays at the block from here on
        push    r0
        dec     ROUND
        brne    1b

.Lround:
        load_tap 0
        cpi     ROUND, STRIDE * 16
        brsh    2f
        rjmp    .Lscheduled
2:      load_tap 9
        rcall   .Lkeep
        load_tap 1
        add_sigma SUM, WORD, SMALL_SIGMA_0
        load_tap 14
        add_sigma SUM, WORD, SMALL_SIGMA_1
        load_tap 0
        rcall   .Ladd
        rcall   .Lstore

.Lscheduled:                            ; WORD is W(t)
        rcall   .Lkeep
        point_at_table \constants
        mov     XL, ROUND
        rcall   .Lindex
        each_byte read_flash_table_next WORD+.Lbyte
        rcall   .Ladd_and_keep
        movw    ZL, YL
        sbiw    ZL, W
        rcall   .Ladd_next              ; h
        sbiw    ZL, 4 * W
        rcall   .Lload                  ; e
        add_sigma SUM, WORD, BIG_SIGMA_1
        clt
        rcall   .Lchoose                ; SUM is now T1
        sbiw    ZL, 2 * W
        rcall   .Lload                  ; d
        rcall   .Ladd
        adiw    ZL, W
        rcall   .Lstore                 ; the new e
        sbiw    ZL, 4 * W
        rcall   .Lload                  ; a
        add_sigma SUM, WORD, BIG_SIGMA_0
        set
        rcall   .Lchoose
        rcall   .Lstore                 ; the new a
        subi    ROUND, 256 - STRIDE
        cpi     ROUND, (STRIDE * ROUNDS) & 0xff
        breq    .Lfeed_forward
        rjmp    .Lround

.Lfeed_forward:
        ldi     XH, 8
3:      ldi     XL, W
        clc
4:      pop     r0
        ld      TEMP, -Y
        adc     TEMP, r0
        st      Y, TEMP
        dec     XL
        brne    4b
        dec     XH
        brne    3b
        sbiw    YL, AT_HASH
        movw    STATE, YL
        pop_range 28, 29
        pop_range WORD, 17
        ret

; Z is just past the first of three words x, y and z. Moves them a word up, and adds Ch(x, y, z)
; to SUM, or with the T flag Maj(x, y, z) = Ch(x ^ z, y, z). The slot of x holds that meanwhile.
.Lchoose:
        ldi     XL, W
5:      ld      r0, -Z
        ldd     TEMP, Z+W
        ldd     TEMP+1, Z+2*W
        std     Z+W, r0
        std     Z+2*W, TEMP
        std     Z+3*W, TEMP+1
        brtc    6f
        eor     r0, TEMP+1
6:      eor     TEMP, TEMP+1
        and     TEMP, r0
        eor     TEMP, TEMP+1
        st      Z, TEMP
        dec     XL
        brne    5b
.Ladd_next:                             ; SUM = WORD = SUM + the word at Z
        rcall   .Lload
.Ladd_and_keep:
        rcall   .Ladd
.Lkeep: copy_word SUM, WORD
        ret

.Ladd:  add_word WORD, SUM
        ret

.Lload_tap:
        add     XL, ROUND
        andi    XL, STRIDE * 15
        movw    ZL, YL
        rcall   .Lindex
.Lload: load_next_word WORD, Z
        copy_word TEMP, WORD
        ret

.Lstore:
        store_previous_word WORD, Z
        ret

.Lindex:                                ; Z += XL / STRIDE words
        .if W > STRIDE
        rcall   7f                      ; each such call runs the rest twice
7:      rcall   8f
        .endif
8:      add     ZL, XL
        adc     ZH, r1
        ret

        .irp    bits, 6, 5, 4, 3, 2
.Lrotate_temp_\bits:
        rcall   .Lrotate_temp_1
        .endr
.Lrotate_temp_1:
        rotate  TEMP, 1
        ret
end_function \name\()_compress

sha_interface \name, \initial
.endm
