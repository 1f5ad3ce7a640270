/* The loop of CTR, which CCM and GCM use too. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#include "modes.inc"

#define OUT    12
#define IN     14
#define LENGTH 16
#define STATE  22                       /* while Y points at the output */

; block = cipher(counter). 17 cycles beside the cipher's.
.macro next_key_stream
        point_at 22, BLOCK
        point_at 20, COUNTER
        load_word 24, KEY
        load_word 30, FUNCTION
        through_z icall
.endm

; Adds 1 to the low 32 bits of a counter of COUNT bytes, leaving C clear if they overflow.
; GCM's counter may be secret, so this takes 23 cycles whatever it holds.
.macro count_up
        point_z_past COUNT
    .irp digit, 1, 2, 3, 4
        ldd     BYTE, Z + COUNTER - \digit
        .if \digit == 1
        subi    BYTE, 0xff
        .else
        sbci    BYTE, 0xff
        .endif
        std     Z + COUNTER - \digit, BYTE
    .endr
.endm

; Carries on from count_up through the rest of a public counter, then goes to `done`.
.macro carry_further done
        adiw    ZL, COUNTER - 4
        ldi     OTHER, 4
.Ldigit\@:
        ld      BYTE, -Z
        inc     BYTE
        st      Z, BYTE
        brne    \done
        inc     OTHER
        cpse    OTHER, COUNT
        rjmp    .Ldigit\@
        rjmp    \done
.endm

; void dnk_ctr_crypt(dnk_ctr_ctx *ctx, uint8_t *out, const void *in, size_t length)
; 207 cycles a block beside the cipher's. Stack: 10, and the cipher's.
function dnk_ctr_crypt
        test_word 18
        brne    1f
        ret
1:      push_range OUT, LENGTH+1
        push_range 28, 29
        movw    YL, r24
        movw    OUT, r22
        movw    IN, r20
        movw    LENGTH, r18
        if_block_has_room 3f
2:      next_key_stream
        ldd     COUNT, Y + SIZE
        clr     OFFSET
        count_up
        ldd     BYTE, Y + COUNTS_32_BITS
        sbrs    BYTE, 0
        brcc    4f
3:      take_bytes LENGTH
        movw    STATE, YL
        movw    YL, OUT
        movw    XL, IN
        for_each_byte xor_byte
        movw    IN, XL
        movw    OUT, YL
        movw    YL, STATE
        cpse    LENGTH, r1
        rjmp    2b
        cpse    LENGTH + 1, r1
        rjmp    2b
        pop_range 28, 29
        pop_range OUT, LENGTH+1
        ret
4:      carry_further 3b
end_function dnk_ctr_crypt
#endif
