; Stands in for the fuse that starts a chip in its bootloader.
        .section .reset, "ax", @progbits
        .global reset_jump
reset_jump:
        jmp     __vectors
