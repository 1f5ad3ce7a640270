/* Keccak-f[1600] for the fewest cycles. A round reads and writes the state twice:
 *
 *   theta, rho and pi    a column at a time, with D[x] in registers, into ~B on the stack
 *   chi                  two bytes of every lane at a time, back into the state,
 *                        summing the parities C for the next theta as it goes */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#define LANE    0                       /* first pass: three groups of eight registers */
#define COLUMN0 8
#define COLUMN1 16
#define ZERO    24
#define ROW     0                       /* second pass: seven pairs */
#define PARITY  14                      /* five pairs */
#define SLICES  24                      /* counts down to ZERO */
#define ROUND   25
#include "steps.inc"

; Z points into the state, and Y into the frame: B, and then C as if it were a sixth plane.
#define C_OFFSET    STATE_BYTES
#define FRAME_BYTES (STATE_BYTES+PLANE_BYTES)

; Moves Y or Z to an offset. .Lat_Y and .Lat_Z know where they are. 2 cycles.
.macro move pointer, offset
    .if .Lat_\pointer != \offset
        add_constant \pointer\()L, \pointer\()H, (\offset)-.Lat_\pointer
        .set    .Lat_\pointer, \offset
    .endif
.endm

; Moves Y or Z only if a displacement does not reach `bytes` bytes at the offset.
.macro reach pointer, offset, bytes
    .if (\offset < .Lat_\pointer) || (\offset + \bytes > .Lat_\pointer + 64)
        move    \pointer, \offset
    .endif
.endm

; Eight registers = C[x]. 19 cycles.
.macro load_parity registers, x
        movw    XL, YL
        add_constant XL, XH, C_OFFSET+LANE_BYTES*((\x)%5)-.Lat_Y
    .irp z, 0, 1, 2, 3, 4, 5, 6, 7
        ld      \registers + \z, X+
    .endr
.endm

; B[y, 2x + 3y] = (A[x, y] ^ effect) <<< angle. Whole bytes of the rotation are a choice
; of where to store, which leaves 4 bits at most. 44 cycles, and 9 or 10 a bit.
.macro rotate_and_move_lane x, y, angle, effect
        .set    .Lfrom, LANE_BYTES * \x + PLANE_BYTES * \y
        .set    .Lto, LANE_BYTES * \y + PLANE_BYTES * ((2 * \x + 3 * \y) % 5)
        .set    .Lbytes, (\angle + 3) / 8
        .set    .Lbits, \angle - 8 * .Lbytes
        reach   Z, .Lfrom, LANE_BYTES
    .irp z, 0, 1, 2, 3, 4, 5, 6, 7
        ldd     LANE + \z, Z + .Lfrom - .Lat_Z + \z
        eor     LANE + \z, \effect + \z
    .endr
    .irp bit, 1, 2, 3, 4
        .if .Lbits >= \bit
            rotate_lane_left LANE
        .elseif .Lbits <= -\bit
            rotate_lane_right LANE
        .endif
    .endr
        reach   Y, .Lto, LANE_BYTES
    .irp z, 0, 1, 2, 3, 4, 5, 6, 7
        std     Y + .Lto - .Lat_Y + ((\z + .Lbytes) & 7), LANE + \z
    .endr
.endm

; Theta, rho and pi on column x, given C[x - 1] in `before` and rho's offset for each y.
; Leaves C[x + 1] in `after`, where column x + 2 wants it. Every other parity is complemented,
; so that every D[x] is, and so B, for chi.
.macro column x, before, after, angles:vararg
        load_parity \after, \x+1
    .if \after == COLUMN1
        across  LANE_BYTES, com, \after
    .endif
    .irp z, 0, 2, 4, 6
        movw    LANE + \z, \after + \z
    .endr
        rotate_lane_left LANE
    .irp z, 0, 1, 2, 3, 4, 5, 6, 7
        eor     \before + \z, LANE + \z
    .endr
        .set    .Ly, 0
    .irp angle, \angles
        rotate_and_move_lane \x, .Ly, \angle, \before
        .set    .Ly, .Ly + 1
    .endr
.endm

; Stores five pairs as two bytes of each lane of the plane at `offset`. 22 cycles.
.macro store_row pointer, offset, pairs
        reach   \pointer, \offset, 4*LANE_BYTES+2
    .irp x, 0, 1, 2, 3, 4
        std     \pointer + \offset - .Lat_\pointer + LANE_BYTES * \x, \pairs + 2 * \x
        std     \pointer + \offset - .Lat_\pointer + LANE_BYTES * \x + 1, \pairs + 2 * \x + 1
    .endr
.endm

; Chi on two bytes of each lane of plane y, which are added to PARITY. 78 cycles.
.macro chi_plane y
        move    Y, PLANE_BYTES*\y
    .irp x, 0, 1, 2, 3, 4
        ldd     ROW + 2 * \x, Y + LANE_BYTES * \x
        ldd     ROW + 2 * \x + 1, Y + LANE_BYTES * \x + 1
    .endr
        chi_row 2, ROW, ROW+2, ROW+4, ROW+6, ROW+8, ROW+10, ROW+12
        store_row Z, PLANE_BYTES*\y, ROW+4
    .if \y == 0
        .irp x, 0, 2, 4, 6, 8
        movw    PARITY + \x, ROW + 4 + \x
        .endr
    .else
        across  10, eor, PARITY, ROW+4
    .endif
.endm

; Chi, from B to the state, and the new C. Y and Z end at offset 8.
.macro chi
        move    Y, 0
        move    Z, 0
        ldi     SLICES, LANE_BYTES / 2
1:
    .irp y, 0, 1, 2, 3, 4
        chi_plane \y
    .endr
        store_row Y, C_OFFSET, PARITY
        move    Y, 2
        move    Z, 2
        dec     SLICES
        breq    2f
        rjmp    1b
2:      .set    .Lat_Y, LANE_BYTES
        .set    .Lat_Z, LANE_BYTES
.endm

; Adds the round constant to A[0, 0], and so to C[0]. 65 cycles.
.macro iota
        move    Y, C_OFFSET
        move    Z, 0
        movw    XL, ZL
        read_round_constant ROW, ROUND
        movw    ZL, XL
        add_round_constant Z+0, ROW, COLUMN1
        add_round_constant Y+0, ROW, COLUMN1
.endm

; void dnk_keccak_f1600_fast(dnk_keccak_lanes *a). Stack: 258 bytes and the return address.
function dnk_keccak_f1600_fast
        push_range 2, 17
        push_range 28, 29
        read_stack_pointer
        add_constant YL, YH, -FRAME_BYTES
        write_stack_pointer
        add_constant YL, YH, 1+C_OFFSET
        movw    ZL, r24
        ldi     SLICES, LANE_BYTES
1:      column_parities PARITY, Z, ROUND, ROW   ; which leaves ROUND at 0
    .irp x, 0, 1, 2, 3, 4
        std     Y + LANE_BYTES * \x, PARITY + \x
    .endr
        adiw    YL, 1
        add_constant ZL, ZH, 1-STATE_BYTES
        dec     SLICES
        brne    1b
        sbiw    YL, LANE_BYTES
        sbiw    ZL, LANE_BYTES
        .set    .Lat_Y, C_OFFSET
        .set    .Lat_Z, 0
.Lround:
        load_parity COLUMN0, 4
        column  0, COLUMN0, COLUMN1,  0, 36,  3, 41, 18
        column  2, COLUMN1, COLUMN0, 62,  6, 43, 15, 61
        column  4, COLUMN0, COLUMN1, 27, 20, 39,  8, 14
        column  1, COLUMN1, COLUMN0,  1, 44, 10, 45,  2
        column  3, COLUMN0, COLUMN1, 28, 55, 25, 21, 56
        chi
        iota
        inc     ROUND
        cpi     ROUND, DNK_KECCAK_ROUNDS
        breq    1f
        rjmp    .Lround
1:      move    Y, FRAME_BYTES-1
        write_stack_pointer
        clr     r1
        pop_range 28, 29
        pop_range 2, 17
        ret
end_function dnk_keccak_f1600_fast
#endif
