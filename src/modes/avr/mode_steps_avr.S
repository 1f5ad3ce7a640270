/* The steps that the modes are made of. mode_steps.h says what each does. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#include "modes.inc"

; void dnk_mode_flush(dnk_mode_state *state)
; void dnk_mode_step(dnk_mode_state *state)
; Both end in the cipher, so they take only its stack.
function dnk_mode_flush
        movw    ZL, r24
        ldd     BYTE, Z + USED
        cpse    BYTE, r1
        rjmp    1f
        ret
entry dnk_mode_step
        movw    ZL, r24
1:      std     Z + USED, r1
        adiw    r24, BLOCK
        movw    r22, r24
        movw    r20, r24
        ldd     r24, Z + KEY
        ldd     r25, Z + KEY + 1
        ld      r0, Z
        ldd     ZH, Z + FUNCTION + 1
        mov     ZL, r0
        through_z ijmp
end_function dnk_mode_flush

; *Z++ ^= *X++. 7 cycles.
.macro absorb_byte
        ld      BYTE, X+
        ld      OTHER, Z
        eor     BYTE, OTHER
        st      Z+, BYTE
.endm

#define NEXT   14
#define LENGTH 16

; void dnk_mode_absorb(dnk_mode_state *state, const void *part, size_t length)
; 183 cycles a block beside the cipher's. Stack: 8, and the cipher's.
function dnk_mode_absorb
        push_range NEXT, LENGTH+1
        push_range 28, 29
        movw    YL, r24
        movw    XL, r22
        movw    LENGTH, r20
        test_word LENGTH
        breq    3f
        if_block_has_room 2f
        tst     OFFSET                  ; a size of 0: the state was wiped
        breq    3f
1:      movw    NEXT, XL
        movw    r24, YL
        far_call dnk_mode_step
        movw    XL, NEXT
        ldd     COUNT, Y + SIZE
        clr     OFFSET
2:      take_bytes LENGTH
        for_each_byte absorb_byte
        test_word LENGTH
        brne    1b
3:      pop_range 28, 29
        pop_range NEXT, LENGTH+1
        ret
end_function dnk_mode_absorb

; void dnk_mode_xor(uint8_t *out, const uint8_t *a, const uint8_t *b, uint8_t length)
; Stack: 2.
function dnk_mode_xor
        movw    XL, r22
        movw    ZL, r20
        mov     COUNT, r18
        movw    r22, YL
        movw    YL, r24
        for_each_byte xor_byte
        movw    YL, r22
        ret
end_function dnk_mode_xor

; For assembly only. Copies the right tag, COUNT bytes at X, to Z; or if T is set, compares the
; two. r24 = DNK_OK or DNK_BAD_TAG. Preserves T. Stack: 2.
function dnk_mode_settle_tag
        clr     r24
1:      ld      BYTE, X+
        brts    2f
        st      Z, BYTE
2:      ld      OTHER, Z+
        eor     OTHER, BYTE
        or      r24, OTHER
        dec     COUNT
        brne    1b
        cpse    r24, r1
        ldi     r24, BAD_TAG
        ret
end_function dnk_mode_settle_tag
#endif
