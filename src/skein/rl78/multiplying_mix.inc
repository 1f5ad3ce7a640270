; The mixes of the medium kernels: a list of calls to a routine that rotates by
; multiplying. Rotations by up to OWN_BITS odd bits have routines of their own.
#define SPARE_BYTES 0
#define TEMPORARY   16
#define COPIES      4                   /* where the routines find it, from SP */

#include "unrolled_kernel.inc"

; AX = the way from HL to a, and on to b; B = where, from SP, the rotated b
; starts within two copies of it.
.macro call_mix count
        .set    .Lstart, COPIES + (-(\count / 8) & 7)
        movw    ax, #((.La - .Lat) & 0xff) << 8 | ((.Lb - .La) & 0xff)
    .if \count % 8 > OWN_BITS
        movw    bc, #.Lstart << 8 | (1 << (\count % 8))
        call    !.Lmix_by_multiplying
    .else
        mov     b, #.Lstart
      .if \count % 8
        call    !.Lmix_by_one_bit
      .else
        call    !.Lmix_by_bytes
      .endif
    .endif
        .set    .Lat, .Lb
.endm

.macro four_rounds half
        advance_into_ax hl, STATE
        .set    .Lat, STATE
        for_each_mix \half, call_mix
        advance_into_ax hl, -.Lat
.endm

; a += b, with a copy of the sum in place of b. Leaves HL there, and DE at the old b,
; rotated by whole bytes. 50 clocks.
.macro add_and_copy
        movw    de, ax
        sarw    ax, 8
        addw    ax, hl
        movw    hl, ax
        mov     a, e
        sarw    ax, 8
        addw    ax, hl
        movw    de, ax
    .irp i, 0, 2, 4, 6
        with    movw, ax, \i, de
        movw    [sp+COPIES+\i], ax
        movw    [sp+COPIES+8+\i], ax
        add_two_bytes \i, 0
        store_pair \i
        store_pair \i, de
    .endr
        movw    ax, de
        movw    hl, ax
        movw    de, sp
        mov     a, b
        shrw    ax, 8
        addw    ax, de
        movw    de, ax
.endm

; Stack: 26.
.macro medium_kernel name
unrolled_kernel \name, TEMPORARY
.Lmix_by_multiplying:
        add_and_copy
        start_multiplying
    .irp i, BYTES
        multiply_byte \i
    .endr
        ret
.Lmix_by_bytes:
        add_and_copy
        rotate_and_xor hl, 0, 0, de, 0, 0
        ret
    .if OWN_BITS
.Lmix_by_one_bit:
        add_and_copy
        rotate_and_xor hl, 0, 0, de, 0, 1
        ret
    .endif
close_kernel \name
.endm
