; PRESENT with the state in eight registers and no table.
;
; The permutation P puts bit j of every nibble into word j, so the S-box of a permuted
; state is a circuit over four words. And P itself is three exchanges between an index
; bit of the byte and one of the bit: P = transpose(exchange_nibbles(x)), with a
; reordering of registers between them. Since P^3 = 1, two rounds need only
;
;       S, transpose, S, exchange_nibbles
;
; given round keys in the same two forms. Alternating two permutations is from Reis,
; Aranha and Lopez, PRESENT Runs Fast (CHES 2017).
;
; A macro takes the state as a list of registers, most significant first.

#define T0 24
#define T1 25

; T0, T1 = a, b. 1 cycle for a register pair, or else 2.
.macro copy_to_temporaries a, b
    .if (\a) % 2 == 0 && (\b) == (\a) + 1
        movw    T0, \a
    .else
        mov     T0, \a
        mov     T1, \b
    .endif
.endm

; Shifts by 1, 2 or 4. The caller masks, so for 4 a swap does.
.macro shift_by instruction, reg, count
    .if \count == 4
        swap    \reg
    .else
      .rept \count
        \instruction \reg
      .endr
    .endif
.endm

; Exchanges the bits `mask` of high with the bits `mask << count` of low, in two pairs
; of bytes. 13 or 14 cycles, and 4 more for a count of 2.
.macro exchange_bits count, mask, high0, high1, low0, low1
        copy_to_temporaries \low0, \low1
        exchange_copied \count, \mask, \high0, \low0, T0
        exchange_copied \count, \mask, \high1, \low1, T1
.endm

.macro exchange_copied count, mask, high, low, copy
        shift_by lsr, \copy, \count
        eor     \copy, \high
        andi    \copy, \mask
        eor     \high, \copy
        shift_by lsl, \copy, \count
        eor     \low, \copy
.endm

; Its own inverse. 26 cycles on register pairs.
.macro exchange_nibbles s0, s1, s2, s3, s4, s5, s6, s7
        exchange_bits 4, 0x0f, \s0, \s1, \s2, \s3
        exchange_bits 4, 0x0f, \s4, \s5, \s6, \s7
.endm

; Transposes each 4 by 4 matrix that one nibble of the four words forms. Its own
; inverse. 60 cycles on register pairs.
.macro transpose s0, s1, s2, s3, s4, s5, s6, s7
        exchange_bits 2, 0x33, \s0, \s1, \s4, \s5
        exchange_bits 2, 0x33, \s2, \s3, \s6, \s7
        exchange_bits 1, 0x55, \s0, \s1, \s2, \s3
        exchange_bits 1, 0x55, \s4, \s5, \s6, \s7
.endm

; Gates on words, each named by the first register of its pair.
.macro xor_word dst, src
        eor     \dst, \src
        eor     \dst + 1, \src + 1
.endm

; dst ^= T & src.
.macro xor_and dst, src
        and     T0, \src
        and     T1, \src + 1
        xor_word \dst, T0
.endm

; The S-box on the four words at `base`, as reversible gates (after the 14-gate circuit
; of Courtois, Hulme and Mourouzis). It leaves its first two words exchanged, which the
; caller renames, and complemented, which the next round key undoes. 30 cycles.
.macro substitute base
        name_words \base
        xor_word .Lx1, .Lx2
        movw    T0, .Lx2
        xor_and .Lx3, .Lx1
        movw    T0, .Lx3
        xor_and .Lx2, .Lx1
        xor_word .Lx1, .Lx3
        movw    T0, .Lx2
        xor_word .Lx2, .Lx0
        xor_and .Lx1, .Lx2
        xor_word .Lx0, .Lx3
        movw    T0, .Lx2
        xor_and .Lx3, .Lx1
        xor_word .Lx2, .Lx1
.endm

; Undoes substitute. 30 cycles.
.macro inverse_substitute base
        name_words \base
        xor_word .Lx2, .Lx1
        movw    T0, .Lx2
        xor_and .Lx3, .Lx1
        xor_word .Lx0, .Lx3
        movw    T0, .Lx2
        xor_word .Lx2, .Lx0
        xor_and .Lx1, .Lx2
        xor_word .Lx1, .Lx3
        movw    T0, .Lx3
        xor_and .Lx2, .Lx1
        movw    T0, .Lx2
        xor_and .Lx3, .Lx1
        xor_word .Lx1, .Lx2
.endm

; Word xj holds bit j of every nibble.
.macro name_words base
        .set    .Lx3, \base
        .set    .Lx2, \base + 2
        .set    .Lx1, \base + 4
        .set    .Lx0, \base + 6
.endm

; d = s ^ the round key at Z, which moves past it. The choice of d reorders the bytes
; for nothing. 24 cycles.
.macro add_next_key d0, d1, d2, d3, d4, d5, d6, d7, s0, s1, s2, s3, s4, s5, s6, s7
        load_bytes Z, \d0, \d1, \d2, \d3, \d4, \d5, \d6, \d7
        xor_bytes \d0, \s0, \d1, \s1, \d2, \s2, \d3, \s3, \d4, \s4, \d5, \s5, \d6, \s6, \d7, \s7
.endm

; Likewise with the round key below Z.
.macro add_previous_key d0, d1, d2, d3, d4, d5, d6, d7, s0, s1, s2, s3, s4, s5, s6, s7
    .irp reg, \d7, \d6, \d5, \d4, \d3, \d2, \d1, \d0
        ld      \reg, -Z
    .endr
        xor_bytes \d0, \s0, \d1, \s1, \d2, \s2, \d3, \s3, \d4, \s4, \d5, \s5, \d6, \s6, \d7, \s7
.endm

.macro xor_bytes dst, src, rest:vararg
        eor     \dst, \src
    .ifnb \rest
        xor_bytes \rest
    .endif
.endm

.macro load_bytes pointer, registers:vararg
    .irp reg, \registers
        ld      \reg, \pointer+
    .endr
.endm

.macro store_bytes pointer, registers:vararg
    .irp reg, \registers
        st      \pointer+, \reg
    .endr
.endm
