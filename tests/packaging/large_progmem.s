; The data of a program that has more than 64 KB of PROGMEM.
        .section .progmem.data, "a", @progbits
        .global large_progmem
large_progmem:
        .fill   70000, 1, 0x55
