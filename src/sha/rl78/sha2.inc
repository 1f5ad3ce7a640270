; What the SHA-2 kernels for RL78 share. The file that includes this first defines W, the bytes
; in a word: 4 for SHA-256, or 8 for SHA-512. Costs are in clocks.
#include "arch/rl78.inc"
#include "sha/layout.h"

#define DIGEST (8*W)
#define BLOCK  (16*W)

; The sigma functions: three rotations to the right, of which one may be named as a shift. They
; are listed by falling count modulo 8, which is the order in which sha2_quick.inc reaches them.
#if W == 4
#define ROUNDS        64
#define INITIAL       _dnk_sha256_initial
#define CONSTANTS     _dnk_sha256_constants
#define BIG_SIGMA_0   22, 13, 2
#define BIG_SIGMA_1   6, 11, 25
#define SMALL_SIGMA_0 7, 3, 18, shift=3
#define SMALL_SIGMA_1 19, 10, 17, shift=10
#else
#define ROUNDS        80
#define INITIAL       _dnk_sha512_initial
#define CONSTANTS     _dnk_sha512_constants
#define BIG_SIGMA_0   39, 28, 34
#define BIG_SIGMA_1   14, 18, 41
#define SMALL_SIGMA_0 8, 7, 1, shift=7
#define SMALL_SIGMA_1 6, 61, 19, shift=6
#endif

; Repeats a statement for the bytes `first` to `end` - 1, which it knows as .Lbyte.
.macro for_bytes first, end, statement:vararg
        .set    .Lbyte, \first
    .rept \end - (\first)
        \statement
        .set    .Lbyte, .Lbyte + 1
    .endr
.endm

; to = from + a constant, for register pairs. 3 clocks; clobbers AX.
.macro offset_pointer to, from, amount
        movw    ax, \from
        addw    ax, #(\amount) & 0xffff
        movw    \to, ax
.endm

; ---- For kernels that work in the hash itself --------------------------------
;
; HL is one below the area, so that an index of 1 is its first byte and a loop can count down
; to 0. `hash` is the index of the first byte of the hash.

; A = the byte at index C, which becomes the initial one if CY is set. Then C + 1.
.macro next_hash_byte hash
        mov     a, [hl+c]
        sknc
        mov     a, (INITIAL-(\hash))[c]
        mov     [hl+c], a
        inc     c
.endm

; Adds A and CY to the byte at index C. Then C - 1.
.macro add_to_hash_byte
        addc    a, [hl+c]
        mov     [hl+c], a
        dec     c
.endm

; Opens both entries. Pushes the hash, which for a first block is the initial one. Each push holds
; `bytes` of it: 1 takes less flash, and 2 take half the stack.
.macro enter_and_save_hash name, hash, bytes
function \name\()_first_ax
        set1    cy
        skc
entry \name\()_next_ax
        cmp0    a                       ; clears CY, in one byte
        push    hl
        decw    ax
        movw    hl, ax
        mov     c, #\hash
1:
    .if \bytes == 2
        next_hash_byte \hash
        mov     x, a
    .endif
        next_hash_byte \hash
        push    ax
        mov     a, c
        xor     a, #\hash + DIGEST
        bnz     $1b
.endm

; Adds what was pushed to the hash, and returns. CY must be clear.
.macro feed_forward_and_return hash, bytes
        mov     c, #\hash + DIGEST - 1
1:      mov     b, #W / \bytes
2:      pop     ax
        add_to_hash_byte
    .if \bytes == 2
        mov     a, x
        add_to_hash_byte
    .endif
        dec     b
        bnz     $2b
        mov     a, c
        cmp     a, #\hash - 1           ; which also clears CY
        bnz     $1b
        pop     hl
        ret
.endm

.macro end_kernel name
end_function \name\()_first_ax
end_function \name\()_next_ax
gcc_front \name\()_first
gcc_front \name\()_next
.endm
