; What all the Skein kernels share: 64-bit words in memory, and the entry code.
; The includer defines BLOCK_BYTES and IV, and the offsets in the area.
#include "arch/rl78.inc"
#include "arch/rl78_operands.inc"
#include "skein/skein_constants.h"

#define WORDS       (BLOCK_BYTES / 8)
#define PAIRS       (BLOCK_BYTES / 16)
#define LAST_SUBKEY 18
#define BYTES       0, 1, 2, 3, 4, 5, 6, 7

; pointer += amount, and AX too. 3 clocks.
.macro advance_into_ax pointer, amount
        movw    ax, \pointer
        addw    ax, #(\amount) & 0xffff
        movw    \pointer, ax
.endm

; AX += bytes i and i + 1 of the word at hl + offset, with the carry from the bytes below.
; ADDW takes no carry, so it serves for the lowest two alone. 1 or 4 clocks.
.macro add_two_bytes i, offset
    .if \i == 0
        addw    ax, [hl+(\offset)]
    .else
        xch     a, x
        addc    a, [hl+(\offset)+\i]
        xch     a, x
        addc    a, [hl+(\offset)+\i+1]
    .endif
.endm

; The word at pointer + at += the word at hl + offset. 21 clocks.
.macro add_word pointer, at, offset
    .irp i, 0, 2, 4, 6
        with    movw, ax, (\at)+\i, \pointer
        add_two_bytes \i, \offset
        store_pair (\at)+\i, \pointer
    .endr
.endm

; A rotation by under 8 bits is a multiplication by a power of two, which is in C. The
; high half of each product waits in B for the next byte. The word to rotate is at DE.
.macro start_multiplying
        movw    ax, bc
        mov     a, [de+7]
        mulu    x
        mov     b, a
.endm

; Byte i at HL ^= byte i of the rotated word. 7 clocks.
.macro multiply_byte i
        movw    ax, bc
        with    mov, a, \i, de
        mulu    x
        xch     a, b
        xor     a, x
        with    xor, a, \i
        store   \i
.endm

; Opens both entries of a kernel, and leaves HL at the area.
.macro open_kernel name
function dnk_\name\()_first_ax
        push    hl
        push    ax
    .if CHAIN
        addw    ax, #CHAIN
    .endif
        movw    hl, ax
        mov     b, #BLOCK_BYTES
1:      dec     b
        mov     a, IV[b]
        mov     [hl+b], a
        bnz     $1b
        pop     ax
        pop     hl
entry dnk_\name\()_next_ax
        push    hl
        movw    hl, ax
.endm

.macro close_kernel name
end_function dnk_\name\()_first_ax
gcc_front dnk_\name\()_first
gcc_front dnk_\name\()_next
.endm

; The parity word = C240 ^ every word of the chaining value. With `tweak_too`, also
; t2 = t0 ^ t1. Advances HL by 8.
.macro extend_key tweak_too=0
        mov     b, #256 - 8
1:      mov     a, _dnk_skein_c240-(256-8)[b]
        .set    .Lword, 0
    .rept WORDS
        with    xor, a, CHAIN+.Lword
        .set    .Lword, .Lword + 8
    .endr
        store   PARITY
    .if \tweak_too
        mov     a, [hl+TWEAK]
        xor     a, [hl+TWEAK+8]
        mov     [hl+TWEAK+16], a
    .endif
        incw    hl
        inc     b
        bnz     $1b
.endm

; Ends a loop over the block, which B counts, that takes `bytes` at a time.
.macro next_bytes bytes, label
    .rept \bytes
        incw    hl
    .endr
        dec     b
        bnz     $\label
.endm

; State = block, after extend_key. Advances HL by a block.
.macro copy_block
        mov     b, #BLOCK_BYTES / 2
1:      movw    ax, [hl+BLOCK-8]
        movw    [hl+STATE-8], ax
        next_bytes 2, 1b
.endm

; Chaining value = state ^ block, with HL at the area.
.macro feed_forward
        mov     b, #BLOCK_BYTES
1:      mov     a, [hl+STATE]
        xor     a, [hl+BLOCK]
        store   CHAIN
        next_bytes 1, 1b
.endm

; void dnk_NAME_step(uint8_t *chain, const uint8_t *block, const dnk_skein_tweak *tweak)
; The ordinary interface on a kernel, through an area on the stack.
.macro step_function name, kernel
function dnk_\name\()_step
        subw    sp, #AREA_BYTES
        copy_argument 0, CHAIN, BLOCK_BYTES
        copy_argument 1, BLOCK, BLOCK_BYTES
        copy_argument 2, TWEAK, 8
        clrw    ax
        movw    [hl], ax
        movw    [hl+2], ax
        movw    [hl+4], ax
        advance_into_ax hl, 6
        copy_bytes 2
        movw    ax, sp
        call    !_dnk_\kernel\()_next_ax
        point_into_frame CHAIN
        movw    de, ax
        movw    ax, [sp+AREA_BYTES+4]
        movw    hl, ax
        copy_bytes BLOCK_BYTES
        addw    sp, #AREA_BYTES
        ret
end_function dnk_\name\()_step
.endm

.macro copy_argument number, offset, bytes
        point_into_frame \offset
        movw    ax, [sp+AREA_BYTES+4+2*\number]
        movw    de, ax
        copy_bytes \bytes
.endm
