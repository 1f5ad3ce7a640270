/* Records, in a third of the flash of record.c, whose steps these are. record.h says how they are
 * stored. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#include "arch/avr.inc"
#include "state/layout.h"

; Z points at the record throughout, and still does on return. From its mark on, it is a copy.
#define PLACE    r18                    /* in a copy */
#define LEFT     r19
#define BITS     r20
#define MASK     r21
#define BYTE     r22
#define CRC_LOW  r24
#define CRC_HIGH r25

#define POLYNOMIAL 0x1021

; dnk_status dnk_record_load(dnk_record *record)
; dnk_status dnk_record_save(dnk_record *record)
; dnk_record_save_z is the second, for a caller that has the record in Z.
; Their steps share one section, so that they reach each other with RCALL. Each step that can fail
; sets the Z flag if it succeeds.
function dnk_record_load
        movw    ZL, r24
        rcall   load_other_copy
        breq    .Lsucceeded
        rcall   load_other_copy
        ldi     r24, DNK_STATUS_BAD_STORAGE
        rjmp    .Lfinish

        .global dnk_record_save
        .type   dnk_record_save, @function
dnk_record_save:
        movw    ZL, r24
        .global dnk_record_save_z
dnk_record_save_z:
        rcall   renew_crc
        rcall   save_other_copy
        brne    1f
        rcall   save_other_copy
1:      ldi     r24, DNK_STATUS_WRITE_FAILED
.Lfinish:
        brne    2f
.Lsucceeded:
        ldi     r24, DNK_STATUS_OK
2:      cpse    r24, r1
        std     Z + DNK_RECORD_MARK, r1
        ldi     r25, 0
        ret

load_other_copy:
        ldd     BYTE, Z + DNK_RECORD_MARK
        rcall   read_other_mark
        brne    .Lreturn
        ldd     PLACE, Z + DNK_RECORD_SIZE
1:      rcall   read_previous
        st      X, r24
        cpi     PLACE, 1
        brne    1b

; Stores the value's CRC-16/CCITT in the record, and compares it with the one that was there. It
; takes 11 cycles a bit, whatever that is. Loading runs on into it.
renew_crc:
        movw    XL, ZL
        adiw    XL, DNK_RECORD_VALUE
        ldd     LEFT, Z + DNK_RECORD_SIZE
        ldi     CRC_LOW, 0xff
        ldi     CRC_HIGH, 0xff
1:      ld      r0, X+
        eor     CRC_HIGH, r0
        ldi     BITS, 8
2:      lsl     CRC_LOW
        rol     CRC_HIGH
        sbc     MASK, MASK
        andi    MASK, lo8(POLYNOMIAL)
        eor     CRC_LOW, MASK
        swap    MASK                    ; 0x12 or 0
        andi    MASK, hi8(POLYNOMIAL)
        eor     CRC_HIGH, MASK
        dec     BITS
        brne    2b
        dec     LEFT
        cpi     LEFT, DNK_COPY_HEAD
        brne    1b
        ldd     r0, Z + DNK_RECORD_CRC
        cp      CRC_LOW, r0
        ldd     r0, Z + DNK_RECORD_CRC + 1
        cpc     CRC_HIGH, r0
        std     Z + DNK_RECORD_CRC, CRC_LOW
        std     Z + DNK_RECORD_CRC + 1, CRC_HIGH
.Lreturn:
        ret

; It writes from the last byte down, so the mark comes last.
save_other_copy:
        ldi     BYTE, 0
        rcall   read_other_mark
        breq    1f                      ; a clear mark is not written again: a cut could then set it
        rcall   write_at
        brne    3f
1:      ldd     PLACE, Z + DNK_RECORD_SIZE
2:      rcall   read_previous
        ld      BYTE, X
        rcall   write_at
        brne    3f
        tst     PLACE
        brne    2b
3:      ret

; Each of these ends with r24 = the stored byte at PLACE, compared with BYTE, and with X at the byte
; of RAM that goes there. They keep PLACE, BYTE and Z across the calls, which may be to C.
write_at:
        set
        rcall   1f
        rjmp    read_at
read_other_mark:
        ldd     r24, Z + DNK_RECORD_COPY
        ldd     r25, Z + DNK_RECORD_SIZE
        eor     r24, r25
        std     Z + DNK_RECORD_COPY, r24
        ldi     PLACE, 1
read_previous:
        dec     PLACE
read_at:
        clt
1:      push    PLACE
        push    BYTE
        push_range 30, 31
        ldd     r24, Z + DNK_RECORD_COPY
        add     PLACE, r24
        ldd     r24, Z + DNK_RECORD_ADDRESS
        ldd     r25, Z + DNK_RECORD_ADDRESS + 1
        add     r24, PLACE
        adc     r25, r1
        brtc    2f
        far_call dnk_storage_write
        rjmp    3f
2:      far_call dnk_storage_read
3:      pop_range 30, 31
        pop     BYTE
        pop     PLACE
        movw    XL, ZL
        adiw    XL, DNK_RECORD_MARK
        add     XL, PLACE
        adc     XH, r1
        cp      r24, BYTE
        ret
end_function dnk_record_load
#endif
