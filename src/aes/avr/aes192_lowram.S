/* AES-192 for the least RAM: each round key is derived as it is needed, as odd_words.inc says.
 * A loop holds three rounds, in which the six words on the stack are all replaced. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#define FRAME 24
#define SLOT(j, age, row) Y + 1 + 4 * (((j) + 3 * (age)) % 6) + (row)
#include "odd_words.inc"

; The schedule as FIPS 197 has it, in r0-r23, with columns 1 and 3 where the rounds want them.
#define ROUND_KEY(row, col) (4*((0x541302>>(4*(col)))&15)+(row))
#define LAST_COLUMN 5
#include "key_schedule.inc"

; Puts the six words in the registers on the stack, as u[0..2] and the three before. 60 cycles.
.macro store_odd_words
    .irp j, 0, 1, 2
    .irp row, 0, 1, 2, 3
        eor     ROUND_KEY(\row,2*\j), ROUND_KEY(\row,2*\j+1)
        std     SLOT(\j,0,\row), ROUND_KEY(\row,2*\j+1)
        std     SLOT(\j,1,\row), ROUND_KEY(\row,2*\j)
    .endr
    .endr
.endm

; word = SubWord(RotWord(word)) ^ Rcon, and Rcon goes back a step. 21 cycles.
.macro substitute_and_rotate word
        select_sbox dnk_aes_sbox
        mov     ZL, \word
        lookup  TEMP0
    .irp row, 0, 1, 2
        mov     ZL, \word + \row + 1
        lookup  \word+\row
    .endr
        mov     \word + 3, TEMP0
        eor     \word, RCON
        lsr     RCON
        select_sbox dnk_aes_inverse_sbox
.endm

; Columns 1 and 3 hold u[2r + 2] and u[2r + 3]. They become u[2r - 3] and u[2r - 2], which are
; what columns 0 and 2 of round key r differ by from columns 1 and 3. 32 cycles, and any f.
.macro previous_words round
        .set    .Lround, \round
    .if \round == 0
        substitute_and_rotate COLUMN_1
    .endif
    .irp row, 0, 1, 2, 3
        eor     COLUMN_1 + \row, COLUMN_3 + \row
        std     SLOT(2*\round+3,0,\row), COLUMN_1 + \row
    .endr
    .if \round == 1
        substitute_and_rotate COLUMN_3
    .endif
    .irp row, 0, 1, 2, 3
        ldd     ZL, SLOT(2*\round+4,0,\row)
        eor     COLUMN_3 + \row, ZL
        std     SLOT(2*\round+4,0,\row), COLUMN_3 + \row
    .endr
.endm

; Between them, the two columns of a pair turn that difference into the odd column. Row 3 asks
; for columns 1 and 2 first, and the other rows for 0 and 3. 44 cycles a round.
.macro backward_key_get dst, row, col
        .set    .Lis_first, ((\col) ^ ((\col) >> 1) ^ ((\row) / 3) ^ 1) & 1
    .if .Lis_first && ((\col) & 1)
        ldd     \dst, SLOT(PAIR(\col),0,\row)
        eor     ODD(\row,\col), \dst
    .else
        mov     \dst, ODD(\row,\col)
        .if ((\col) & 1) == 0
        ldd     ODD(\row,\col), SLOT(PAIR(\col),0,\row)
        .endif
        .if .Lis_first
        eor     \dst, ODD(\row,\col)
        .endif
    .endif
.endm

; Both directions start with the key in the registers, X at `in`, and the S-box selected.
.macro start_block_function
        enter_block_function FRAME
        movw    ZL, r24
        movw    XL, r20
        load_round_key
        select_sbox dnk_aes_sbox
        ldi     RCON, 1
        ldi     POLY, POLYNOMIAL
.endm

; The first key addition and lookups, which only ZH tells apart for the two directions.
function dnk_aes192_lowram_load_block
        .set    .Lbackward, 0
        .set    .Lround, 0
        store_odd_words
        load_block
        ret
end_function dnk_aes192_lowram_load_block

; void dnk_aes192_lowram_encrypt(const dnk_aes192_lowram_key *key, uint8_t out[16],
;                                const uint8_t in[16]). Stack: 48.
function dnk_aes192_lowram_encrypt
        start_block_function
        far_call dnk_aes192_lowram_load_block
    .irp row, 0, 1, 2, 3
        ldd     COLUMN_1 + \row, SLOT(2,0,\row)
    .endr
        rjmp    2f
1:      forward_round 0
        next_word 2
2:      next_word 3, rotates=1, substitutes=1
        forward_round 1
        next_word 4
        next_word 5
        forward_round 2, substitutes=1
        next_word 0, rotates=1
        next_word 1
        brcs    3f                      ; the eighth constant has left RCON
        rjmp    1b
3:      .set    .Lround, 0
        load_out_pointer 26, FRAME
        store_ciphertext
        leave_block_function FRAME
end_function dnk_aes192_lowram_encrypt

; The same arguments. Runs the schedule forwards in registers, then backwards beside the rounds.
; Stack: 48.
function dnk_aes192_lowram_decrypt
        start_block_function
1:      next_round_key
        lsl     RCON
        brcc    1b
        ldi     RCON, 0x80
        select_sbox dnk_aes_inverse_sbox
        far_call dnk_aes192_lowram_load_block
        .set    .Lbackward, 1
        rjmp    3f
2:      unmix_substitute
3:      previous_words 2
        unshift_add_key
    .irp round, 1, 0
        unmix_substitute
        previous_words \round
        unshift_add_key
    .endr
        brcs    4f                      ; the first constant has left RCON
        rjmp    2b
4:      load_out_pointer 30, FRAME
        store_plaintext
        leave_block_function FRAME
end_function dnk_aes192_lowram_decrypt
#endif
