/* AES-192 with an expanded key and the S-boxes in flash. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#define SBOX_IN_RAM 0
#include "expanded.inc"

; Bytes 0-21 in r3-r24, bytes 22 and 23 in r0 and r1.
#define KEY_BYTE(index) ((3+(index))%25)
#define ROUND_KEY(row, col) KEY_BYTE(4*(col)+(row))
#define LAST_COLUMN 5
#define RCON 25
#include "key_schedule.inc"

; void dnk_aes192_fast_init(dnk_aes192_fast_key *key, const uint8_t raw[24]). Stack: 17.
function dnk_aes192_fast_init
        push_range 3, 17
        movw    XL, r24
        movw    ZL, r22
        load_round_key
        select_sbox dnk_aes_sbox
        ldi     RCON, 1
        clc
1:      for_columns store_key_byte, 0, 3
        brcs    2f                      ; the eighth step has only four columns
        for_columns store_key_byte, 4, 5
        next_round_key
        lsl     RCON
        rjmp    1b
2:      clr     r1
        pop_range 3, 17
        ret
end_function dnk_aes192_fast_init

encrypt_function dnk_aes192_fast_encrypt, rounds=12, unroll=1
decrypt_function dnk_aes192_fast_decrypt, rounds=12, unroll=1
#endif
