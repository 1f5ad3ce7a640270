; SHA-256 and SHA-512 in little flash: byte loops over big-endian words, with the sigma functions
; read from a table. The hash itself holds the working variables, and the block the schedule.
; After each round the first moves up a word and the second down, taking in their neighbours.
#include "sha2.inc"

; Indices from HL of the first byte of each part of the area.
#define PRODUCT   1                     /* two words, and two bytes for what a shift drops */
#define SUM       (PRODUCT+2*W+2)       /* becomes the new a */
#define HASH      (HASH_IN_AREA+1)
#define AT_D      (HASH+3*W)
#define AT_E      (HASH+4*W)
#define AT_H      (HASH+7*W)
#define AT_W(ahead) (HASH+DIGEST+(ahead)*W)

#define LAST(word) ((word)+W-1)

/* Bytes of the hash in each push. With 2, SHA-512 would not fit 1 KB. */
#define PUSHED (8/W)

#define HASH_IN_AREA DNK_SHA_COMPACT_HASH_AT(W)
#define AREA_BYTES   DNK_SHA_COMPACT_AREA_BYTES(W)
#include "stream.inc"

; to += x.
.macro add_word to, x
        movw    bc, #LAST(\x) << 8 | LAST(\to)
        call    !.Ladd
.endm

; Moves `count` words from the index `from` to `to`, a word above or below. Clobbers DE.
.macro move_words to, from, count
        movw    ax, hl
    .if \to > \from
        addw    ax, #\from + \count * W - 2
    .else
        addw    ax, #\to
    .endif
        movw    de, ax
        mov     b, #\count * W / 2
    .if \to > \from
1:      movw    ax, [de]
        movw    [de+W], ax
        decw    de
        decw    de
    .else
1:      movw    ax, [de+W]
        movw    [de], ax
        incw    de
        incw    de
    .endif
        dec     b
        bnz     $1b
.endm

; A term of a sigma function, as where its product begins and the multiplier. A rotation is the
; XOR of the two words of x << (8W - count). A shift lies a word further on, so that only the
; upper of its two words is in the product.
.macro term count, shift
        .set    .Lwhole, (\count - 1) / 8
    .if \count == \shift
        .byte   PRODUCT + W + .Lwhole
    .else
        .byte   PRODUCT + .Lwhole
    .endif
        .byte   1 << (8 * (.Lwhole + 1) - \count)
.endm

; A row of the table, for to = addend + a sigma function of x.
.macro sigma_row to, addend, x, first, second, third, shift=0
        .byte   \x
        term    \first, \shift
        term    \second, \shift
        term    \third, \shift
        .byte   LAST(\addend), LAST(\to)
.endm

.macro sha2_compact name
flash_table \name\()_sigmas
        sigma_row SUM, SUM, AT_E, BIG_SIGMA_1
        sigma_row SUM, SUM, HASH, BIG_SIGMA_0
        sigma_row AT_W(16), AT_W(0), AT_W(1), SMALL_SIGMA_0
        sigma_row AT_W(16), AT_W(16), AT_W(14), SMALL_SIGMA_1
end_table \name\()_sigmas

enter_and_save_hash \name, HASH, bytes=PUSHED
        movw    de, #CONSTANTS
.Lround:
        movw    bc, #W << 8 | LAST(SUM)
1:      mov     a, [de]                 ; SUM = K(t), which is little-endian
        mov     [hl+c], a
        incw    de
        dec     c
        dec     b
        bnz     $1b
        push    de
        add_word SUM, AT_H
        add_word SUM, AT_W(0)
        movw    bc, #AT_E - HASH
        call    !.Ladd_choice
        movw    de, #_\name\()_sigmas
        call    !.Ladd_sigma
        add_word AT_D, SUM
        call    !.Ladd_sigma
        movw    ax, [sp+0]
        cmpw    ax, #CONSTANTS + (ROUNDS - 15) * W
        bnc     $2f                     ; the schedule is 16 words ahead, and complete
        call    !.Ladd_sigma
        call    !.Ladd_sigma
        add_word AT_W(16), AT_W(9)
2:      movw    bc, #0xff00
        call    !.Ladd_choice
        move_words HASH, SUM, 8
        move_words AT_W(0), AT_W(1), 16
        pop     de
        movw    ax, de
        cmpw    ax, #CONSTANTS + ROUNDS * W
        bnz     $.Lround
        feed_forward_and_return HASH, bytes=PUSHED

; The word that ends at index C += the word that ends at B. 10 clocks a byte.
.Ladd:  mov     x, #W
        clr1    cy
1:      mov     a, [hl+b]
        addc    a, [hl+c]
        mov     [hl+c], a
        dec     b
        dec     c
        dec     x
        bnz     $1b
        ret

; SUM += Ch(x ^ (z & B), y, z), for the three words from offset C of the hash. That is Ch(x, y, z)
; if B is 0, and Maj(x, y, z) if it is 0xff. 17 clocks a byte. Clobbers DE.
.Ladd_choice:
        push    hl
        movw    ax, hl
        movw    de, ax
        xch     a, x
        add     a, c
        xch     a, x
        addc    a, #0                   ; which leaves CY clear
        movw    hl, ax
        mov     c, #W
1:      mov     a, [hl+LAST(HASH+2*W)]
        and     a, b
        xor     a, [hl+LAST(HASH)]
        mov     x, a
        mov     a, [hl+LAST(HASH+W)]
        xor     a, [hl+LAST(HASH+2*W)]
        and     a, x
        xor     a, [hl+LAST(HASH+2*W)]
        mov     x, a
        mov     a, [de+LAST(SUM)]
        addc    a, x
        mov     [de+LAST(SUM)], a
        decw    hl
        decw    de
        dec     c
        bnz     $1b
        pop     hl
        ret

; Does the row of the table at DE, and leaves DE at the next. MULU shifts a byte by any count,
; and its two halves go into adjacent bytes of the product. 17 clocks a byte for each term.
.Ladd_sigma:
        mov     c, #2 * W
        clrb    a
1:      mov     [hl+c], a
        dec     c
        bnz     $1b
        mov     a, [de]
        mov     b, a
.Lterm: incw    de
        mov     a, [de]
        incw    de
        mov     c, a
        cmp     a, #SUM
        mov     a, [de]
        bnc     $.Lfold                 ; that was the addend, not another term
        push    de
        push    bc
        mov     d, a
        mov     e, #W
2:      mov     a, d
        mov     x, a
        mov     a, [hl+b]
        mulu    x
        xor     a, [hl+c]
        mov     [hl+c], a
        inc     c
        mov     a, x
        xor     a, [hl+c]
        mov     [hl+c], a
        inc     b
        dec     e
        bnz     $2b
        pop     bc
        pop     de
        br      $.Lterm
.Lfold: incw    de
        mov     b, a
        push    hl
        mov     x, #W
3:      mov     a, [hl+LAST(PRODUCT)]
        xor     a, [hl+LAST(PRODUCT+W)]
        addc    a, [hl+c]
        mov     [hl+b], a
        decw    hl
        dec     x
        bnz     $3b
        pop     hl
        ret
end_kernel \name
.endm
