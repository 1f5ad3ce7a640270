/* CMAC. A tag is made and verified by the same code, which T tells apart. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#include "modes.inc"

#define POLYNOMIAL         0x87
#define POLYNOMIAL64       0x1b
#define FIRST_PADDING_BYTE 0x80

; Moves the block, of COUNT bytes, to the stack, last byte on top, and leaves zeros.
.macro stash_block
        point_at 30, BLOCK
.Lstash\@:
        ld      BYTE, Z
        push    BYTE
        st      Z+, r1
        dec     COUNT
        brne    .Lstash\@
.endm

; Pops what stash_block pushed, and XORs it into the block, whose end and size are in Z and COUNT.
.macro add_stashed_block
.Ladd\@:
        pop     OTHER
        ld      BYTE, -Z
        eor     BYTE, OTHER
        st      Z, BYTE
        dec     COUNT
        brne    .Ladd\@
.endm

; block = block * x, big-endian. Leaves Z at the end of the block, and its size in COUNT.
.macro double_block
        ldd     COUNT, Y + SIZE
        point_z_past COUNT
        adiw    ZL, BLOCK
        movw    XL, ZL
        mov     OTHER, COUNT
        clc
.Ldouble\@:
        ld      BYTE, -X
        rol     BYTE
        st      X, BYTE
        dec     OTHER
        brne    .Ldouble\@
        ldi     OTHER, POLYNOMIAL
        sbrs    COUNT, 4
        ldi     OTHER, POLYNOMIAL64
        sbc     BYTE, BYTE
        and     OTHER, BYTE
        ld      BYTE, -Z
        eor     BYTE, OTHER
        st      Z+, BYTE
.endm

; Turns the block of the state at Y into the whole tag. The subkey takes the place of the block,
; which waits on the stack. A last block that is not full gets padding and a second doubling.
.macro finish_chain
        ldd     OFFSET, Y + USED
        ldd     COUNT, Y + SIZE
        point_z_past OFFSET
        sub     OFFSET, COUNT
        breq    .Lfull\@
        ldd     BYTE, Z + BLOCK
        subi    BYTE, FIRST_PADDING_BYTE
        std     Z + BLOCK, BYTE
.Lfull\@:
        stash_block
        push    OFFSET
        movw    r24, YL
        far_call dnk_mode_step
        pop     OFFSET
.Lagain\@:
        double_block
        tst     OFFSET
        ldi     OFFSET, 0
        brne    .Lagain\@
        add_stashed_block
        movw    r24, YL
        far_call dnk_mode_step
.endm

; dnk_status dnk_cmac_final(dnk_cmac_ctx *ctx, uint8_t *tag, size_t tag_length)
; dnk_cmac_verify has the same arguments, and dnk_cmac_settle is either, by T.
; Stack: 25, and the cipher's.
function dnk_cmac_final
        clt
        rjmp    1f
entry dnk_cmac_verify
        set
entry dnk_cmac_settle
1:      push_range 28, 29
        movw    YL, r24
        ldd     BYTE, Y + SIZE
        cp      BYTE, r20
        cpc     r1, r21
        brlo    2f
        cpse    r20, r1
        rjmp    4f
2:      ldi     r24, BAD_TAG_LENGTH
3:      times   STATE_BYTES, COUNT, st Y+, r1
        clr     r25
        pop_range 28, 29
        ret
4:      bld     r21, 0
        push_range 20, 23
        finish_chain
        pop_range 30, 31
        pop_range 20, 21
        bst     r21, 0
        point_at 26, BLOCK
        far_call dnk_mode_settle_tag
        rjmp    3b
end_function dnk_cmac_final

; The one-shot calls, with the size of a block in XL. Pushing the context is what sets it up.
; Stack: 26, and dnk_cmac_final's.
function dnk_cmac_whole
        push_range 28, 29
        times   STATE_BYTES-USED, XH, push r1
        push    XL
        push_in_order 22, 25
        read_stack_pointer
        bld     r0, 0
        push    r0
        push_range 18, 21
        point_at 24, 1
        movw    r22, r16
        movw    r20, r14
        far_call dnk_mode_absorb
        pop_range 22, 23
        pop_range 20, 21
        pop     r0
        bst     r0, 0
        point_at 24, 1
        far_call dnk_cmac_settle
        adiw    YL, STATE_BYTES
        write_stack_pointer
        pop_range 28, 29
        ret
end_function dnk_cmac_whole

; dnk_status name(cipher, tag, size_t tag_length, const void *message, size_t length)
.macro one_shot name, size, choose
function \name
        ldi     XL, \size
        \choose
        far_jump dnk_cmac_whole
end_function \name
.endm

one_shot dnk_cmac, 16, clt
one_shot dnk_cmac_verify_message, 16, set
one_shot dnk_cmac64, 8, clt
one_shot dnk_cmac64_verify_message, 8, set
#endif
