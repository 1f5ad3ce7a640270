/* AES-128 for the least RAM: each round key is derived as it is needed.
 *
 * Columns 1 and 3 of the round key stay in registers; columns 0 and 2 lie on the
 * stack. Where the order of the round allows it, a stacked byte is brought up to
 * date by the key_get that needs it, which saves loading it twice. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#define SBOX_IN_RAM 0
#include "rounds.inc"

; Columns 1 and 3 are r0-r7. Columns 0 and 2 borrow r8-r15 until they are pushed.
#define ROUND_KEY(row, col) (8*(1-((col)&1))+4*((col)>>1)+(row))
#define STACKED(row, col)   Y + 8 - 2 * (col) - (row)
#define STACKED_OUT         Y + 9       /* high byte, then low */
#define RCON 24
#include "key_schedule.inc"

; What key_get does to a stacked byte on the way.
#define KEEP    0
#define ADVANCE 1
#define RETREAT 2

; Columns 0 and 1 of the next round key. 41 cycles.
.macro advance_left_half
    .irp row, 0, 1, 2, 3
        schedule_core \row
        ldd     TEMP0, STACKED(\row,0)
        eor     TEMP0, ZL
        std     STACKED(\row,0), TEMP0
        eor     ROUND_KEY(\row,1), TEMP0
    .endr
.endm

; Finishes advancing one row, given its column 2 in `byte`. 4 cycles.
.macro advance_right_half row, byte
        eor     \byte, ROUND_KEY(\row,1)
        std     STACKED(\row,2), \byte
        eor     ROUND_KEY(\row,3), \byte
.endm

; Columns 2 and 3 of the previous round key. 24 cycles.
.macro retreat_right_half
    .irp row, 0, 1, 2, 3
        ldd     ZL, STACKED(\row,2)
        eor     ROUND_KEY(\row,3), ZL
        eor     ZL, ROUND_KEY(\row,1)
        std     STACKED(\row,2), ZL
    .endr
.endm

; Finishes taking one row back, given its column 0 in `byte`. 8 cycles.
.macro retreat_left_half row, byte
        eor     ROUND_KEY(\row,1), \byte
        schedule_core \row
        eor     \byte, ZL
        std     STACKED(\row,0), \byte
.endm

.macro key_get dst, row, col
    .if \col & 1
        mov     \dst, ROUND_KEY(\row,\col)
    .else
        ldd     \dst, STACKED(\row,\col)
        .if (.Lschedule == ADVANCE) && (\col == 2)
            advance_right_half \row, \dst
        .elseif (.Lschedule == RETREAT) && (\col == 0) && (\row < 3)
            retreat_left_half \row, \dst
        .endif
    .endif
.endm

.macro key_add dst, row, col, temp
    .if \col & 1
        eor     \dst, ROUND_KEY(\row,\col)
    .else
        key_get \temp, \row, \col
        eor     \dst, \temp
    .endif
.endm

; Saves the registers and `out`, loads the raw key, and points X at `in`. 76 cycles.
.macro enter_block_function
        push_range 28, 29
        push_range 2, 17
        push_range 22, 23
        movw    ZL, r24
        movw    XL, r20
        load_round_key
        select_sbox dnk_aes_sbox
        ldi     RCON, 1
.endm

.macro load_out_pointer low, high
        ldd     \high, STACKED_OUT
        ldd     \low, STACKED_OUT + 1
.endm

; The first key addition and lookups, which only ZH tells apart for the two directions.
function dnk_aes128_lowram_load_block
        .set    .Lschedule, KEEP
        ldi     POLY, POLYNOMIAL
        load_block
        ret
end_function dnk_aes128_lowram_load_block

; Both directions end by jumping here.
function dnk_aes128_lowram_leave
        adiw    YL, 10
        write_stack_pointer
        clr     r1
        pop_range 2, 17
        pop_range 28, 29
        ret
end_function dnk_aes128_lowram_leave

; void dnk_aes128_lowram_encrypt(const dnk_aes128_lowram_key *key, uint8_t out[16], const uint8_t in[16])
; Stack: 32.
function dnk_aes128_lowram_encrypt
        enter_block_function
        push_range 8, 15
        read_stack_pointer
        far_call dnk_aes128_lowram_load_block
        .set    .Lschedule, ADVANCE
        rjmp    2f
1:      encrypt_round
        double  RCON
2:      advance_left_half
        cpi     RCON, RCON_LAST
        breq    3f
        rjmp    1b
3:      load_out_pointer XL, XH
        store_ciphertext
        far_jump dnk_aes128_lowram_leave
end_function dnk_aes128_lowram_encrypt

; void dnk_aes128_lowram_decrypt(const dnk_aes128_lowram_key *key, uint8_t out[16], const uint8_t in[16])
; Runs the schedule forwards in registers, then backwards beside the rounds. Stack: 32.
function dnk_aes128_lowram_decrypt
        enter_block_function
1:      next_round_key
        next_rcon 1b
        push_range 8, 15
        read_stack_pointer
        select_sbox dnk_aes_inverse_sbox
        far_call dnk_aes128_lowram_load_block
        .set    .Lschedule, RETREAT
        rjmp    3f
2:      select_sbox dnk_aes_inverse_sbox
        unmix_substitute
3:      select_sbox dnk_aes_sbox
        retreat_right_half
        ldd     TEMP0, STACKED(3,0)     ; row 3 needs column 1 before column 0
        retreat_left_half 3, TEMP0
        unshift_add_key
        lsr     RCON                    ; 0x36, 0x1b, then 0x80 down to 1
        brcs    4f
        rjmp    2b
4:      breq    5f
        ldi     RCON, 0x80
        rjmp    2b
5:      load_out_pointer ZL, ZH
        store_plaintext
        far_jump dnk_aes128_lowram_leave
end_function dnk_aes128_lowram_decrypt
#endif
