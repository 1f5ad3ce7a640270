/* AES-128 for the least flash: loops over single bytes, and one unaligned S-box.
 *
 * The round key lies on the stack. The state goes back and forth between the
 * stack and `out`: pushing it does ShiftRows and SubBytes, and popping it does
 * MixColumns and AddRoundKey. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#define SBOX_IN_RAM 0

#define BYTE  0
#define A0    18                        /* the column being mixed */
#define A1    19
#define A2    20
#define A3    21
#define IN    20                        /* only until the block has been pushed */
#define OUT   22
#define RCON  24
#define INDEX 25                        /* 4 times the number of the current byte */
#define POLY  ZH

#define KEY(offset) Y + 4 + (offset)    /* Y trails the current key byte by a column */
#define RCON_END    0x6c                /* follows the last round constant */

#include "field.inc"

; Pushes the key, then the block, each with byte 0 on top.
; Leaves Y at key byte 0, INDEX = 0 and T set.
.macro enter_block_function
        push_range 28, 29
        movw    XL, r24
        clt
1:      adiw    XL, 16
        ldi     INDEX, 16
2:      ld      BYTE, -X
        push    BYTE
        dec     INDEX
        brne    2b
        brts    3f
        read_stack_pointer
        movw    XL, IN
        set
        rjmp    1b
3:      sbiw    YL, 3
        ldi     RCON, 1
.endm

; With Y at the byte after the key, drops the key and returns.
.macro leave_block_function
        adiw    YL, 3
        write_stack_pointer
        pop_range 28, 29
        ret
.endm

; Turns the current key byte into that of the next round, going through the bytes
; upwards, or of the previous round, going downwards. Clobbers Z.
.macro step_key_byte
        cpi     INDEX, 4 * 4
        brlo    .Lfirst_column\@
        ld      ZL, Y
        rjmp    .Ladd\@
.Lfirst_column\@:
        ldd     ZL, KEY(13)             ; SubWord(RotWord(last column))
        cpi     INDEX, 4 * 3
        brne    .Lsubstitute\@
        ldd     ZL, KEY(9)
.Lsubstitute\@:
        read_unaligned_table ZL, dnk_aes_sbox
        tst     INDEX
        brne    .Ladd\@
        eor     ZL, RCON
.Ladd\@:
        ldd     BYTE, KEY(0)
        eor     BYTE, ZL
        std     KEY(0), BYTE
.endm

; dst = 2(a0^a1) ^ a1^a2^a3, the first row of MixColumns, given dst = a0.
.macro mix_byte dst
        eor     \dst, A1
        double  \dst
        eor     \dst, A1
        eor     \dst, A2
        eor     \dst, A3
.endm

; Moves the next row of the column into A0.
.macro rotate_column
        mov     ZL, A0
        mov     A0, A1
        mov     A1, A2
        mov     A2, A3
        mov     A3, ZL
.endm

.macro pop_column
    .irp reg, A0, A1, A2, A3
        pop     \reg
    .endr
.endm

; Closes the loops over rows and columns. H is clear when the low nibble wraps.
.macro next_byte row_loop, column_loop
        subi    INDEX, -4
        brhs    \row_loop
        cpi     INDEX, 4 * 16
        brne    \column_loop
.endm

; ZL = out[INDEX mod 16]. Taking every 5th byte is ShiftRows; every 13th, its inverse.
.macro read_state_byte
        movw    ZL, OUT
        mov     A0, INDEX
        andi    A0, 15
        add     ZL, A0
        adc     ZH, r1
        ld      ZL, Z
.endm

; void dnk_aes128_small_encrypt(const dnk_aes128_small_key *key, uint8_t out[16], const uint8_t in[16])
; T is set in the first and last key additions, which no MixColumns precedes. Stack: 36.
function dnk_aes128_small_encrypt
        enter_block_function
.Lencrypt_round:
        movw    XL, OUT
1:      pop_column
2:      mov     BYTE, A0
        ldi     POLY, POLYNOMIAL
        brts    3f
        mix_byte BYTE
3:      ldd     ZL, KEY(0)
        eor     BYTE, ZL
        st      X+, BYTE
        rotate_column
        step_key_byte
        adiw    YL, 1
        next_byte 2b, 1b
        cpi     RCON, RCON_END
        breq    .Lencrypted
        sbiw    YL, 16
        double  RCON
        clt
        cpi     RCON, RCON_END
        brne    4f
        set
4:      ldi     INDEX, 5 * 15
5:      read_state_byte
        read_unaligned_table BYTE, dnk_aes_sbox
        push    BYTE
        subi    INDEX, 5
        brcc    5b
        clr     INDEX
        rjmp    .Lencrypt_round
.Lencrypted:
        leave_block_function
end_function dnk_aes128_small_encrypt

.macro rotate_left reg
        lsl     \reg
        adc     \reg, r1
.endm

; ZL = the inverse of the affine map of the S-box: ZL<<<1 ^ ZL<<<3 ^ ZL<<<6 ^ 5.
.macro inverse_affine
        rotate_left ZL
        ldi     A0, 5
        eor     A0, ZL
        rotate_left ZL
        mov     A1, ZL
        swap    A1
        rotate_left ZL
        eor     ZL, A0
        eor     ZL, A1
.endm

; a ^= 4(a^b), b ^= 4(a^b). Doing so to rows 0 and 2, and to rows 1 and 3, turns the
; MixColumns that follows into its inverse (Daemen and Rijmen, The Design of Rijndael).
.macro prepare_inverse_mix a, b
        mov     BYTE, \a
        eor     BYTE, \b
        double  BYTE
        double  BYTE
        eor     \a, BYTE
        eor     \b, BYTE
.endm

; void dnk_aes128_small_decrypt(const dnk_aes128_small_key *key, uint8_t out[16], const uint8_t in[16])
; With A the affine map, S^-1 = A^-1 S A^-1, so no second table is needed. Stack: 36.
function dnk_aes128_small_decrypt
        enter_block_function
1:      step_key_byte                   ; forwards to the last round key
        adiw    YL, 1
        subi    INDEX, -4
        andi    INDEX, 4 * 15
        brne    1b
        sbiw    YL, 16
        ldi     POLY, POLYNOMIAL
        double  RCON
        cpi     RCON, RCON_END
        brne    1b
.Ldecrypt_round:
        movw    XL, OUT
        clr     INDEX
        ldi     POLY, POLYNOMIAL
1:      pop_column
        adiw    YL, 4
    .irp row, 0, 1, 2, 3
        ldd     BYTE, Y + \row
        eor     A0 + \row, BYTE
    .endr
        brts    2f
        prepare_inverse_mix A0, A2
        prepare_inverse_mix A1, A3
2:      mov     BYTE, A0
        brts    3f
        mix_byte BYTE
3:      st      X+, BYTE
        rotate_column
        next_byte 2b, 1b
        lsr     RCON
        brcc    4f
        ldi     RCON, 0x80              ; after 0x1b; after 1 comes the end
        brne    4f
        leave_block_function
4:      clt
        cpi     RCON, 1
        brne    5f
        set
5:      sbiw    YL, 1
        subi    INDEX, 4
        step_key_byte
        cpse    INDEX, r1
        rjmp    5b
        ldi     INDEX, 13 * 15
6:      read_state_byte
        inverse_affine
        read_unaligned_table ZL, dnk_aes_sbox
        inverse_affine
        push    ZL
        subi    INDEX, 13
        brcc    6b
        rjmp    .Ldecrypt_round
end_function dnk_aes128_small_decrypt
#endif
