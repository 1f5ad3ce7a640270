; Rho and pi on RL78: each lane is rotated on its way to its new place, one plane further up.
;
; The including file chooses:
;   DIRECT_MOVES   how many moves have code of their own, of about 42 bytes and 25 clocks; or ALL
;   LOOPED_BYTES   for the rest, which a table describes: 1 loops over the bytes of a lane, in
;                  190 clocks; 0 unrolls them, in 96

#define DOUBLED (STATE_BYTES+PLANE_BYTES)       /* 16 bytes: a lane, twice */

; Lane 6 stays where it is. Only the unrolled table can rotate in place; otherwise it moves twice.
#define ALL              26
#define ROTATES_IN_PLACE ((DIRECT_MOVES<ALL)&&!LOOPED_BYTES)
#define MOVES            (ALL-ROTATES_IN_PLACE)
#define TABLE_MOVES      (MOVES-DIRECT_MOVES)

; Runs the macro `do` on moves first..end - 1, with their offsets and their angle. In this
; order, each lane but the last lands in a place that is free.
.macro for_moves first, end, do
        .set    .Lmove, 0
        move_chain \first, \end, \do, 28, 15,41, 1,1
        move_chain \first, \end, \do, 29, 21,2, 5,36, 0,0
        move_chain \first, \end, \do, 26, 8,55, 18,21, 19,8, 20,18, 4,27
        move_chain \first, \end, \do, 27, 14,39, 22,61, 11,10, 9,20, 24,14, 23,56, 17,15
        move_chain \first, \end, \do, 17, 13,25, 16,45, 7,6, 12,43, 10,3, 3,28
        move_chain \first, \end, \do, 25, 2,62
    .if ROTATES_IN_PLACE
        move_chain \first, \end, \do, 6, 6,44
    .else                               ; by way of lane 0
        move_chain \first, \end, \do, 0, 6,44
        move_chain \first, \end, \do, 6, 0,0
    .endif
.endm

; Moves lane `from` to lane `to`, then the next of the list to the place that it left, and so on.
.macro move_chain first, end, do, to, from, angle, rest:vararg
    .if (.Lmove >= \first) && (.Lmove < \end)
        \do     (LANE_BYTES*\from), (LANE_BYTES*\to), \angle
    .endif
        .set    .Lmove, .Lmove + 1
    .ifnb \rest
        move_chain \first, \end, \do, \from, \rest
    .endif
.endm

; ---- With code for each lane ---------------------------------------------------

.macro store_word to, angle, word
        store_pair \to+2*((\word+\angle/16)&3)
.endm

; Word `word` + 1 of the result, from word `word` and the shifted word above it in `upper`.
.macro complete_word to, angle, word, upper
        shrw    ax, 16 - \angle % 16
        addw    ax, \upper
        store_word \to, \angle, (\word+1)
.endm

; AX = word `word`, which is also shifted into BC; then completes the word above, from DE.
.macro shift_into_bc from, to, angle, word
        with    movw, ax, \from+2*\word
        movw    bc, ax
        shlw    bc, \angle % 16
        complete_word \to, \angle, \word, de
.endm

; DE = word `word`, shifted.
.macro shift_into_de from, angle, word
        movw    ax, [hl+\from+2*\word]
        shlw    ax, \angle % 16
        movw    de, ax
.endm

; 26 clocks, or fewer for whole bytes and for one bit.
.macro move_directly from, to, angle
    .if \angle % 16 == 8
        .irp z, 0, 1, 2, 3, 4, 5, 6, 7
        mov     a, [hl+\from+\z]
        store   \to+((\z+\angle/8)&7)
        .endr
    .elseif \angle % 16 < 2
        .if \angle % 16
        mov     a, [hl+\from+7]
        shl     a, 1
        .endif
        .irp word, 0, 1, 2, 3
        with    movw, ax, \from+2*\word
            .if \angle % 16
        rolwc   ax, 1
            .endif
        store_word \to, \angle, \word
        .endr
    .else
        shift_into_de \from, \angle, 3
        shift_into_bc \from, \to, \angle, 2
        movw    ax, [hl+\from+2]
        complete_word \to, \angle, 1, bc
        shift_into_de \from, \angle, 1
        shift_into_bc \from, \to, \angle, 0
        movw    ax, [hl+\from+6]
        complete_word \to, \angle, 3, bc
    .endif
.endm

; ---- From a table --------------------------------------------------------------
;
; MULU by a power of two shifts a byte: X takes the bits that stay, and A those that go on to
; the next byte. B indexes the tables, and counts up to 0.

.macro list_offsets from, to, angle
        .byte   \from, \to
.endm

.macro list_rotation from, to, angle
        .byte   1 << (\angle % 8), DOUBLED + 7 - \angle / 8
.endm

; Whole bytes of the rotation are a choice of where to start in the doubled lane.
.macro move_by_unrolled_table table
        mov     b, #256 - 2 * TABLE_MOVES
.Lmove\@:
        push    bc
        push    hl
        movw    ax, (_\table+4*TABLE_MOVES-256)[b]
        push    ax                      ; the factor and the start
        movw    ax, (_\table+2*TABLE_MOVES-256)[b]
        clrw    bc
        xch     a, c
        addw    ax, hl
        movw    de, ax
    .irp z, 0, 2, 4, 6
        with    movw, ax, \z, de
        movw    [hl+DOUBLED+\z], ax
        movw    [hl+DOUBLED+LANE_BYTES+\z], ax
    .endr
        movw    ax, hl
        addw    ax, bc
        movw    de, ax
        pop     bc
        movw    ax, bc
        shrw    ax, 8
        addw    ax, hl
        movw    hl, ax
    .irp z, 0, 1, 2, 3, 4, 5, 6, 7, 8
        movw    ax, bc                  ; X = the factor
        with    mov, a, \z
        mulu    x
        .if \z
        xch     a, b
        or      a, x
        store   \z-1, de
        .else
        mov     b, a
        .endif
    .endr
        pop     hl
        pop     bc
        inc     b
        inc     b
        skz
        br      $!.Lmove\@
.endm

.macro list_source from, to, angle
        .byte   \from
.endm

.macro list_start from, to, angle
        .byte   \to + \angle / 8
.endm

.macro list_factor from, to, angle
        .byte   1 << (\angle % 8)
.endm

; Whole bytes of the rotation are a choice of where to start storing, at C, which wraps.
.macro move_by_looped_table table
        mov     b, #256 - TABLE_MOVES
.Lmove\@:
        push    bc
        mov     a, (_\table+3*TABLE_MOVES-256)[b]
        shrw    ax, 8
        movw    de, ax                  ; E = the factor; D = the bits that go on
        mov     a, (_\table+2*TABLE_MOVES-256)[b]
        mov     c, a
        mov     a, (_\table+TABLE_MOVES-256)[b]
        mov     b, a
.Lbyte\@:
        movw    ax, de
        mov     a, [hl+b]
        mulu    x
        xch     a, d
        or      a, x
        mov     [hl+c], a
        mov     a, c
        inc     a
        xor     a, c
        and     a, #LANE_BYTES - 1
        xor     c, a                    ; the low three bits of C + 1
        inc     b
        mov     a, b
        and     a, #LANE_BYTES - 1
        bnz     $.Lbyte\@
        mov     a, d
        or      a, [hl+c]
        mov     [hl+c], a
        pop     bc
        inc     b
        bnz     $.Lmove\@
.endm

; HL is the area, before and after.
.macro rho_and_pi table
        for_moves 0, DIRECT_MOVES, move_directly
    .if LOOPED_BYTES
        move_by_looped_table \table
    .elseif TABLE_MOVES
        move_by_unrolled_table \table
    .endif
.endm

.macro move_tables table
    .if LOOPED_BYTES
flash_table \table
        .irp list, list_source, list_start, list_factor
        for_moves DIRECT_MOVES, MOVES, \list
        .endr
end_table \table
    .elseif TABLE_MOVES
flash_table \table, 2
        for_moves DIRECT_MOVES, MOVES, list_offsets
        for_moves DIRECT_MOVES, MOVES, list_rotation
end_table \table
    .endif
.endm
