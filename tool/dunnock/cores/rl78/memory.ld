/* The simulated RL78. Programs stay in the part of flash that 16-bit pointers see through the
 * mirror, so no table reads as junk and no `call !f` loses address bits. */
OUTPUT_ARCH(rl78)
ENTRY(_start)

MEMORY {
    VECTORS : ORIGIN = 0, LENGTH = 0xc0
    FLASH : ORIGIN = 0x1000, LENGTH = 0xcf00 - 0x1000
    RAM : ORIGIN = 0xfcf00, LENGTH = 0xffe20 - 0xfcf00
}

SECTIONS {
    .vectors : { SHORT(_start) } > VECTORS
    .callt 0x80 : { KEEP(*(.callt)) } > VECTORS
    .rodata : { *(.rodata .rodata.* .frodata .frodata.*) } > FLASH
    .text : { *(.plt) *(.lowtext .lowtext.* .text .text.*) } > FLASH
    .data : ALIGN(2) { __data_start = .; *(.data .data.*) __data_end = .; } > RAM AT > FLASH
    .bss (NOLOAD) : { *(.bss .bss.* COMMON) __bss_end = .; } > RAM
    __data_image = LOADADDR(.data);
    __stack = ORIGIN(RAM) + LENGTH(RAM);
}
