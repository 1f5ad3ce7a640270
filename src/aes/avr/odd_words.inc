; AES-192 and AES-256 with round keys derived on the fly, from the odd words of the schedule alone.
;
; With u[j] = w[2j + 1], a lag L = Nk / 2, and f what FIPS 197 does to w[2j - 1], which is often
; nothing:
;
;   u[j] = u[j - 2L] ^ f(u[j - 1])          w[2j] = u[j] ^ u[j - L]
;
; So a round stores two words and not four, and its even columns can be asked for in any order.
; Columns 1 and 3 are in registers, and the last 2L words on the stack. The including file defines:
;
;   SLOT(j, age, row)               where that byte of u[j - age L] lies
;   backward_key_get, _add          key_get and key_add for decryption
;
; and sets these symbols as it goes:
;
;   .Lround        the number of the round key in use, modulo what its loop holds
;   .Lsubstitutes  1 if the next word needs SubWord of column 3, which then replaces it once used
;   .Lbackward     1 in decryption
#define SBOX_IN_RAM 0
#include "rounds.inc"

#define COLUMN_1 0
#define COLUMN_3 4
#define RCON     24

; The register of the odd column of the pair that `col` belongs to, and the j of that pair.
#define ODD(row, col) (COLUMN_3*((col)>>1)+(row))
#define PAIR(col)     (2*.Lround+((col)>>1))

; In every row, column 2 is asked for before column 3.
.macro key_get dst, row, col
    .if .Lbackward
        backward_key_get \dst, \row, \col
    .elseif (\col) & 1
        mov     \dst, ODD(\row,\col)
        .if .Lsubstitutes && ((\col) == 3)
        lookup  ODD(\row,3)             ; dst is ZL
        .endif
    .else
        ldd     \dst, SLOT(PAIR(\col),1,\row)
        eor     \dst, ODD(\row,\col)
    .endif
.endm

.macro forward_key_add dst, row, col, temp
        eor     \dst, ODD(\row,\col)
    .if ((\col) & 1) == 0
        ldd     \temp, SLOT(PAIR(\col),1,\row)
        eor     \dst, \temp
    .endif
.endm

.macro key_add dst, row, col, temp
    .if .Lbackward
        backward_key_add \dst, \row, \col, \temp
    .else
        forward_key_add \dst, \row, \col, \temp
    .endif
.endm

; Column 1, if j is even, or else column 3, becomes u[j]. If `rotates`, f has RotWord and Rcon.
; If `substitutes`, it has a SubWord that is still to be done. 20 cycles, 2 and 16.
.macro next_word j, rotates=0, substitutes=0
    .irp row, 0, 1, 2, 3
        .set    .Lword, ODD(\row,2*((\j)&1))
        .set    .Lbefore, ODD(((\row+\rotates)&3),2-2*((\j)&1))
        .if \substitutes
        mov     ZL, .Lbefore
        lookup  ZL
        .set    .Lbefore, 30
        .endif
        ldd     .Lword, SLOT(\j,2,\row)
        eor     .Lword, .Lbefore
        .if \rotates && (\row == 0)
        eor     .Lword, RCON
        .endif
        std     SLOT(\j,0,\row), .Lword
    .endr
    .if \rotates
        lsl     RCON
    .endif
.endm

; A round of encryption. 178 cycles, and 12 if `substitutes`.
.macro forward_round number, substitutes=0
        .set    .Lround, \number
        .set    .Lsubstitutes, \substitutes
        encrypt_round
.endm

; Saves the registers and `out`, and makes a frame of `bytes` above Y. 49 cycles.
.macro enter_block_function bytes
        push_range 28, 29
        push_range 2, 17
        push_range 22, 23
        read_stack_pointer
        sbiw    YL, \bytes
        write_stack_pointer
.endm

; Loads `out` from beyond the `bytes` of the frame that are above Y. 4 cycles.
.macro load_out_pointer low, bytes
        ldd     \low + 1, Y + \bytes + 1
        ldd     \low, Y + \bytes + 2
.endm

; Drops those bytes and `out`, and returns.
.macro leave_block_function bytes
        adiw    YL, \bytes + 2
        write_stack_pointer
        clr     r1
        pop_range 2, 17
        pop_range 28, 29
        ret
.endm
