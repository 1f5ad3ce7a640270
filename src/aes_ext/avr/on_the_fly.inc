; AES-128 with each round key derived as it is needed. The key holds the first round key
; and then the last, from which decryption starts.
;
; The block and the round key fill all 32 registers. Mixing needs SUM and Z, so meanwhile
; the word of the round key that lives there, word 2, is on the stack.
#include "ext_rounds.inc"

; Words 0, 1 and 3 in r18-r29; word 2 in r30, r31, r0 and r1.
#define KEY(row, col) ((18+4*((col)^((col)>>1))+(row))&31)
#define LAST_ROUND_KEY 16               /* its offset in the key */

; ---- Entry and exit ----------------------------------------------------------

; 36 cycles.
.macro save_registers
        push_range 2, 17
        push_range 28, 29
.endm

; 41 cycles.
.macro restore_registers_and_return
        clr     r1
        pop_range 28, 29
        pop_range 2, 17
        ret
.endm

; Loads `rows` of a word of the round key at Y + `offset`, and adds them to the state.
; 3 cycles a byte.
.macro load_and_add_key offset, col, rows:vararg
    .irp row, \rows
        ldd     KEY(\row,\col), Y + \offset + 4 * \col + \row
        eor     STATE(\row,\col), KEY(\row,\col)
    .endr
.endm

; Takes (key, out, in): pushes `out`, points Y at the key, and loads the block. Then loads
; and adds as much of the round key as leaves Y, Z and SUM alone. 68 cycles.
.macro load_block_and_most_of_key offset
        push_range 22, 23
        movw    XL, r20
        movw    YL, r24
        load_block
        load_and_add_key \offset, 0, 0, 1, 2, 3
        load_and_add_key \offset, 1, 0, 1, 2, 3
        load_and_add_key \offset, 3, 0, 1
.endm

; ---- The key schedule --------------------------------------------------------

; 8 cycles.
.macro push_word_2
    .irp row, 0, 1, 2, 3
        push    KEY(\row,2)
    .endr
.endm

; 8 cycles.
.macro pop_word_2
    .irp row, 3, 2, 1, 0
        pop     KEY(\row,2)
    .endr
.endm

; For each of `words` in turn: word 0 += SubWord(RotWord(word 3)), or another word += the
; one before it. Each step undoes itself. Rcon is added apart. 4 cycles a word.
.macro step_key words:vararg
    .irp col, \words
    .irp row, 0, 1, 2, 3
      .if \col == 0
        aessbox KEY(\row,0), KEY((\row+1)&3,3)
      .else
        eor     KEY(\row,\col), KEY(\row,\col-1)
      .endif
    .endr
    .endr
.endm

; ---- Mixing in place ---------------------------------------------------------

; As mix_half, and for aesenc it adds the round key. 4 cycles, 5 with a key to fetch.
.macro mix_keyed_half op, row, col, bytes:vararg
    .ifc \op,aesenc
      .if \col != 2                     ; park_half sees to word 2
        movw    SUM, KEY(\row,\col)
      .endif
    .endif
        mix_half \op, \row, \bytes
.endm

; Z = SUM. Encryption swaps them, since Z holds the key of the next half. 1 or 6 cycles.
.macro park_half op
    .ifc \op,aesenc
      .irp byte, 0, 1
        eor     30 + \byte, SUM + \byte
        eor     SUM + \byte, 30 + \byte
        eor     30 + \byte, SUM + \byte
      .endr
    .else
        movw    ZL, SUM
    .endif
.endm

; Mixes the columns, and takes row r of column c from column c + r * `shift`.
;
; Each column reads one byte of four different pairs. Two MOVs then carry the unread bytes
; of two of those pairs into the gaps of the other two. Going through the columns against
; the shift, the pairs so emptied are the homes of the next two halves to be computed, so
; every round leaves the same layout. Only the first half waits in Z. 15 moves in all.
.macro mix_in_place op, shift
        .set    .Lrow_1, STATE(1,2+\shift)
    .irp turn, 0, 1, 2, 3
        .set    .Lcol, (2 - \turn * \shift) & 3
        .set    .Lrow_0, STATE(0,.Lcol)
        .set    .Lrow_2, STATE(2,.Lcol+2)
        .set    .Lrow_3, STATE(3,.Lcol-\shift)
        .set    .Lcarried, STATE(2,.Lcol-\shift)        ; row 2 of the last column
      .if \turn == 3
        .set    .Lrow_2, .Lcarried
      .endif
        mix_keyed_half \op, 2, .Lcol, .Lrow_0, .Lrow_1, .Lrow_2, .Lrow_3
      .if \turn == 0
        park_half \op
      .else
        movw    STATE(2,.Lcol), SUM
      .endif
        mix_keyed_half \op, 0, .Lcol, .Lrow_0, .Lrow_1, .Lrow_2, .Lrow_3
      .if \turn < 3
        mov     .Lrow_1, STATE(1,.Lcol)
        mov     .Lrow_2, .Lcarried
      .endif
        movw    STATE(0,.Lcol), SUM
    .endr
        movw    STATE(2,2), ZL
.endm

; ---- Encryption --------------------------------------------------------------

; SubBytes, ShiftRows, MixColumns and AddRoundKey. Leaves word 2 on the stack. 66 cycles.
.macro encrypt_round
        push_word_2
        mix_in_place aesenc, 1
.endm

; pair += rows `row` and `row` + 1 of a column of SubBytes(ShiftRows(state)). 2 cycles.
.macro substitute_half pair, row, col
        aessbox \pair, STATE(\row,\col+\row)
        aessbox \pair+1, STATE(\row+1,\col+\row+1)
.endm

; Stores half a column of the ciphertext at Z, given its `key`. 7 cycles.
.macro store_last_half key, row, col
        movw    r18, \key
        substitute_half 18, \row, \col
        st      Z+, r18
        st      Z+, r19
.endm

; The last round, into `out`, which it pops. 58 cycles.
.macro store_ciphertext
        substitute_half KEY(0,0), 0, 0  ; these three halves of the key are in reach of AESSBOX
        substitute_half KEY(2,0), 2, 0
        substitute_half KEY(0,1), 0, 1
        movw    STATE(0,1), KEY(0,2)    ; and have read a whole pair, so Z can be vacated
        pop_range 30, 31
    .irp byte, 0, 1, 2, 3, 4, 5
        st      Z+, KEY(0,0) + \byte
    .endr
        store_last_half KEY(2,1), 2, 1
        store_last_half STATE(0,1), 0, 2
        store_last_half KEY(2,2), 2, 2
        store_last_half KEY(0,3), 0, 3
        store_last_half KEY(2,3), 2, 3
.endm

; ---- Decryption --------------------------------------------------------------

; InvSubBytes and AddRoundKey on the bytes that InvShiftRows takes to these columns.
; 4 cycles each. Column 2 takes 5, and leaves Z and SUM free.
.macro unsubstitute columns:vararg
    .irp col, \columns
      .if \col == 2
        aesinvsbox STATE(0,2), ZL
        aesinvsbox STATE(1,1), ZH
        movw    ZL, KEY(2,2)            ; AESINVSBOX cannot reach r0 and r1
        aesinvsbox STATE(2,0), ZL
        aesinvsbox STATE(3,3), ZH
      .else
        .irp row, 0, 1, 2, 3
        aesinvsbox STATE(\row,\col-\row), KEY(\row,\col)
        .endr
      .endif
    .endr
.endm

; InvShiftRows and InvMixColumns. 47 cycles.
.macro unmix_columns
        mix_in_place aesdec, -1
.endm

; InvShiftRows into `out`, which it pops. 36 cycles.
.macro store_plaintext
        pop_range 30, 31
        store_unshifted
.endm
