; The steps of Camellia, on a state in registers.
;
; A prepared key is the 26 subkeys in order of use, but with kw4 before kw3. Decryption
; is then the same code as encryption, with Y going through the subkeys backwards.
#include "arch/avr.inc"

#define LEFT      2                     /* 8 registers each, the most significant first */
#define RIGHT     10
#define MIX       18
#define U         MIX                   /* the two words of MIX */
#define V         MIX+4
#define STEP_LOW  26                    /* from one subkey to the next: 8 or -8 */
#define STEP_HIGH 0
#define COUNT     27

#define LAST_SUBKEY (25 * 8)

; 2 cycles.
.macro next_subkey
        add     YL, STEP_LOW
        adc     YH, STEP_HIGH
.endm

; half ^= the subkey at Y. 24 cycles.
.macro whiten half
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        ldd     MIX, Y + \i
        eor     \half + \i, MIX
    .endr
.endm

; Moves a half from or to the memory at `pointer`, which advances. 16 cycles.
.macro load_half half, pointer
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        ld      \half + \i, \pointer+
    .endr
.endm

.macro store_half half, pointer
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        st      \pointer+, \half + \i
    .endr
.endm

; ZL = byte i of half ^ subkey. 3 cycles.
.macro index_by half, i
        ldd     ZL, Y + \i
        eor     ZL, \half + \i
.endm

; dst ^= src <<< 8 * bytes, on words. 4 cycles.
.macro xor_word dst, src, bytes=0
    .irp i, 0, 1, 2, 3
        eor     \dst + \i, \src + ((\i + \bytes) & 3)
    .endr
.endm

; half ^= P(MIX), in the 16 XORs that Camellia's designers give and 8 more. 24 cycles.
.macro add_p half
        xor_word U, V, 1
        xor_word V, U, 2
        xor_word U, V, 3
        xor_word V, U, 3
        xor_word \half, V
        xor_word \half+4, U
.endm

; FL is fl_and, then fl_or; its inverse has them the other way round.
; Right word ^= (left word & left word of the subkey) <<< 1. 21 cycles.
.macro fl_and half
    .irp i, 3, 2, 1, 0
        ldd     U + \i, Y + \i
        and     U + \i, \half + \i
      .if \i == 3
        lsl     U + \i
      .else
        rol     U + \i
      .endif
    .endr
        adc     U + 3, r1
        xor_word \half+4, U
.endm

; Left word ^= right word | right word of the subkey. 16 cycles.
.macro fl_or half
    .irp i, 0, 1, 2, 3
        ldd     U, Y + 4 + \i
        or      U, \half + 4 + \i
        eor     \half + \i, U
    .endr
.endm

; The state <<<= 1. 17 cycles.
.macro rotate_state_left
        lsl     LEFT + 15
    .irp i, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0
        rol     LEFT + \i
    .endr
        adc     LEFT + 15, r1
.endm

; ---- Whole functions ---------------------------------------------------------

.macro save_registers
        push_range 2, 17
        push_range 28, 29
.endm

.macro restore_registers
        pop_range 28, 29
        pop_range 2, 17
.endm

.macro step_forwards
        ldi     STEP_LOW, 8
        clr     STEP_HIGH
.endm

; The two directions, as entries to `core`, which takes their arguments and the step.
; void NAME(const KEY *key, uint8_t out[16], const uint8_t in[16])
.macro block_functions encrypt, decrypt, core
function \encrypt
        step_forwards
        far_jump \core
end_function \encrypt

function \decrypt
        add_constant r24, r25, LAST_SUBKEY
        ldi     STEP_LOW, -8
        clr     STEP_HIGH
        dec     STEP_HIGH
        far_jump \core
end_function \decrypt
.endm

; The body of  void NAME(KEY *key, const uint8_t raw[16]).
; The variant supplies these macros, of which only the first may change r20-r25:
;   two_rounds        with the subkeys at Y, which advances
;   load_state        from Z
;   whiten_state      with the 16 bytes at Y
;   store_subkey      the left or right half at Y, unless T is set; they come in pairs
;   rotate_state      left by 15 bits if T is clear, or else by 17
#define KEY     22
#define RAW     24
#define NUMBER  20                      /* of the half that is stored next, 0 to 31 */
.macro expand_key
        save_registers
        push    r24
        push    r25
        push    r22
        push    r23
        movw    YL, r24
        point_at_table dnk_camellia_schedule
        ldi     COUNT, 32               ; Sigma stands in for the first four subkeys
1:      read_flash_table_next MIX
        st      Y+, MIX
        dec     COUNT
        brne    1b
        sbiw    YL, 32
        step_forwards
        movw    ZL, r22
        load_state
        two_rounds
        movw    KEY, YL
        pop     YH
        pop     YL
        push    YL
        push    YH
        whiten_state
        movw    YL, KEY
        two_rounds                      ; the state is KA
        pop     RAW + 1
        pop     RAW
        pop     KEY + 1
        pop     KEY
        clr     NUMBER
.Lnext_rotation\@:
    .irp half, LEFT, RIGHT
        rcall   .Lfind_subkey\@
        store_subkey \half
    .endr
        cpi     NUMBER, 32
        brne    2f
        restore_registers
        ret
2:      cpi     NUMBER, 16
        breq    .Ltake_kl\@
        mov     COUNT, NUMBER
        dec     COUNT
        bst     COUNT, 3                ; steps of 15 up to 60, and of 17 from there
        rotate_state
        rjmp    .Lnext_rotation\@
.Ltake_kl\@:
        movw    ZL, RAW
        load_state
        rjmp    .Lnext_rotation\@

.Lfind_subkey\@:
        mov     ZL, NUMBER
        inc     NUMBER
        read_unaligned_table YL, dnk_camellia_schedule+32
        bst     YL, 7
        lsl     YL
        lsl     YL
        lsl     YL
        mov     YH, KEY + 1
        add     YL, KEY
        adc     YH, r1
        ret
.endm
