; Key expansion for AES-128.

; Bytes 0-13 in r11-r24, bytes 14 and 15 in r0 and r1: the fewest registers to save.
#define KEY_BYTE(index) ((11+(index))*(1-(index)/14)+((index)-14)*((index)/14))
#define ROUND_KEY(row, col) KEY_BYTE(4*(col)+(row))
#define RCON 25
#include "key_schedule.inc"

; void name(key *key, const uint8_t raw[16]). Stack: 9.
.macro expand128_function name
function \name
        push_range 11, 17
        movw    XL, r24
        movw    ZL, r22
        load_round_key
        for_columns store_key_byte, 0, 3
        select_sbox dnk_aes_sbox
        ldi     RCON, 1
1:      next_round_key
        for_columns store_key_byte, 0, 3
        next_rcon 1b
        clr     r1
        pop_range 11, 17
        ret
end_function \name
.endm
