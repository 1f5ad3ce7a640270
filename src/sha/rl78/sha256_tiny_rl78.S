/* The SHA-256 kernel for the least flash. A round is a program of one-byte steps on a temporary
 * word T. The block and the hash are rings, which turn by a word each round, so nothing moves. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#define W 4
#include "sha2.inc"

; Indices from HL of the first byte of each part of the area.
#define T    1
#define RING (T+DNK_SHA_TINY_BLOCK_AT)
#define HASH (T+DNK_SHA_TINY_HASH_AT)

; An operand is its place in a ring, before 4 * (t + 1) is added. Bit 0 means the hash.
#define SCHEDULE(ahead) ((((ahead)+15)%16)*W)
#define VARIABLE(index) (((14-(index))%8)*W+1)
#define VAR_A VARIABLE(0)
#define VAR_B VARIABLE(1)
#define VAR_C VARIABLE(2)
#define VAR_D VARIABLE(3)
#define VAR_E VARIABLE(4)
#define VAR_F VARIABLE(5)
#define VAR_G VARIABLE(6)
#define VAR_H VARIABLE(7)

; The steps.
#define ROTATE(bits)    (32-(bits))             /* T >>>= bits */
#define XOR(operand)    (0x40+operand)          /* T ^= operand */
#define AND(operand)    (0x42+operand)          /* T ^= operand & that of the step before */
#define ADD_TO(operand) (0x80+operand)          /* operand += T, then T = 0 */
#define DROP(bits)      (0x100-(1<<(bits)))     /* clears up to 6 low bits of T */

; The rest of T = (T >>> first) ^ (x >>> second) ^ (x >>> third), by Horner's rule.
.macro sigma x, first, second, third
        .byte   ROTATE((\first - \second + 32) % 32), XOR(\x)
        .byte   ROTATE((\second - \third + 32) % 32), XOR(\x), ROTATE(\third)
.endm

; T begins as K(t). The slot of h becomes the new a, d the new e, and W(t) becomes W(t + 16).
flash_table dnk_sha256_tiny_round
        .byte   ADD_TO(VAR_H)
        .byte   XOR(SCHEDULE(0)), ADD_TO(VAR_H)
        .byte   XOR(VAR_G), AND(VAR_E), AND(VAR_F), ADD_TO(VAR_H)       ; Ch = g ^ ge ^ ef
        .byte   XOR(VAR_E)
        sigma   VAR_E, 6, 11, 25
        .byte   ADD_TO(VAR_H)
        .byte   XOR(VAR_H), ADD_TO(VAR_D)

        .byte   XOR(VAR_A), XOR(VAR_A)                                  ; only to name a
        .byte   AND(VAR_B), AND(VAR_C), AND(VAR_A), ADD_TO(VAR_H)       ; Maj = ab ^ bc ^ ca
        .byte   XOR(VAR_A)
        sigma   VAR_A, 2, 13, 22
        .byte   ADD_TO(VAR_H)

        .byte   XOR(SCHEDULE(1)), DROP(3)
        sigma   SCHEDULE(1), 3, 7, 18
        .byte   ADD_TO(SCHEDULE(0))
        .byte   XOR(SCHEDULE(9)), ADD_TO(SCHEDULE(0))
        .byte   XOR(SCHEDULE(14)), DROP(6), ROTATE(6), DROP(4)
        sigma   SCHEDULE(14), 4, 17, 19
        .byte   ADD_TO(SCHEDULE(0))
        .set    .Lsteps, . - _dnk_sha256_tiny_round
end_table dnk_sha256_tiny_round

enter_and_save_hash dnk_sha256_tiny, HASH, bytes=1
        movw    de, #CONSTANTS
        clrb    b                       ; 4t, which comes back to 0 after 64 rounds
.Lround:
        mov     c, #W
1:      mov     a, [de]                 ; T = K(t), which is little-endian
        mov     [hl+c], a
        incw    de
        inc     b
        dec     c
        bnz     $1b
        mov     c, #256 - .Lsteps       ; counts up to 0

.Lstep: push    bc
        mov     a, (_dnk_sha256_tiny_round+.Lsteps-256)[c]
        cmp     a, #XOR(0)
        bc      $.Lrotate
        cmp     a, #DROP(6)
        bnc     $.Ldrop
        push    ax
        add     a, b
        and     a, #15 * W + 1
        bf      a.0, $2f
        or      a, #8 * W               ; the hash is a ring of 8, which turns the other way
        xor     a, #31 * W + 1
2:      add     a, #RING + W - 1        ; which leaves CY clear
        mov     b, a                    ; B and C are at the last bytes of the operand and of T
        mov     c, #W
        pop     ax
        bt      a.7, $.Ladd

        push    bc
        bt      a.1, $3f                ; X is at the operand of the step before
        mov     a, b
        mov     x, a                    ; XOR takes its operand twice
3:      mov     a, [hl+b]
        dec     b
        xch     a, x
        xch     a, b
        xch     a, x
        and     a, [hl+b]
        dec     b
        xor     a, [hl+c]
        mov     [hl+c], a
        dec     c
        bnz     $3b
        pop     ax
        mov     x, a
        br      $.Lnext

.Ladd:  clrb    a
        xch     a, [hl+c]
        addc    a, [hl+b]
        mov     [hl+b], a
        dec     b
        dec     c
        bnz     $.Ladd
        br      $.Lnext

.Ldrop: and     a, [hl+T+W-1]
        mov     [hl+T+W-1], a
        br      $.Lnext

.Lrotate:                               ; to the left, a bit at a time, in AX:BC
        push    de
        mov     e, a
        movw    ax, [hl+T+2]
        xch     a, x
        movw    bc, ax
        movw    ax, [hl+T]
        xch     a, x
4:      mov1    cy, a.7
        rolwc   bc, 1
        rolwc   ax, 1
        dec     e
        bnz     $4b
        xch     a, x
        movw    [hl+T], ax
        movw    ax, bc
        xch     a, x
        movw    [hl+T+2], ax
        pop     de

.Lnext: pop     bc
        inc     c
        bnz     $.Lstep
        cmp0    b
        bnz     $.Lround
        feed_forward_and_return HASH, bytes=1
end_kernel dnk_sha256_tiny
#endif
