/* AES-256 for the least RAM: each round key is derived as it is needed.
 *
 * Encryption works from the odd words of the schedule, as odd_words.inc says. Decryption takes
 * the same idea a step further, to the last word d[n] of each round key n alone:
 *
 *   d[n] = d[n - 8] ^ f(d[n - 1])
 *   round key n = d[n] ^ d[n - 2] ^ d[n - 4] ^ d[n - 6],  d[n] ^ d[n - 4],  d[n] ^ d[n - 2],  d[n]
 *
 * That makes the way to the last round key short. A prepared key is d[-6] to d[1].
 *
 * Nothing on the stack is moved as it ages. Y slides by a byte instead, and each new byte goes
 * where the oldest of its neighbour was. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#define SLOT(j, age, row) Y + 1 + 2 * (4 * ((j) & 3) + (row)) + (age)
#include "odd_words.inc"

; A byte of d[n] leads to one byte of d[n + 1], so the schedule is four chains that do not meet.
; The key holds them one after another, each with d[1] first.
#define CHAIN_ROW(chain, n) (((chain)+3-((n)+6)/2)&3)
#define IN_KEY(n, row)      Z + 8 * (((row) + ((n) + 6) / 2 + 1) & 3) + (((n) + 7) & 7)

; void dnk_aes256_lowram_init(dnk_aes256_lowram_key *key, const uint8_t raw[32]). Stack: 2.
function dnk_aes256_lowram_init
        movw    XL, YL
        movw    YL, r22
        movw    ZL, r24
    .irp n, 0, 1
    .irp row, 0, 1, 2, 3
        .irp col, 0, 1, 2, 3
        ldd     18 + \col, Y + 16 * \n + 4 * \col + \row
        .endr
        eor     r18, r19
        eor     r19, r21
        eor     r20, r21
        eor     r18, r20
        .irp col, 0, 1, 2, 3
        std     IN_KEY(\n-6+2*\col,\row), 18 + \col
        .endr
    .endr
    .endr
        movw    YL, XL
        ret
end_function dnk_aes256_lowram_init

; ---- Encryption --------------------------------------------------------------

#define SLIDES 7                        /* one for each two rounds */
#define FORWARD_FRAME (32+SLIDES)

; Takes round key n, 0 or 1, from the key at Z to the odd columns and the stack. 72 cycles.
.macro load_odd_words n, temp, other_temp
    .irp row, 0, 1, 2, 3
        ldd     COLUMN_3 + \row, IN_KEY(\n,\row)
        ldd     \temp, IN_KEY(\n-2,\row)
        ldd     COLUMN_1 + \row, IN_KEY(\n-4,\row)
        ldd     \other_temp, IN_KEY(\n-6,\row)
        eor     COLUMN_1 + \row, COLUMN_3 + \row
        eor     \other_temp, \temp
        std     SLOT(2*\n,0,\row), COLUMN_1 + \row
        std     SLOT(2*\n,1,\row), \other_temp
        std     SLOT(2*\n+1,0,\row), COLUMN_3 + \row
        std     SLOT(2*\n+1,1,\row), \temp
    .endr
.endm

; void dnk_aes256_lowram_encrypt(const dnk_aes256_lowram_key *key, uint8_t out[16],
;                                const uint8_t in[16]). Stack: 61.
function dnk_aes256_lowram_encrypt
        .set    .Lbackward, 0
        .set    .Lround, 0
        enter_block_function FORWARD_FRAME
        adiw    YL, SLIDES
        movw    ZL, r24
        load_odd_words 0, TEMP0, TEMP1
        movw    XL, r20
        select_sbox dnk_aes_sbox
        load_block
        movw    ZL, r24
        load_odd_words 1, TEMP0, TEMP1
        select_sbox dnk_aes_sbox
        ldi     RCON, 1
        ldi     POLY, POLYNOMIAL
        rjmp    2f
1:      forward_round 0, substitutes=1
        next_word 2
        next_word 3
2:      forward_round 1, substitutes=1
        sbiw    YL, 1
        next_word 0, rotates=1
        next_word 1
        sbrs    RCON, 7                 ; set after the seventh constant
        rjmp    1b
        .set    .Lround, 0
        load_out_pointer 26, FORWARD_FRAME
        store_ciphertext
        leave_block_function FORWARD_FRAME
end_function dnk_aes256_lowram_encrypt

; ---- Decryption --------------------------------------------------------------

; While round key n is in use, the stack has d[n + 2] down to d[n - 5], and gets d[n - 6].
#define BACK(steps, row) Y + 1 + 8 * (3 - (row)) + 2 + (steps)
#define WINDOW           33
#define BACKWARD_FRAME   (WINDOW+13)

#define FED(row)   (COLUMN_1+(row))     /* f(d[n + 1]), then d[n - 4] */
#define LAST(row)  (COLUMN_3+(row))     /* d[n] */
#define THIRD(row) ((6+(row))&7)        /* column 2, in a register of the other two rows */

; Runs one chain of the key at X from d[2] to d[14], and leaves the last eight on the stack as
; round key 13 wants them, with d[7] in place of d[15]. d[1..6] wait in r1-r6. 90 cycles.
.macro run_chain chain
        ld      ZL, X+
        mov     r1, ZL
    .irp n, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14
        lookup  ZL
        .if \n < 9
        ld      r0, X+
        eor     ZL, r0
        .else
        eor     ZL, \n - 8
        .endif
        .if ((\n & 1) == 0) && (CHAIN_ROW(\chain,\n) == 0)
        ldi     RCON, 1 << (\n / 2 - 1)
        eor     ZL, RCON
        .endif
        .if \n < 7
        mov     \n, ZL
        .else
        std     BACK(((15-\n)&7)-2,CHAIN_ROW(\chain,\n)), ZL
        .endif
    .endr
.endm

; Round key 14. Column `col` is the sum of each d[14 - 2k] whose k has no bit in common with it.
.macro backward_key_add dst, row, col, temp
    .irp k, 0, 1, 2, 3
        .if (\k & (\col)) == 0
        ldd     \temp, BACK(2*\k-1,\row)
        eor     \dst, \temp
        .endif
    .endr
.endm

; FED = f(LAST), without Rcon. 16 cycles.
.macro feed rotates
    .irp row, 0, 1, 2, 3
        mov     ZL, LAST((\row+\rotates)&3)
        lookup  FED(\row)
    .endr
.endm

; dst = d[n - 6], which it also stores. 5 cycles.
.macro recover_oldest dst, row
        ldd     \dst, BACK(-2,\row)
        eor     \dst, FED(\row)
        std     BACK(6,\row), \dst
.endm

; Loads d[n] and d[n - 4] of a row, and makes its column 2. 7 cycles.
.macro load_row row
        ldd     LAST(\row), BACK(0,\row)
        ldd     FED(\row), BACK(4,\row)
        ldd     THIRD(\row), BACK(2,\row)
        eor     THIRD(\row), LAST(\row)
.endm

; Row 3 asks for column 2 first, and keeps its d[n - 6] in ZL until column 0; the other rows
; begin with column 0. 73 cycles a round.
.macro backward_key_get dst, row, col
    .if (\col) == 0
        .if (\row) < 3
        recover_oldest \dst, \row
        load_row \row
        .else
        mov     \dst, ZL
        .endif
        eor     \dst, THIRD(\row)
        eor     \dst, FED(\row)
    .elseif (\col) == 1
        mov     \dst, FED(\row)
        eor     \dst, LAST(\row)
    .elseif (\col) == 2
        .if (\row) == 3
        recover_oldest ZL, \row
        load_row \row
        .endif
        mov     \dst, THIRD(\row)
    .else
        mov     \dst, LAST(\row)
    .endif
.endm

; The same arguments. T is set when the next f has RotWord and Rcon. Stack: 68.
function dnk_aes256_lowram_decrypt
        .set    .Lbackward, 1
        enter_block_function BACKWARD_FRAME
        movw    XL, r24
        select_sbox dnk_aes_sbox
    .irp chain, 0, 1, 2, 3
        run_chain \chain
    .endr
        movw    XL, r20
        select_sbox dnk_aes_inverse_sbox
        load_block
        clr     FED(0)                  ; d[7] is there already
        clr     FED(1)
        movw    FED(2), FED(0)
        ldi     RCON, 0x40
        ldi     POLY, POLYNOMIAL
        set
        rjmp    2f
1:      adiw    YL, 1
        select_sbox dnk_aes_inverse_sbox
        unmix_substitute
2:      unshift_add_key
        select_sbox dnk_aes_sbox
        brts    3f
        tst     RCON
        breq    4f
        feed    rotates=0
        set
        rjmp    1b
3:      feed    rotates=1
        eor     FED(0), RCON
        lsr     RCON
        clt
        rjmp    1b
4:      load_out_pointer 30, WINDOW
        store_plaintext
        leave_block_function WINDOW
end_function dnk_aes256_lowram_decrypt
#endif
