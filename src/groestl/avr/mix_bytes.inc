; MixBytes of one Grøstl column: b[i] = sum over j of (2 2 3 4 5 3 5 7)[j] * a[i + j].
;
; The usual formula (Aoki, Roland, Sasaki and Schläffer) takes 48 XORs and 16
; doublings, about 100 cycles with its copies. The network below takes 39 XORs,
; 12 doublings and 3 moves: 78 cycles. It was found by simulated annealing over
; two-operand programs, so its steps have no meaning one by one. We accept that
; because MixBytes is more than half of the time of the hash, and because the map
; is linear: it is right if it is right for each of the eight inputs alone.
#include "aes/avr/field.inc"

; Inputs. A2:A3, A5:A1, T0:T1 and T2:T3 are register pairs, for MOVW.
#define A0 8
#define A1 5
#define A2 0
#define A3 1
#define A4 9
#define A5 4
#define A6 10
#define A7 11
#define T0 2
#define T1 3
#define T2 6
#define T3 7

#define MIX_OUTPUTS A4, A5, A2, T1, A0, T3, A1, A7

; A value added at the three `inject` points reaches every output times 4. So this
; value, 0xff / 4, complements the column, which is most of the constants of Q.
#define COMPLEMENTING_BIAS 0x79

.macro inject reg, bias
    .ifnb \bias
        eor     \reg, \bias
    .endif
.endm

; MIX_OUTPUTS = MixBytes(A0..A7) ^ 4 * bias. 78 cycles; 81 with a `bias` register.
.macro mix_bytes bias
        eor     A1, A7
        eor     A2, A1
        movw    T0, A2
        eor     T0, A4
        eor     A5, A1
        inject  A1, \bias
        eor     T1, A5
        eor     A4, T1
        eor     A6, A4
        eor     A4, A0
        eor     A5, A4
        eor     A5, A7
        movw    T2, A5
        double  T2
        eor     T2, T0
        eor     A7, A6
        inject  A6, \bias
        eor     T0, A6
        double  A6
        double  T3
        inject  T3, \bias
        eor     T3, T2
        eor     T3, A0
        double  T3
        eor     A6, A3
        eor     T2, A6
        mov     A3, T1
        double  A3
        eor     A1, T0
        eor     A3, A4
        double  A6
        eor     A0, A6
        eor     A4, A1
        eor     A2, A4
        double  T0
        eor     T3, T2                  ; b5
        eor     T0, A2
        double  A4
        eor     A5, A1
        eor     A4, A5
        eor     T1, A4
        double  A4
        eor     A1, A4
        eor     A5, T3
        double  T2
        eor     A2, T2                  ; b2
        eor     A1, A2                  ; b6
        double  T0
        eor     A7, T0                  ; b7
        eor     A4, A3
        double  A3
        eor     T1, A3
        eor     T1, A7                  ; b3
        eor     A5, A3                  ; b1
        eor     A0, T1
        eor     A0, A5                  ; b4
        eor     A4, A0                  ; b0
.endm
