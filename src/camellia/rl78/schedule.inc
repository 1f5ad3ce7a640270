; Camellia as a list of calls, with HL at the argument area. A subkey is named by its offset
; in the area, as the keys stand at that point.
;
; The variant supplies the routines whiten, adopt and exchange; left_15, left_17, right_15 and
; right_17, which rotate both keys; and these macros:
;   rounds first, second      two rounds
;   sigma_rounds address      two rounds with the subkeys at an address
;   fl_layer first, second    FL on the left half, and its inverse on the right
#include "camellia/camellia_values.h"

; Pairs of bytes, each with its second byte first.
.macro key_words high, low, rest:vararg
        .byte   \low, \high
    .ifnb \rest
        key_words \rest
    .endif
.endm

        .section .rodata.sigma, "a", @progbits
        .balign 2
        .type   sigma, @object
sigma:  key_words DNK_CAMELLIA_SIGMA_VALUES
        .size   sigma, . - sigma

.macro with_key routine, key
    .if \key
        mov     x, #\key
    .else
        clrb    x
    .endif
        call    !\routine
.endm

; Calls `routine` with X = the first subkey, and BC = the way from there to the second.
.macro with_subkeys routine, first, second
        movw    bc, #((\second) - (\first)) & 0xffff
        with_key \routine, \first
.endm

; Derives KA from the raw key, which becomes KL. Takes and returns the area in AX.
.macro derive_ka
        addw    ax, #KA
        movw    hl, ax
        with_key adopt, KL-KA
        sigma_rounds sigma
        with_key whiten, KL-KA
        sigma_rounds sigma+16
        with_key adopt, 0
        movw    ax, hl
        subw    ax, #KA
.endm

.macro encrypt_block
        with_key whiten, KL             ; kw1, kw2
        rounds  KA+LEFT, KA+RIGHT
        call    !left_15
        rounds  KL+LEFT, KL+RIGHT
        rounds  KA+LEFT, KA+RIGHT
        call    !left_15                ; 30
        fl_layer KA+LEFT, KA+RIGHT
        call    !left_15                ; 45
        rounds  KL+LEFT, KL+RIGHT
        rotate_one left_15, KL
        rounds  KA+LEFT, KL+RIGHT       ; k9 is from KA at 45, and k10 from KL at 60
        rotate_one left_15, KA
        rounds  KA+LEFT, KA+RIGHT
        call    !left_17                ; 77
        fl_layer KL+LEFT, KL+RIGHT
        call    !left_17                ; 94
        rounds  KL+LEFT, KL+RIGHT
        rounds  KA+LEFT, KA+RIGHT
        call    !left_17                ; 111
        rounds  KL+LEFT, KL+RIGHT
        call    !exchange
        with_key whiten, KA             ; kw3, kw4
        call    !left_17
.endm

.macro decrypt_block
        call    !right_17               ; 111
        with_key whiten, KA
        rounds  KL+RIGHT, KL+LEFT
        call    !right_17               ; 94
        rounds  KA+RIGHT, KA+LEFT
        rounds  KL+RIGHT, KL+LEFT
        call    !right_17               ; 77
        fl_layer KL+RIGHT, KL+LEFT
        call    !right_17               ; 60
        rounds  KA+RIGHT, KA+LEFT
        rotate_one right_15, KA
        rounds  KL+RIGHT, KA+LEFT
        rotate_one right_15, KL         ; 45
        rounds  KL+RIGHT, KL+LEFT
        call    !right_15               ; 30
        fl_layer KA+RIGHT, KA+LEFT
        call    !right_15               ; 15
        rounds  KA+RIGHT, KA+LEFT
        rounds  KL+RIGHT, KL+LEFT
        call    !right_15
        rounds  KA+RIGHT, KA+LEFT
        call    !exchange
        with_key whiten, KL
.endm

; The entries NAME_first and NAME of one direction, around the macro `block`.
.macro kernel_entries name, block
function \name\()_first_ax
        push    hl
        derive_ka
        pop     hl
entry \name\()_ax
        open_area
        \block
        close_area
end_function \name\()_first_ax

gcc_front \name\()_first
gcc_front \name
.endm

; The ordinary interface NAME on the kernel KERNEL. A prepared key is KA and KL.
.macro ordinary_functions name, kernel
derived_key_function \name\()_init, derive_ka, AREA_BYTES, KL, KA, 32
block_function \name\()_encrypt, \kernel\()_encrypt_ax, AREA_BYTES, BLOCK, 16, KA, 32
block_function \name\()_decrypt, \kernel\()_decrypt_ax, AREA_BYTES, BLOCK, 16, KA, 32
.endm
