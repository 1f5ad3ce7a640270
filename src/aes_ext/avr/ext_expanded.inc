; AES on an expanded key, laid out as ext_keys.inc says.
#include "ext_rounds.inc"
#include "ext_keys.inc"

#define PARKED(n) (18+2*(n))            /* pairs where a half waits until its home is read */
#define END_OF_LOOP YL                  /* ZL after the last full round */

; Takes (key, out, in): points Z at the key and loads the block. 68 cycles.
.macro enter_block_function
        push_range 2, 17
        push    END_OF_LOOP
        movw    ZL, r24
        movw    XL, r20
        load_block
.endm

; 39 cycles.
.macro leave_block_function
        clr     r1
        pop     END_OF_LOOP
        pop_range 2, 17
        ret
.endm

; Ends the loop when Z is `offset` bytes past the key, whose address is still in r24. 2 cycles.
.macro set_end_of_loop offset
        mov     END_OF_LOOP, r24
        subi    END_OF_LOOP, lo8(-(\offset))
.endm

; ---- Encryption --------------------------------------------------------------

; pair = half a column after a full round, whose key is at Z. 9 cycles.
.macro encrypt_half pair, row, col
        ld      SUM, Z+
        ld      SUM + 1, Z+
        mix_half aesenc, \row, STATE(0,\col), STATE(1,\col+1), STATE(2,\col+2), STATE(3,\col+3)
        movw    \pair, SUM
.endm

; SubBytes, ShiftRows, MixColumns and AddRoundKey. 76 cycles.
.macro encrypt_round
        encrypt_half PARKED(0), 2, 0
        encrypt_half PARKED(1), 0, 0
        encrypt_half PARKED(2), 2, 1
        encrypt_half STATE(0,1), 0, 1
        encrypt_half PARKED(3), 2, 2
        encrypt_half STATE(0,2), 0, 2
        encrypt_half STATE(2,3), 2, 3
        encrypt_half STATE(0,3), 0, 3
        movw    STATE(2,0), PARKED(0)
        movw    STATE(0,0), PARKED(1)
        movw    STATE(2,1), PARKED(2)
        movw    STATE(2,2), PARKED(3)
.endm

; void name(const key *key, uint8_t out[16], const uint8_t in[16]). Stack: 19.
.macro encrypt_function name, rounds
function \name
        enter_block_function
        set_end_of_loop 16*\rounds
        movw    XL, r22
    .irp col, 0, 1, 2, 3
    .irp row, STORED_ROWS
        ld      r0, Z+
        eor     STATE(\row,\col), r0
    .endr
    .endr
1:      encrypt_round
        cpse    ZL, END_OF_LOOP
        rjmp    1b
    .irp col, 0, 1, 2, 3
      .irp row, STORED_ROWS
        ld      WORD(\row), Z+
        aessbox WORD(\row), STATE(\row,\col+\row)
      .endr
      .irp row, 0, 1, 2, 3
        st      X+, WORD(\row)
      .endr
    .endr
        leave_block_function
end_function \name
.endm

; ---- Decryption --------------------------------------------------------------

#define KEY_BYTE    18
#define WORD_3(row) (24+(row))

; Adds the round key at Z + .Lround_key. The `first` goes to the state as it is, and any
; other after InvShiftRows and InvSubBytes. 48 cycles.
;
; In AES-128, word 3 of the round key before is the sum of words 2 and 3 of this one.
; With `derive`, word 3 stays in registers, and an EOR replaces each of its loads: 44 cycles.
.macro add_round_key derive, first=0, last=0
    .irp row, 0, 1, 2, 3
      .if \first || !\derive
        ldd     WORD_3(\row), Z + .Lround_key + STORED_AT(\row,3)
      .endif
        add_key_byte WORD_3(\row), \row, 3, \first
      .irp col, 0, 1, 2
        ldd     KEY_BYTE, Z + .Lround_key + STORED_AT(\row,\col)
        add_key_byte KEY_BYTE, \row, \col, \first
      .endr
      .if \derive && !\last
        eor     WORD_3(\row), KEY_BYTE
      .endif
    .endr
        .set    .Lround_key, .Lround_key - 16
.endm

.macro add_key_byte key, row, col, first
    .if \first
        eor     STATE(\row,\col), \key
    .else
        aesinvsbox STATE(\row,\col-\row), \key
    .endif
.endm

; SUM = half a column after InvShiftRows and InvMixColumns. 4 cycles.
.macro unmix_to_sum row, col
        mix_half aesdec, \row, STATE(0,\col), STATE(1,\col-1), STATE(2,\col-2), STATE(3,\col-3)
.endm

.macro unmix_half pair, row, col
        unmix_to_sum \row, \col
        movw    \pair, SUM
.endm

; InvShiftRows and InvMixColumns, in an order that parks only three halves at once. 44 cycles.
.macro unmix_columns
        unmix_half PARKED(0), 2, 0
        unmix_half PARKED(1), 0, 0
        unmix_half PARKED(2), 2, 3
        unmix_half STATE(0,3), 0, 3
        unmix_half STATE(2,1), 2, 1
        unmix_to_sum 0, 1
        movw    STATE(0,0), PARKED(1)
        movw    PARKED(1), SUM
        unmix_half STATE(2,2), 2, 2
        unmix_half STATE(0,2), 0, 2
        movw    STATE(2,0), PARKED(0)
        movw    STATE(0,1), PARKED(1)
        movw    STATE(2,3), PARKED(2)
.endm

; The inverse of encrypt_function, with the same arguments. Stack: 21.
; The loop holds `unroll` rounds, at most 3, and runs `rounds` - 1 in all.
.macro decrypt_function name, rounds, unroll=1, derive=0
function \name
        enter_block_function
        push_range 22, 23
        set_end_of_loop 16*(1-\unroll)
        add_constant ZL, ZH, 16*(\rounds-\unroll)
        .set    .Lround_key, 16 * \unroll
        add_round_key \derive, first=1
1:
    .rept \unroll
        add_round_key \derive
        unmix_columns
    .endr
        sbiw    ZL, 16 * \unroll
        cpse    ZL, END_OF_LOOP
        rjmp    1b
        .set    .Lround_key, 16 * (\unroll - 1)
        add_round_key \derive, last=1
        pop_range 30, 31
        store_unshifted
        leave_block_function
end_function \name
.endm
