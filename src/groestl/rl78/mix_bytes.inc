; MixBytes of one Grøstl column on RL78: b[i] = sum over j of (2 2 3 4 5 3 5 7)[j] * a[i + j].
;
; This is the network of avr/mix_bytes.inc, rearranged for one accumulator by a search, so its
; steps have no meaning one by one. The shortest formula that we know takes about 130 clocks
; here, and MixBytes is more than half of the time of the hash. The map is linear: it is right
; if it is right for each of the eight inputs alone.
;
; The including file defines IN(row) and OUT(row) as operands. The inputs serve as scratch.
; OUT(row) may be the place of IN(row), or of IN(row + 1).

; BIAS reaches every output times 4. So this value, 0xff / 4, complements the column.
#define BIAS               e
#define COMPLEMENTING_BIAS 0x79

; OUT = MixBytes(IN) ^ 4 * BIAS. 108 clocks, 209 bytes; clobbers A, X, B, C and D.
.macro mix_bytes
        mov     a, IN(1)
        xor     a, IN(5)
        mov     x, a
        xor     a, IN(3)
        xor     a, IN(7)
        mov     IN(5), a
        xor     a, IN(4)
        mov     b, a
        xor     a, IN(6)
        mov     c, a
        xor     a, IN(7)
        mov     IN(7), a
        xor     a, IN(1)
        mov     d, a
        xor     a, IN(0)
        xor     a, IN(5)
        xch     a, b
        xor     a, IN(0)
        mov     IN(1), a
        xor     a, x
        double
        xor     a, d
        xch     a, c
        xor     a, BIAS
        xor     d, a
        double
        xor     a, IN(3)
        mov     IN(3), a
        double
        mov     IN(4), a
        mov     a, IN(6)
        xor     a, IN(2)
        xor     a, IN(5)
        xor     c, a
        mov     IN(6), a
        xor     a, d
        double
        xor     a, b
        double
        xor     a, IN(7)
        mov     OUT(7), a
        xor     a, IN(5)
        xch     a, d
        double
        xor     a, c
        xor     a, BIAS
        xor     a, IN(0)
        double
        xch     a, c
        xor     a, IN(3)
        xor     c, a
        double
        xor     a, b
        mov     OUT(2), a
        mov     a, IN(1)
        xor     a, IN(6)
        xor     x, a
        double
        xor     d, a
        xor     a, x
        double
        mov     b, a
        xor     a, OUT(2)
        xor     a, IN(6)
        mov     OUT(6), a
        mov     a, IN(5)
        double
        xor     a, IN(1)
        xor     b, a
        double
        xor     a, x
        xor     d, a
        xor     a, c
        mov     OUT(1), a
        xor     a, d
        xor     a, IN(4)
        xor     a, IN(0)
        mov     OUT(4), a
        xor     a, b
        mov     OUT(0), a
        mov     a, d
        mov     OUT(3), a
        mov     a, c
        mov     OUT(5), a
.endm
