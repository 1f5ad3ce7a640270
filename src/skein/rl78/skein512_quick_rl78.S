/* The Skein-512 kernel for the fewest clocks. A mix is two calls: one adds b to a and copies
 * b, rotated by whole bytes, to the stack; the other rotates it by the odd bits into place. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#define BLOCK_BYTES 64
#define IV          _dnk_skein512_iv
#define ROTATIONS   DNK_SKEIN512_ROTATIONS
#define KEY_WORDS_A_TURN 4
#define SPARE_BYTES 0
#include "unrolled_kernel.inc"

#define TEMPORARY 8
#define COPY      4                     /* where the routines find it, from SP */

.macro call_numbered name, number
    .irp n, BYTES
      .if \n == \number
        call    !\name\n
      .endif
    .endr
.endm

; AX and HL go from one a to the next.
.macro call_mix count
    .if .Lpair == 0
        addw    ax, #(.La - .Lat) & 0xffff
        movw    hl, ax
    .endif
        addw    ax, #(.Lb - .La) & 0xffff
        movw    de, ax
        call_numbered .Ladd_and_copy, \count/8
        call_numbered .Lrotate_bits, \count%8
        .set    .Lat, .La + 16
.endm

.macro four_rounds half
        movw    ax, hl
        .set    .Lat, 0
        for_each_mix \half, call_mix
        subw    ax, #.Lat
        movw    hl, ax
.endm

; The word at HL += the word at DE, which is also copied, rotated. 25 clocks for an even
; number of bytes, or else 32.
.macro add_and_copy bytes
    .if \bytes % 2
      .irp i, BYTES
        with    mov, a, \i, de
        mov     [sp+COPY+((\i+\bytes)%8)], a
        .if \i
        addc    a, [hl+\i]
        .else
        add     a, [hl]
        .endif
        store   \i
      .endr
    .else
      .irp i, 0, 2, 4, 6
        with    movw, ax, \i, de
        movw    [sp+COPY+((\i+\bytes)%8)], ax
        add_two_bytes \i, 0
        store_pair \i
      .endr
    .endif
.endm

; Stack: 18.
unrolled_kernel skein512_quick, TEMPORARY
    .irp n, BYTES
.Ladd_and_copy\n:
        add_and_copy \n
        ret
.Lrotate_bits\n:
        rotate_and_xor de, 0, 0, sp, COPY, \n
        advance_into_ax hl, 16
        ret
    .endr
close_kernel skein512_quick

step_function skein512_fast, skein512_quick
#endif
