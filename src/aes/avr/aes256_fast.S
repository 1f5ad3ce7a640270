/* AES-256 with an expanded key and the S-boxes in flash. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#define SBOX_IN_RAM 0
#include "expanded.inc"

; The schedule keeps columns 0-2 of the last two round keys in r5-r27 and r0. Column 3 passes
; through ZL on its way to the S-box. Y points at the older of the two in memory.
#define HELD(half, row, col) ((5+12*(half)+4*(col)+(row))%28)
#define STORED(half, row, col) Y + 16 * (half) + 4 * (col) + (row)
#define RCON 1

; Copies the key at Z, and keeps what is to be held. 128 cycles.
.macro copy_key
    .irp half, 0, 1
    .irp col, 0, 1, 2, 3
    .irp row, 0, 1, 2, 3
        .if \col == 3
        .set    .Lbyte, RCON
        .else
        .set    .Lbyte, HELD(\half,\row,\col)
        .endif
        ld      .Lbyte, Z+
        std     STORED(\half,\row,\col), .Lbyte
    .endr
    .endr
    .endr
.endm

; Adds S(ZL), where ZL is a byte of column 3, to column 0 of the other half. Only the way from
; the second half to the first has RotWord. 4 cycles.
.macro feed_other_half half, row
        lookup  ZL
        eor     HELD(1-\half,((\row-\half)&3),0), ZL
.endm

; Stores the next round key, whose column 0 is ready, and readies that of the one after. 68 cycles.
.macro next_half half
    .irp row, 0, 1, 2, 3
        eor     HELD(\half,\row,1), HELD(\half,\row,0)
        eor     HELD(\half,\row,2), HELD(\half,\row,1)
        ldd     ZL, STORED(\half,\row,3)
        eor     ZL, HELD(\half,\row,2)
        .irp col, 0, 1, 2
        std     STORED(\half+2,\row,\col), HELD(\half,\row,\col)
        .endr
        std     STORED(\half+2,\row,3), ZL
        feed_other_half \half, \row
    .endr
.endm

; void dnk_aes256_fast_init(dnk_aes256_fast_key *key, const uint8_t raw[32]). Stack: 17.
function dnk_aes256_fast_init
        push_range 5, 17
        push_range 28, 29
        movw    YL, r24
        movw    ZL, r22
        copy_key
        ldi     ZL, 1
        mov     RCON, ZL
        select_sbox dnk_aes_sbox
    .irp row, 0, 1, 2, 3
        ldd     ZL, STORED(1,\row,3)
        feed_other_half 1, \row
    .endr
1:      eor     HELD(0,0,0), RCON
        next_half 0
        lsl     RCON
        brmi    2f                      ; after the seventh constant, 0x40
        next_half 1
        adiw    YL, 32
        rjmp    1b
2:      clr     r1
        pop_range 28, 29
        pop_range 5, 17
        ret
end_function dnk_aes256_fast_init

encrypt_function dnk_aes256_fast_encrypt, rounds=14, unroll=1
decrypt_function dnk_aes256_fast_decrypt, rounds=14, unroll=1
#endif
