; The six instructions of the AES extension, for an assembler that does not know them.
; An operand is a register's name, r0 to r31, or its number. None changes SREG.
; A core without the extension runs them as other instructions: see probe_extension.
;
; Below, + is XOR, products are in GF(2^8) with hex constants, and S is the S-box of AES.

; symbol = the number of the register `operand`.
.macro register_number symbol, operand
        .set    .Lnamed, -1
    .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
      .ifc \operand,r\n
        .set    .Lnamed, \n
      .endif
      .ifc \operand,R\n
        .set    .Lnamed, \n
      .endif
    .endr
    .if .Lnamed < 0
        .set    \symbol, \operand
    .else
        .set    \symbol, .Lnamed
    .endif
.endm

; Stops the assembly unless register `number` is one of first, first + step, ... last.
.macro require_register number, first, last, step, reason
    .if (\number < \first) || (\number > \last) || ((\number - \first) % \step)
        .error  "\reason"
    .endif
.endm

; 1111 110m vddd 1rrr. The fields hold half of the register's number modulo 16.
.macro aes_mix_instruction name, mv, rd, rr
        register_number .Lrd, \rd
        register_number .Lrr, \rr
        require_register .Lrd, 2, 16, 2, "\name: Rd must be an even register from r2 to r16"
        require_register .Lrr, 3, 17, 2, "\name: Rr must be an odd register from r3 to r17"
        .short  0xfc08 | (\mv << 7) | ((.Lrd & 14) << 3) | ((.Lrr & 14) >> 1)
.endm

; r0 += 02 S(rd) + 03 S(rr); r1 += S(rd) + 02 S(rr). 2 cycles.
.macro aesenc1 rd:req, rr:req
        aes_mix_instruction aesenc1, 0, \rd, \rr
.endm

; r0 += S(rd) + S(rr); r1 += 03 S(rd) + S(rr). 2 cycles.
.macro aesenc2 rd:req, rr:req
        aes_mix_instruction aesenc2, 1, \rd, \rr
.endm

; r0 = 0e rd + 0b rr; r1 = 09 rd + 0e rr. 2 cycles.
.macro aesdec1 rd:req, rr:req
        aes_mix_instruction aesdec1, 2, \rd, \rr
.endm

; r0 += 0d rd + 09 rr; r1 += 0b rd + 0d rr. 2 cycles.
.macro aesdec2 rd:req, rr:req
        aes_mix_instruction aesdec2, 3, \rd, \rr
.endm

; rd += S(rr). 1 cycle. 1111 100r rrrr 1ddd.
.macro aessbox rd:req, rr:req
        register_number .Lrd, \rd
        register_number .Lrr, \rr
        require_register .Lrd, 16, 23, 1, "aessbox: Rd must be a register from r16 to r23"
        require_register .Lrr, 0, 31, 1, "aessbox: Rr must be a register from r0 to r31"
        .short  0xf808 | ((.Lrr & 31) << 4) | (.Lrd & 7)
.endm

; rd = S^-1(rd) + rr. 1 cycle. 1111 101r rrrd 1ddd.
.macro aesinvsbox rd:req, rr:req
        register_number .Lrd, \rd
        register_number .Lrr, \rr
        require_register .Lrd, 2, 17, 1, "aesinvsbox: Rd must be a register from r2 to r17"
        require_register .Lrr, 16, 31, 1, "aesinvsbox: Rr must be a register from r16 to r31"
        .short  0xfa08 | ((.Lrr & 15) << 5) | ((.Lrd & 8) << 1) | (.Lrd & 7)
.endm

; Sets the Z flag if the core has the extension. 4 cycles; clobbers r18 and r19.
; A core that ignores bit 3 of the word runs it as BLD r19, 2, which leaves r18 zero.
.macro probe_extension
        clr     r18
        clr     r19
        aessbox r18, r19
        cpi     r18, 0x63               ; S(0)
.endm
