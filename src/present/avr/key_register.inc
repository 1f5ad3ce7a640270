; The 80-bit key register of PRESENT, in r8 (most significant) to r17.
; Its first eight bytes are the round key.

#define KEY      8
#define KEY_LAST 17

#define COUNTER_STEP 4                  /* the round counter is kept shifted to its place */
#define COUNTER_END  (32 * COUNTER_STEP)

; The register = the 10 bytes at X. 20 cycles.
.macro load_key
    .irp byte, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
        ld      KEY + \byte, X+
    .endr
.endm

; Passes the top nibble through a table of high nibbles. 13 cycles; clobbers Z.
.macro substitute_top_nibble table
        mov     ZL, KEY
        swap    ZL
        andi    ZL, 0x0f
        read_unaligned_table r0, \table
        ldi     ZL, 0x0f
        and     KEY, ZL
        or      KEY, r0
.endm

; XORs in the counter, rotates right by 19, and substitutes. Before the rotation, the
; five bits of the counter lie within one byte. 65 cycles; clobbers Z and r0.
.macro next_round_key counter
        eor     KEY + 5, \counter
        movw    ZL, KEY + 8
    .irp pair, 8, 6, 4, 2
        movw    KEY + \pair, KEY + \pair - 2
    .endr
        movw    KEY, ZL
        ldi     ZL, 3
.Lbit\@:
        mov     r0, KEY_LAST
        lsr     r0
    .irp byte, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
        ror     KEY + \byte
    .endr
        dec     ZL
        brne    .Lbit\@
        substitute_top_nibble dnk_present_sbox
.endm

; Undoes next_round_key. 62 cycles; clobbers Z and r0.
.macro previous_round_key counter
        substitute_top_nibble dnk_present_inverse_sbox
        ldi     ZL, 3
.Lbit\@:
        lsl     KEY_LAST
    .irp byte, 8, 7, 6, 5, 4, 3, 2, 1, 0
        rol     KEY + \byte
    .endr
        adc     KEY_LAST, r1
        dec     ZL
        brne    .Lbit\@
        movw    ZL, KEY
    .irp pair, 0, 2, 4, 6
        movw    KEY + \pair, KEY + \pair + 2
    .endr
        movw    KEY + 8, ZL
        eor     KEY + 5, \counter
.endm
