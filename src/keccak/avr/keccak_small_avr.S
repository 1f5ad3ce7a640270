/* Keccak-f[1600] for the least flash and stack: every step is a loop, and works in place. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#define SCRATCH 0
#define ZERO    1
#define ROUND   16
#define SLICES  17                      /* theta and chi: bytes of a lane that are left */
#define PLANES  30                      /* theta and chi: planes that are left */
#define PARITY  18                      /* theta: five registers, a byte of each C[x] */
#define EFFECT  23                      /* theta: five; the bytes below those, and then of D */
#define ANGLE   17                      /* rho: the offset of the lane in hand */
#define LANE    18                      /* rho: eight registers */
#define STEP    26
#define COUNT   27
#include "steps.inc"

; A[x, y] ^= C[x - 1] ^ (C[x + 1] <<< 1), a byte of every lane at a time. Leaves the state
; complemented, for chi. 2,400 cycles.
.macro theta
        adiw    YL, LANE_BYTES - 1      ; the rotation brings the last byte to the first
        rcall   parities
        sbiw    YL, LANE_BYTES - 1
        ldi     SLICES, LANE_BYTES
1:      mov     EFFECT, PARITY + 1
        movw    EFFECT + 1, PARITY + 2
        mov     EFFECT + 3, PARITY + 4
        mov     EFFECT + 4, PARITY
        rcall   parities
    .irp x, 0, 1, 2, 3, 4
        lsl     EFFECT + \x
        mov     EFFECT + \x, PARITY + (\x + 1) % 5
        rol     EFFECT + \x
        eor     EFFECT + \x, PARITY + (\x + 4) % 5
        com     EFFECT + \x
    .endr
        ldi     PLANES, 5
2:
    .irp x, 0, 1, 2, 3, 4
        ldd     SCRATCH, Y + LANE_BYTES * \x
        eor     SCRATCH, EFFECT + \x
        std     Y + LANE_BYTES * \x, SCRATCH
    .endr
        end_of_slices 2b, 1b
.endm

; Closes a loop over the planes within one over the bytes of a lane, and restores Y.
.macro end_of_slices next_plane, next_slice
        adiw    YL, PLANE_BYTES
        dec     PLANES
        brne    \next_plane
        add_constant YL, YH, 1-STATE_BYTES
        dec     SLICES
        brne    \next_slice
        sbiw    YL, LANE_BYTES
.endm

; Carries a lane round the cycle of pi, rotating it and exchanging it for the one in its new
; place. The first exchange only picks a lane up. 3,500 cycles.
.macro rho_and_pi
        point_at_table dnk_keccak_pi_offsets
        clr     STEP                    ; ANGLE is 0 too, as SLICES
1:      add     ANGLE, STEP
        andi    ANGLE, 63
        mov     COUNT, ANGLE
        rjmp    3f
2:      mov     SCRATCH, LANE + 7
    .irp z, 7, 6, 5, 4, 3, 2, 1
        mov     LANE + \z, LANE + \z - 1
    .endr
        mov     LANE, SCRATCH
3:      subi    COUNT, 8
        brcc    2b
        andi    COUNT, 7
        breq    5f
4:      rotate_lane_left LANE
        dec     COUNT
        brne    4b
5:      read_flash_table_next COUNT
        add     YL, COUNT
        adc     YH, ZERO
    .irp z, 0, 1, 2, 3, 4, 5, 6, 7
        ldd     SCRATCH, Y + \z
        std     Y + \z, LANE + \z
        mov     LANE + \z, SCRATCH
    .endr
        sub     YL, COUNT
        sbc     YH, ZERO
        inc     STEP
        cpi     STEP, 25
        brne    1b
.endm

; 1,550 cycles.
.macro chi
        ldi     SLICES, LANE_BYTES
1:      ldi     PLANES, 5
2:
    .irp x, 0, 1, 2, 3, 4
        ldd     LANE + \x, Y + LANE_BYTES * \x
    .endr
        chi_row 1, LANE, LANE+1, LANE+2, LANE+3, LANE+4, LANE+5, LANE+6
    .irp x, 0, 1, 2, 3, 4
        std     Y + LANE_BYTES * \x, LANE + 2 + \x
    .endr
        end_of_slices 2b, 1b
.endm

; void dnk_keccak_f1600_small(dnk_keccak_lanes *a). Stack: 4 bytes and two return addresses.
function dnk_keccak_f1600_small
        push_range 16, 17
        push_range 28, 29
        movw    YL, r24
        clr     ROUND
.Lround:
        theta
        rho_and_pi
        chi
        read_round_constant SCRATCH, ROUND
        add_round_constant Y+0, SCRATCH, LANE
        inc     ROUND
        cpi     ROUND, DNK_KECCAK_ROUNDS
        breq    1f
        rjmp    .Lround
1:      pop_range 28, 29
        pop_range 16, 17
        ret

parities:
        column_parities PARITY, Y, PLANES, SCRATCH
        add_constant YL, YH, -STATE_BYTES
        ret
end_function dnk_keccak_f1600_small

flash_table dnk_keccak_pi_offsets
    .irp lane, DNK_KECCAK_PI_CYCLE, 1
        .byte   LANE_BYTES * \lane
    .endr
end_table dnk_keccak_pi_offsets
#endif
