/* AES-128 on the AES extension, keys on the fly, three rounds to a loop. */
#include "arch/features.h"
#if DNK_AVR_KERNELS
#include "on_the_fly.inc"
#include "ext_keys.inc"

; No register is left to count rounds in. The flags T and C, which nothing in a round
; changes, count the three passes of the loop: neither, then T, then both.
.macro first_pass
        clt
        clc
.endm

; 6 cycles, or 2 to fall through after the third pass.
.macro next_pass loop
        brcs    .Ldone\@
        brtc    .Lsecond\@
        sec
.Lsecond\@:
        set
        rjmp    \loop
.Ldone\@:
.endm

; Word 0 += Rcon. 2 cycles; clobbers ZL.
.macro add_rcon rcon
        ldi     ZL, \rcon
        eor     KEY(0,0), ZL
.endm

; Word 0 += the Rcon of this pass. 4 cycles in the first, then 6; clobbers ZL.
.macro add_rcon_by_pass first, second, third
        ldi     ZL, \first
        brtc    .Lchosen\@
        ldi     ZL, \second
        brcc    .Lchosen\@
        ldi     ZL, \third
.Lchosen\@:
        eor     KEY(0,0), ZL
.endm

; Completes load_block_and_most_of_key. One byte bound for Y goes by the stack. 22 cycles.
.macro load_rest_of_key offset
        ldd     r0, Y + \offset + 14
        push    r0
        load_and_add_key \offset, 2, 0, 1, 2, 3
        load_and_add_key \offset, 3, 3
        pop     KEY(2,3)
        eor     STATE(2,3), KEY(2,3)
.endm

; A round, and the start of the next: Rcon is added while Z is free. 96 cycles.
.macro forward_round next_rcons:vararg
        step_key 0, 1, 2, 3
        encrypt_round
        add_rcon_by_pass \next_rcons
        pop_word_2
.endm

; 102 cycles.
.macro inverse_round rcons:vararg
        step_key 3, 2, 1, 0
        push_word_2
        unsubstitute 2
        add_rcon_by_pass \rcons
        unsubstitute 0, 1, 3
        unmix_columns
        pop_word_2
.endm

init128_function dnk_aes128_ext_fast_init, expanded=0

; void dnk_aes128_ext_fast_encrypt(const key *key, uint8_t out[16], const uint8_t in[16])
; Stack: 26.
function dnk_aes128_ext_fast_encrypt
        save_registers
        load_block_and_most_of_key 0
        add_rcon 0x01
        load_rest_of_key 0
        first_pass
1:      forward_round 0x02, 0x10, 0x80
        forward_round 0x04, 0x20, 0x1b
        forward_round 0x08, 0x40, 0x36
        next_pass 1b
        step_key 0, 1, 2, 3
        store_ciphertext
        restore_registers_and_return
end_function dnk_aes128_ext_fast_encrypt

; The inverse, with the same arguments. Stack: 26.
function dnk_aes128_ext_fast_decrypt
        save_registers
        load_block_and_most_of_key LAST_ROUND_KEY
        load_rest_of_key LAST_ROUND_KEY
        first_pass
1:      inverse_round 0x36, 0x40, 0x08
        inverse_round 0x1b, 0x20, 0x04
        inverse_round 0x80, 0x10, 0x02
        next_pass 1b
        step_key 3, 2, 1, 0
        unsubstitute 2
        add_rcon 0x01
        unsubstitute 0, 1, 3
        store_plaintext
        restore_registers_and_return
end_function dnk_aes128_ext_fast_decrypt
#endif
