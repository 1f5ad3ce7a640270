; The rounds of PRESENT. HL points at the argument area, which starts with the state.
;
; Bytes 0 to 3 of the state permute to bytes 0, 2, 4, 6, and the other half to the odd
; ones, so each half is done by itself, in four registers. Within a half, the permutation
; is three exchanges of bits between bytes, or two after a table that pairs the bits.
;
; The includer defines ROUND_KEY(i), the offset of byte i of the round key.
#include "arch/rl78.inc"

#define COUNTER_STEP 4                  /* the round counter is kept shifted to its place */
#define COUNTER_LAST (31 * COUNTER_STEP)

.macro enter_kernel
        push    hl
        movw    hl, ax
.endm

.macro leave_kernel
        pop     hl
        ret
.endm

; Byte i of the state = A ^ byte i of the round key. 2 clocks.
.macro add_key_and_store i
        xor     a, [hl+ROUND_KEY(\i)]
    .if \i == 0
        mov     [hl], a
    .else
        mov     [hl+\i], a
    .endif
.endm

; Exchanges the bits `mask` of high with the bits `mask << count` of low, given A = low.
; 6 clocks.
.macro exchange_bits count, mask, high, low
        shr     a, \count
        xor     a, \high
        and     a, #\mask
        xor     \high, a
        shl     a, \count
        xor     \low, a
.endm

; From A and X, with a copy of A in `copy`: their high nibbles become byte i of the state,
; and their low nibbles byte i + 2, with the round key added. 8 clocks.
.macro store_nibbles copy, i
        shr     a, 4
        shlw    ax, 4
        add_key_and_store \i
        mov     a, \copy
        shlw    ax, 4
        add_key_and_store \i+2
.endm

; The byte at `offset` ^= a table's entry for its high nibble. 10 clocks.
.macro substitute_high_nibble offset, table
        mov     a, [hl+\offset]
        shr     a, 4
        mov     b, a
        mov     a, _\table[b]
        xor     a, [hl+\offset]
        mov     [hl+\offset], a
.endm

; ---- With the 256-byte tables ------------------------------------------------

; Substitutes and permutes a half, and adds the next round key. Takes its last two bytes
; in BC, and pops the first two. Then it pops into `next`, if given. 53 clocks.
.macro paired_half half, next
        mov     a, _dnk_present_paired[c]
        mov     x, a
        mov     a, _dnk_present_paired[b]
        pop     bc
        mov     e, a
        exchange_bits 2, 0x33, x, e
        mov     a, _dnk_present_paired[c]
        mov     c, a
        mov     a, _dnk_present_paired[b]
        mov     d, a
        exchange_bits 2, 0x33, c, d
        mov     a, c
        store_nibbles c, \half
    .ifnb \next
        pop     \next
    .endif
        movw    ax, de
        store_nibbles d, \half+4
.endm

; high, low = the high nibbles and the low nibbles of bytes i and i + 2; A = low. 9 clocks.
.macro load_nibbles high, low, i
    .if (\i) % 2
        mov     a, [hl+\i+2]
        mov     x, a
    .else
        movw    ax, [hl+\i+2]
    .endif
        mov     a, [hl+\i]
        shr     a, 4
        shlw    ax, 4
        mov     \high, a
        mov     a, [hl+\i]
        shlw    ax, 4
        mov     \low, a
.endm

; B, C, D, E = the four bytes of a half, still substituted and paired. 31 clocks.
.macro unpermute_to_pairs half
        load_nibbles b, d, \half
        load_nibbles c, e, \half+4
        exchange_bits 2, 0x33, d, e
        mov     a, c
        exchange_bits 2, 0x33, b, c
.endm

; Bytes i and i + 1 = B and C through the inverse table, plus the round key. Then it pops
; into `next`, if given. 12 clocks.
.macro store_unpaired i, next
        mov     a, _dnk_present_inverse_paired[b]
        add_key_and_store \i
        mov     a, _dnk_present_inverse_paired[c]
    .ifnb \next
        pop     \next
    .endif
        add_key_and_store \i+1
.endm

; ---- Bitsliced ---------------------------------------------------------------

; The S-box of eight nibbles, whose bits 3, 2, 1, 0 are in B, C, D, E (after the 14-gate
; circuit of Courtois, Hulme and Mourouzis). 23 clocks.
.macro substitute_slices
        mov     a, c
        xor     d, a
        and     a, d
        xor     b, a
        mov     a, b
        and     a, d
        xor     a, c
        mov     c, a
        xor     a, e
        xch     a, c
        and     a, c
        xor     a, b
        xor     d, a
        mov     a, b
        xor     e, a
        mov     a, c
        and     a, d
        xor     a, b
        xor     a, #0xff
        xch     a, c
        xor     a, d
        xor     a, #0xff
        mov     b, a
.endm

; Undoes substitute_slices, and leaves A = C. 25 clocks.
.macro inverse_substitute_slices
        mov     a, b
        xor     a, #0xff
        xor     a, d
        xch     a, c
        xor     a, #0xff
        mov     b, a
        mov     a, c
        and     a, d
        xor     a, b
        mov     b, a
        xor     e, a
        xor     d, a
        mov     a, c
        xor     a, e
        xch     a, c
        and     a, c
        xor     d, a
        mov     a, b
        and     a, d
        xor     c, a
        mov     a, c
        and     a, d
        xor     b, a
        mov     a, c
        xor     d, a
.endm

; Undoes a round and adds the round key, with no table. 200 clocks; stack: 8.
.macro inverse_sliced_round
        incw    hl
.Lhalf\@:
        mov     a, [hl]
        mov     b, a
        mov     a, [hl+2]
        mov     c, a
        mov     a, [hl+4]
        mov     d, a
        mov     a, [hl+6]
        mov     e, a
        inverse_substitute_slices
        exchange_bits 1, 0x55, b, c
        mov     a, e
        exchange_bits 1, 0x55, d, e
        mov     a, d
        exchange_bits 2, 0x33, b, d
        mov     a, e
        exchange_bits 2, 0x33, c, e
        push    de
        push    bc
        decw    hl
        mov     a, l
        shr     a, 1
        bnc     $.Lhalf\@               ; the area is word-aligned
        incw    hl
        mov     b, #2
.Lstore\@:
    .irp i, 0, 1
        pop     ax
        mov     d, a
        store_nibbles d, \i
    .endr
    .rept 4
        incw    hl
    .endr
        dec     b
        bnz     $.Lstore\@
        movw    ax, hl
        subw    ax, #8
        movw    hl, ax
.endm

; ---- For GCC -----------------------------------------------------------------

.macro fronts kernel
gcc_front dnk_present80_\kernel\()_encrypt
gcc_front dnk_present80_\kernel\()_decrypt_first
gcc_front dnk_present80_\kernel\()_decrypt
.endm

.macro ordinary_interface variant, kernel
raw_key_function dnk_present80_\variant\()_init, 10
block_function dnk_present80_\variant\()_encrypt, dnk_present80_\kernel\()_encrypt_ax, \
        AREA_BYTES, 0, 8, KEY, 10
block_function dnk_present80_\variant\()_decrypt, dnk_present80_\kernel\()_decrypt_first_ax, \
        AREA_BYTES, 0, 8, KEY, 10
.endm
