; The state of Grøstl: its sizes and registers, and what every form of the rounds does to it.
; The including file chooses COLUMNS, IN_PLACE and UNROLL, as permutation.inc describes.
;
; In Grøstl, the state of Q is kept complemented, so its constants shrink to one row.

#define HASH  12                        /* pointer to the chaining value */
#define ROUND 16                        /* the round, plus 16 times a column */
#define POLY  17
#define IS_Q  19                        /* 0 for P, 0xff for Q */
#define BIAS  IS_Q                      /* the same register, while Q runs */

#include "mix_bytes.inc"

#define ROUNDS      (6+COLUMNS/2)
#define BLOCK_BYTES (8*COLUMNS)
#define STATE_BYTES (BLOCK_BYTES*(2-IN_PLACE))

; Nibble i of SHIFTS is the shift of row i; nibble s of ROWS is the row that shifts by s.
#if COLUMNS == 8
#define P_SHIFTS 0x76543210
#define Q_SHIFTS 0x64207531
#else
#define P_SHIFTS 0xb6543210
#define Q_SHIFTS 0x6420b531
#endif
#define P_ROWS   0x76543210
#define Q_ROWS   0x37261504
#define NIBBLE(word, index) (((word)>>(4*(index)))&15)

; Mixes the gathered column and stores it at X. 94 cycles; 97 with `bias`.
.macro mix_and_store bias
        mix_bytes \bias
    .irp reg, MIX_OUTPUTS
        st      X+, \reg
    .endr
.endm

; Chaining value ^= state at Y. 7 cycles a byte, and 3 a turn.
.macro add_state_to_hash
        movw    XL, YL
        movw    ZL, HASH
        ldi     ROUND, BLOCK_BYTES / UNROLL
.Ladd\@:
    .rept UNROLL
        ld      T0, X+
        ld      T1, Z
        eor     T0, T1
        st      Z+, T0
    .endr
        dec     ROUND
        brne    .Ladd\@
.endm
