/* The counter's everyday calls, in half the flash of counter.c, whose steps these are. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#include "arch/avr.inc"
#include "state/layout.h"

#define LIMIT DNK_RECORD_VALUE

; dnk_status dnk_counter_open(dnk_counter_ctx *ctx, size_t address)
function dnk_counter_open
        movw    ZL, r24
        std     Z + DNK_RECORD_ADDRESS, r22
        std     Z + DNK_RECORD_ADDRESS + 1, r23
        ldi     r22, DNK_COPY_HEAD + 4
        std     Z + DNK_RECORD_COPY, r22
        std     Z + DNK_RECORD_SIZE, r22
        ldi     r22, DNK_COUNTER_MARK
        std     Z + DNK_RECORD_MARK, r22
        std     Z + DNK_COUNTER_LEFT, r1
        std     Z + DNK_COUNTER_LEFT + 1, r1
        far_jump dnk_record_load
end_function dnk_counter_open

; dnk_status dnk_counter_next(dnk_counter_ctx *ctx, uint32_t *number)
function dnk_counter_next
        movw    ZL, r24
        ldd     r18, Z + DNK_RECORD_MARK
        ldi     r24, DNK_STATUS_BAD_STORAGE
        cpi     r18, DNK_COUNTER_MARK
        brne    3f
        ldd     r24, Z + DNK_COUNTER_LEFT
        ldd     r25, Z + DNK_COUNTER_LEFT + 1
        sbiw    r24, 1
        brcc    1f

        ldd     r18, Z + LIMIT + 1      ; limit += the stride, whose low byte is 0
        ldd     r19, Z + LIMIT + 2
        ldd     r20, Z + LIMIT + 3
        subi    r18, hi8(0x10000 - DNK_COUNTER_STRIDE)
        sbci    r19, 0xff
        sbci    r20, 0xff
        ldi     r24, DNK_STATUS_EXHAUSTED
        brcc    3f
        std     Z + LIMIT + 1, r18
        std     Z + LIMIT + 2, r19
        std     Z + LIMIT + 3, r20
        push_range 22, 23
        far_call dnk_record_save_z
        pop_range 22, 23
        cpse    r24, r1
        ret
        ldi     r24, lo8(DNK_COUNTER_STRIDE - 1)
        ldi     r25, hi8(DNK_COUNTER_STRIDE - 1)

1:      std     Z + DNK_COUNTER_LEFT, r24
        std     Z + DNK_COUNTER_LEFT + 1, r25
        movw    XL, r22                 ; *number = limit - left - 1
        adiw    ZL, LIMIT
        ldi     r18, 4
        sec
2:      ld      r0, Z+
        sbc     r0, r24
        st      X+, r0
        mov     r24, r25                ; it ends as 0, which is DNK_OK
        ldi     r25, 0
        dec     r18
        brne    2b
3:      ldi     r25, 0
        ret
end_function dnk_counter_next
#endif
