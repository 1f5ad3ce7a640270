; The field and the S-box of AES on RL78, which Grøstl uses too.

#define SBOX _dnk_aes_sbox

; a = 2a in GF(2^8). 3 clocks, whether it skips or not.
.macro double
        add     a, a
        sknc
        xor     a, #0x1b
.endm
