; The functions of SHA-256 (W = 4) and SHA-512 (W = 8) on AVR.
;
; The file that includes this first defines W, FOR_SPEED, the word TEMP in r16 or above, and the
; register MASKED, also in r16 or above, which only the small sigmas use. A sigma that keeps its
; argument needs the pair SPARE too.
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

; As `rotate x, bit` and then xor_term, for a bit of 1 or -1, but x passes through the pair SPARE
; and is kept. EOR leaves the carry alone. W/2 cycles more, and another 1 to the left.
.macro xor_term_through_spare x, count, bit
        whole_bytes \count-.Lowed
        .if \bit > 0
        mov     r0, \x
        lsr     r0
        .set    .Lbyte, W - 1
        .else
        mov     r0, \x+W-1
        lsl     r0
        .set    .Lbyte, 0
        .endif
        .rept   W
        .if .Lbyte % 2 == (1 + \bit) / 2
        movw    SPARE, \x+.Lbyte/2*2
        .endif
        .if \bit > 0
        ror     SPARE+.Lbyte%2
        .else
        rol     SPARE+.Lbyte%2
        .endif
        eor     TEMP+(.Lbyte+W-.Lturn)%W, SPARE+.Lbyte%2
        .set    .Lbyte, .Lbyte - (\bit)
        .endr
.endm

; The XOR of x rotated right by `first`, `second` and `third`, of which one may be named as a
; `shift`. It is left as TEMP, to be rotated right by .Lturn bytes. After each term comes its step,
; a rotation by a few bits. If the last step goes against the first, it rotates x, unless `keep`
; is set. Without FOR_SPEED, TEMP must be a copy of x already.
.macro sigma x, first, step1, second, step2, third, step3, shift=0, keep=0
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
        .if (\step1) * (\step3) >= 0
        xor_term \x, \third, \shift
        rotate_temp \step3
        .elseif \keep
        xor_term_through_spare \x, \third-(\step3), \step3
        .else
        rotate  \x, \step3
        xor_term \x, \third-(\step3), 0
        .endif
        whole_bytes .Lowed
.endm

; sum += a sigma function of x.
.macro add_sigma sum, x, first, step1, second, step2, third, step3, shift=0, keep=0
        sigma   \x, \first, \step1, \second, \step2, \third, \step3, \shift, \keep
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
