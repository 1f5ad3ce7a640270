; AES on an expanded key: the round keys lie in RAM in the order of FIPS 197.
#include "rounds.inc"

#define OUT      0                      /* r1:r0 */
#define LAST_KEY 24                     /* the low byte of Y in the last round */

.macro key_get dst, row, col
        ldd     \dst, Y + .Lround_key + 4 * \col + \row
.endm

.macro key_add dst, row, col, temp
        key_get \temp, \row, \col
        eor     \dst, \temp
.endm

; Takes (key, out, in) to Y, OUT and X. 28 cycles.
.macro enter_block_function table
        push_range 28, 29
        push_range STATE_FIRST, 17
        movw    YL, r24
        movw    OUT, r22
        movw    XL, r20
        select_sbox \table
        ldi     POLY, POLYNOMIAL
        .set    .Lround_key, 0
.endm

.macro leave_block_function
        clr     r1
        pop_range STATE_FIRST, 17
        pop_range 28, 29
        ret
.endm

; void name(const key *key, uint8_t out[16], const uint8_t in[16])
; The loop holds `unroll` rounds, at most 3, and runs `rounds` - 1 in all. Stack: 14.
.macro encrypt_function name, rounds, unroll
function \name
        enter_block_function dnk_aes_sbox
        subi    LAST_KEY, -16 * (\rounds - 1) & 0xff
        load_block
1:
    .rept \unroll
        .set    .Lround_key, .Lround_key + 16
        encrypt_round
    .endr
        adiw    YL, 16 * \unroll
        cpse    YL, LAST_KEY
        rjmp    1b
        .set    .Lround_key, 16
        movw    XL, OUT
        store_ciphertext
        leave_block_function
end_function \name
.endm

; The inverse of encrypt_function, with the same arguments.
.macro decrypt_function name, rounds, unroll
function \name
        enter_block_function dnk_aes_inverse_sbox
        add_constant YL, YH, 16*(\rounds-1)
        .set    .Lround_key, 16
        load_block
        .set    .Lround_key, 0
        rjmp    2f
1:      sbiw    YL, 16 * \unroll
        .set    .Lround_key, 16 * (\unroll - 1)
    .rept \unroll - 1
        unmix_substitute
        unshift_add_key
        .set    .Lround_key, .Lround_key - 16
    .endr
        unmix_substitute
2:      unshift_add_key
        cpse    YL, LAST_KEY
        rjmp    1b
        movw    ZL, OUT
        store_plaintext
        leave_block_function
end_function \name
.endm
