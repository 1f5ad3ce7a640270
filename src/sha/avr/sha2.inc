; The functions of SHA-256 (W = 4) and SHA-512 (W = 8) on AVR.
;
; The file that includes this first defines W, FOR_SPEED, the word TEMP in r16 or above, and the
; register MASKED, also in r16 or above, which only the small sigmas use.
#define DIGEST (8 * W)
#include "words.inc"
#include "stream.inc"

; The working variables, as offsets in a hash.
#define AT_A (0*W)
#define AT_B (1*W)
#define AT_C (2*W)
#define AT_D (3*W)
#define AT_E (4*W)
#define AT_F (5*W)
#define AT_G (6*W)
#define AT_H (7*W)

; ---- The sigma functions -----------------------------------------------------
;
; Each is three rotations of x, XORed. Whole bytes cost nothing, so only the counts modulo 8
; matter, and Horner's rule shares even those:
;
;   TEMP = x;  rotate TEMP;  TEMP ^= x;  rotate TEMP;  TEMP ^= x;  rotate TEMP
;
; with x renamed by bytes at each XOR. .Lowed is the right rotation that TEMP has yet to undergo.
; Where the counts lie either side of a whole byte, it is quicker to finish TEMP with two terms
; and rotate x itself the other way for the third. A shift is a rotation of x without its low bits.

.macro rotate_temp bits
        .set    .Lowed, .Lowed - (\bits)
#if FOR_SPEED
        rotate  TEMP, \bits
#else
        .if \bits
        rcall   .Lrotate_temp_\bits
        .endif
#endif
.endm

; Byte .Lbyte of x, without the `dropped` low bits of the word, goes into TEMP.
.macro xor_term_byte x, dropped
        .set    .Linto, TEMP + (.Lbyte + W - .Lturn) % W
        .if \dropped <= 8 * .Lbyte
        eor     .Linto, \x+.Lbyte
        .elseif \dropped < 8 * .Lbyte + 8
        mov     MASKED, \x+.Lbyte
        andi    MASKED, (0xff << (\dropped % 8)) & 0xff
        eor     .Linto, MASKED
        .endif
.endm

; .Lturn = a rotation in bits, as a rotation in bytes.
.macro whole_bytes bits
        .if (\bits) % 8
        .error  "the steps of a sigma function do not add up to its rotations"
        .endif
        .set    .Lturn, ((\bits) / 8 + W) % W
.endm

; Adds x, rotated right by `count`, to what TEMP stands for; or shifted, if `shift` is that count.
.macro xor_term x, count, shift
        whole_bytes \count-.Lowed
        .if \shift == \count
        each_byte xor_term_byte \x, \shift
        .else
        each_byte xor_term_byte \x, 0
        .endif
.endm

; sum += the XOR of x rotated right by `first`, `second` and `third`, of which one may be named
; as a `shift`. After each term comes its step, a rotation by a few bits. If the last step goes
; against the first, it rotates x. Without FOR_SPEED, TEMP must be a copy of x already.
.macro add_sigma sum, x, first, step1, second, step2, third, step3, shift=0
#if FOR_SPEED
        copy_word TEMP, \x
#endif
        .set    .Lowed, \first
        .if \shift == \first
        andi    TEMP, (0xff << \shift) & 0xff
        .endif
        rotate_temp \step1
        xor_term \x, \second, \shift
        rotate_temp \step2
        .if (\step1) * (\step3) < 0
        rotate  \x, \step3
        xor_term \x, \third-(\step3), 0
        .else
        xor_term \x, \third, \shift
        rotate_temp \step3
        .endif
        whole_bytes .Lowed
        add_word \sum, TEMP, .Lturn
.endm

; ---- Ch and Maj, a byte at a time within each_byte ---------------------------

; sum += Ch(e, f, g) = g ^ (e & (f ^ g)), with g at Y + `offset`. Overwrites f. 6 cycles.
.macro add_choice_byte sum, e, f, offset
        ldd     r0, Y+\offset+W-1-.Lbyte
        eor     \f+.Lbyte, r0
        and     \f+.Lbyte, \e+.Lbyte
        eor     \f+.Lbyte, r0
        add_byte \sum, \f+.Lbyte
.endm

; sum += Maj(a, b, c) = a ^ ((a ^ b) & (a ^ c)), with c at Y + `offset`. Overwrites b. 7 cycles.
.macro add_majority_byte sum, a, b, offset
        ldd     r0, Y+\offset+W-1-.Lbyte
        eor     r0, \a+.Lbyte
        eor     \b+.Lbyte, \a+.Lbyte
        and     \b+.Lbyte, r0
        eor     \b+.Lbyte, \a+.Lbyte
        add_byte \sum, \b+.Lbyte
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
