; The interface of a SHA variant on AVR: buffering and padding round its compression function,
;
;   dnk_shaN_state *NAME_compress(dnk_shaN_state *state)
;
; which compresses the block into the hash, may overwrite the block, and returns its argument.
; FOR_SPEED spends about 70 bytes on quicker copying and a quicker stack frame.

#define STATE 24                        /* r25:r24, which _init and _update also preserve */
#define USED  r19                       /* bytes of the block */
#define LENGTH_BYTES (2 * W)

; low:high = the address of the first unused byte of the block.
.macro point_into_block low, high
        movw    \low, STATE
        add     \low, USED
        adc     \high, r1
        advance \low, \high, AT_BLOCK
.endm

; void NAME_init(ctx). It leaves r20-r25 alone.
.macro sha_init name, initial
function \name\()_init
        movw    XL, STATE
        .rept   AT_HASH
        st      X+, r1
        .endr
        point_at_table \initial
        ldi     r18, DIGEST
1:      read_flash_table_next r0
        st      X+, r0
        dec     r18
        brne    1b
        ret
end_function \name\()_init
.endm

; void NAME_update(ctx, part, length). 11 cycles a byte, or a little over 5 for speed.
.macro sha_update name
function \name\()_update
        movw    XL, r22
        movw    ZL, STATE
        ldd     USED, Z+AT_BUFFERED
.Lnext_block:
        point_into_block ZL, ZH
#if FOR_SPEED
1:      cpi     USED, BLOCK - 8 + 1
        brsh    3f
        subi    r20, 8
        sbci    r21, 0
        brcs    2f
        .rept   8
        ld      r0, X+
        st      Z+, r0
        .endr
        subi    USED, -8
        rjmp    1b
2:      add_constant r20, r21, 8
#endif
3:      cpi     USED, BLOCK
        breq    .Lfull
        subi    r20, 1
        sbci    r21, 0
        brcs    .Ltaken
        ld      r0, X+
        st      Z+, r0
        inc     USED
        rjmp    3b
.Ltaken:
        movw    ZL, STATE
        std     Z+AT_BUFFERED, USED
        ret

.Lfull: push_range 20, 21
        push_range 26, 27
        far_call \name\()_compress
        pop_range 26, 27
        pop_range 20, 21
        movw    ZL, STATE
4:      ld      r0, Z                   ; count the block
        inc     r0
        st      Z+, r0
        breq    4b
        clr     USED
        rjmp    .Lnext_block
end_function \name\()_update
.endm

; void NAME_final(ctx, digest), and NAME_final_bits(ctx, digest, last, bits). They meet at
; NAME_finish, with the byte that holds the padding bit in r20 and the bits before it in r18.
.macro sha_final name
function \name\()_final_bits
        andi    r18, 7
        ldi     r21, 0x80
        mov     r19, r18
        rjmp    2f
1:      lsr     r21
2:      dec     r19
        brpl    1b
        or      r20, r21
        neg     r21
        and     r20, r21
        far_jump \name\()_finish
end_function \name\()_final_bits

function \name\()_final
        ldi     r20, 0x80
        ldi     r18, 0
\name\()_finish:
        push_range 22, 23
        push    r18
        movw    ZL, STATE
        ldd     USED, Z+AT_BUFFERED
.Lpad:  point_into_block XL, XH
        mov     r21, USED
1:      st      X+, r20
        clr     r20
        inc     r21
        cpi     r21, BLOCK
        brne    1b
        cpi     USED, BLOCK - LENGTH_BYTES
        brlo    .Llength
        far_call \name\()_compress
        clr     USED
        clr     r20
        rjmp    .Lpad

.Llength:                               ; r23:r18 = 8 * (BLOCK * blocks + buffered) + bits
        movw    ZL, STATE
        .irp    register, r19, r20, r21, r22, r18
        ld      \register, Z+
        .endr
        clr     r23
        .rept   8 / W
        lsl     r18                     ; the count of bytes now adjoins the count of blocks
        .endr
        .rept   W / 4
        lsl     r18
        .irp    register, r19, r20, r21, r22, r23
        rol     \register
        .endr
        .endr
        pop     r0
        or      r18, r0
        .irp    register, r18, r19, r20, r21, r22, r23
        st      -X, \register
        .endr
        far_call \name\()_compress

        pop_range 26, 27
        movw    ZL, STATE
        ldi     r18, STATE_BYTES
2:      cpi     r18, STATE_BYTES - DIGEST + 1
        brlo    3f
        ldd     r0, Z+AT_HASH           ; the digest is read just ahead of the wiping
        st      X+, r0
3:      st      Z+, r1
        dec     r18
        brne    2b
        ret
end_function \name\()_final
.endm

; void NAME(digest, message, length)
.macro sha_one_shot name
function \name
        movw    XL, YL
#if FOR_SPEED
        read_stack_pointer
        add_constant YL, YH, -STATE_BYTES
        write_stack_pointer
#else
        ldi     r18, STATE_BYTES
1:      push    r1
        dec     r18
        brne    1b
        read_stack_pointer
#endif
        push_range 24, 25
        movw    STATE, YL
        adiw    STATE, 1
        movw    YL, XL
        far_call \name\()_init
        far_call \name\()_update
        pop_range 22, 23
        far_call \name\()_final
#if FOR_SPEED
        movw    XL, YL
        read_stack_pointer
        add_constant YL, YH, STATE_BYTES
        write_stack_pointer
        movw    YL, XL
#else
        ldi     r18, STATE_BYTES
2:      pop     r0
        dec     r18
        brne    2b
#endif
        ret
end_function \name
.endm

.macro sha_interface name, initial
        sha_init \name, \initial
        sha_update \name
        sha_final \name
        sha_one_shot \name
.endm
