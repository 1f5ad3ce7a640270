; CLEFIA's key schedule, which works in the prepared key itself.

#define T_LOW   18                      /* the generator of the constants */
#define T_HIGH  19
#define BYTE    20
#define OTHER   21
#define RAW     22
#define KEEP    24                      /* masks the bytes that others are XORed onto */
#define BYTES   25

#define T_AFTER_KEY_ROUNDS 0xcb8e

; The 16 bytes at Y + 16 = DoubleSwap of those at Y. Y advances by 16.
; Shifting a half by 7 bits is a move by a byte, and a shift by one bit the other way.
.macro double_swap
        ld      OTHER, Y+
        lsr     OTHER
        ldi     BYTES, 7
1:      ld      BYTE, Y+
        ror     BYTE
        std     Y + 14, BYTE
        dec     BYTES
        brne    1b
        ror     BYTES                   ; bit 7 is the last bit of the left half
        adiw    YL, 7
        ld      BYTE, Y
        bst     BYTES, 7
        mov     BYTES, BYTE
        bld     BYTE, 7
        std     Y + 8, BYTE
        lsl     BYTES
        ldi     BYTES, 7
1:      ld      BYTE, -Y
        rol     BYTE
        std     Y + 17, BYTE
        dec     BYTES
        brne    1b
        rol     OTHER
        std     Y + 16, OTHER
        adiw    YL, 8
.endm

; The byte at Y = (itself & KEEP) ^ BYTE, and Y advances. 6 cycles.
.macro add_byte_inline
        ld      OTHER, Y
        and     OTHER, KEEP
        eor     BYTE, OTHER
        st      Y+, BYTE
.endm

; Adds (reg ^ constant) at Y, which advances.
.macro add_constant_byte reg, constant
        ldi     BYTE, \constant
        eor     BYTE, \reg
        add_byte
.endm

; The body of  void NAME(KEY *key, const uint8_t raw[16]). The variant supplies these macros:
;   add_byte   does what add_byte_inline does
;   derive_l   runs 12 rounds with the keys at Y on the block at Z, and stores the result
;              where Y pointed at first, leaving Y there
.macro expand_key
        enter
        adiw    YL, 8
        ldi     T_LOW, lo8(DNK_CLEFIA_FIRST_T)
        ldi     T_HIGH, hi8(DNK_CLEFIA_FIRST_T)
        ldi     COUNT, 12
        clr     KEEP
        rcall   .Ladd_constants
        add_constant YL, YH, -12*8
        movw    ZL, RAW
        derive_l
        pop_second_argument RAW
        sbiw    YL, 8
        clr     KEEP
        movw    ZL, RAW
        ldi     BYTES, 8
        rcall   .Ladd_bytes             ; WK0, WK1
        ldi     COUNT, 8
.Lnext_l:
        double_swap
        dec     COUNT
        brne    .Lnext_l
        adiw    YL, 16
        ldi     BYTES, 8
        rcall   .Ladd_bytes             ; WK2, WK3
        add_constant YL, YH, -19*8
        ldi     T_LOW, lo8(T_AFTER_KEY_ROUNDS)
        ldi     T_HIGH, hi8(T_AFTER_KEY_ROUNDS)
        ldi     COUNT, 18
        ser     KEEP
        rcall   .Ladd_constants
        ldi     COUNT, 4
1:      sbiw    YL, 32                  ; the key goes into every other four round keys
        movw    ZL, RAW
        ldi     BYTES, 16
        rcall   .Ladd_bytes
        sbiw    YL, 16
        dec     COUNT
        brne    1b
        leave

; Adds BYTES bytes from Z at Y. Both advance.
.Ladd_bytes:
        ld      BYTE, Z+
        add_byte
        dec     BYTES
        brne    .Ladd_bytes
        ret

; Adds the constants of COUNT rounds at Y, which advances.
.Ladd_constants:
        add_constant_byte T_HIGH, hi8(DNK_CLEFIA_P)
        add_constant_byte T_LOW, lo8(DNK_CLEFIA_P)
        movw    ZL, T_LOW
        lsl     ZL
        rol     ZH
        adc     ZL, r1
        add_constant_byte ZH, 0xff
        add_constant_byte ZL, 0xff
        add_constant_byte T_HIGH, hi8(~DNK_CLEFIA_Q)
        add_constant_byte T_LOW, lo8(~DNK_CLEFIA_Q)
    .irp reg, T_LOW, T_HIGH
        mov     BYTE, \reg
        add_byte
    .endr
        lsr     T_HIGH
        ror     T_LOW
        brcc    1f
        ldi     BYTE, hi8(DNK_CLEFIA_INVERSE_Z)
        eor     T_HIGH, BYTE
        ldi     BYTE, lo8(DNK_CLEFIA_INVERSE_Z)
        eor     T_LOW, BYTE
1:      dec     COUNT
        breq    2f
        rjmp    .Ladd_constants
2:      ret
.endm
