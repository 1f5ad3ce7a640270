; Start-up code for the simulated RL78: fills .data and .bss, then calls main.
        .section .text.start, "ax", @progbits
        .global _start
        .type   _start, @function
_start: movw    sp, #__stack
        movw    de, #__data_image
        movw    hl, #__data_start
1:      movw    ax, hl
        cmpw    ax, #__bss_end
        bz      $2f
        cmpw    ax, #__data_end
        clrb    a
        sknc
        mov     a, [de]
        mov     [hl], a
        incw    de
        incw    hl
        br      $1b
2:      call    !_main
        halt
        .size   _start, . - _start
