/* Rijndael with a 256-bit block and key on the AES extension, with an expanded key.
 * The block does not fit in registers, so each round copies it from one buffer on the
 * stack, at Y, to the other, at Z. X walks through the key. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#include "ext_rounds.inc"
#include "ext_keys.inc"

#define ROUNDS      14
#define BLOCK_BYTES 32

#define COLUMN(row) (14+(row))
#define KEY_BYTE    18
#define COUNT       r19
#define OUT         r22
#define SPARE_PAIR  r24

; Where row `row` of a column comes from: ShiftRows moves the rows by 0, 1, 3 and 4.
#define SHIFTED(row, col, sign) (4*(((col)+(sign)*((row)+(row)/2))&7)+(row))

; Takes (key, out, in): makes the buffers, and points X at the key, Y at `in`, Z at a buffer.
.macro enter_block_function
        push_range 14, 17
        push_range 28, 29
        read_stack_pointer
        add_constant YL, YH, -2*BLOCK_BYTES
        write_stack_pointer
        movw    ZL, YL
        adiw    ZL, 1
        movw    XL, r24
        movw    YL, r20
.endm

.macro leave_block_function
        read_stack_pointer
        add_constant YL, YH, 2*BLOCK_BYTES
        write_stack_pointer
        clr     r1
        pop_range 28, 29
        pop_range 14, 17
        ret
.endm

; First buffer = `in` + the round key at X. Then Y is that buffer, and Z the other. 252 cycles.
.macro add_first_key
        ldi     COUNT, BLOCK_BYTES / 4
.Lcolumn\@:
    .irp row, 0, 1, 2, 3
        ld      COLUMN(\row), Y+
    .endr
    .irp row, STORED_ROWS
        ld      KEY_BYTE, X+
        eor     COLUMN(\row), KEY_BYTE
    .endr
    .irp row, 0, 1, 2, 3
        st      Z+, COLUMN(\row)
    .endr
        dec     COUNT
        brne    .Lcolumn\@
        movw    YL, ZL
        sbiw    YL, BLOCK_BYTES
        ldi     COUNT, ROUNDS - 1
.endm

; Swaps the buffers, and repeats `loop` until only the last round is left, which writes `out`.
.macro next_round loop
        movw    SPARE_PAIR, YL
        movw    YL, ZL
        movw    ZL, SPARE_PAIR
        dec     COUNT
        breq    .Llast\@
        rjmp    \loop
.Llast\@:
        movw    ZL, OUT
.endm

; Writes half of a column, which it mixes from COLUMN. 8 cycles.
.macro mix_and_store op, row, col
        mix_half \op, \row, COLUMN(0), COLUMN(1), COLUMN(2), COLUMN(3)
        std     Z + 4 * \col + \row, SUM
        std     Z + 4 * \col + \row + 1, SUM + 1
.endm

; COLUMN(row) = that byte after InvShiftRows, InvSubBytes and AddRoundKey. X steps back. 5 cycles.
.macro unsubstitute row, col
        ldd     COLUMN(\row), Y + SHIFTED(\row,\col,-1)
        ld      KEY_BYTE, -X
        aesinvsbox COLUMN(\row), KEY_BYTE
.endm

long_init_function dnk_rijndael256_ext_expanded_init, key_words=8, words=8*(ROUNDS+1)

; void dnk_rijndael256_ext_expanded_encrypt(const key *key, uint8_t out[32], const uint8_t in[32])
; Stack: 72.
function dnk_rijndael256_ext_expanded_encrypt
        enter_block_function
        add_first_key
1:
    .irp col, 0, 1, 2, 3, 4, 5, 6, 7
      .irp row, 0, 1, 2, 3
        ldd     COLUMN(\row), Y + SHIFTED(\row,\col,1)
      .endr
      .irp row, 2, 0
        ld      SUM, X+
        ld      SUM + 1, X+
        mix_and_store aesenc, \row, \col
      .endr
    .endr
        next_round 1b
    .irp col, 0, 1, 2, 3, 4, 5, 6, 7
      .irp row, STORED_ROWS
        ldd     r0, Y + SHIFTED(\row,\col,1)
        ld      KEY_BYTE, X+
        aessbox KEY_BYTE, r0
        std     Z + 4 * \col + \row, KEY_BYTE
      .endr
    .endr
        leave_block_function
end_function dnk_rijndael256_ext_expanded_encrypt

; The inverse, with the same arguments. It reads the key backwards. Stack: 72.
function dnk_rijndael256_ext_expanded_decrypt
        enter_block_function
        add_constant XL, XH, ROUNDS*BLOCK_BYTES
        add_first_key
        sbiw    XL, BLOCK_BYTES
1:
    .irp col, 7, 6, 5, 4, 3, 2, 1, 0
      .irp row, 1, 0, 3, 2
        unsubstitute \row, \col
      .endr
        mix_and_store aesdec, 0, \col
        mix_and_store aesdec, 2, \col
    .endr
        next_round 1b
    .irp col, 7, 6, 5, 4, 3, 2, 1, 0
      .irp row, 1, 0, 3, 2
        unsubstitute \row, \col
        std     Z + 4 * \col + \row, COLUMN(\row)
      .endr
    .endr
        leave_block_function
end_function dnk_rijndael256_ext_expanded_decrypt
#endif
