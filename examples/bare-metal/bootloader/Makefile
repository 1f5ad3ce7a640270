# Links the bootloader into the 8 KB boot section of the ATmega2560.
DUNNOCK ?= ../../..
OUT ?= bootloader.elf

# Without DNK_HIGH_FLASH the library would read its tables from the first 64 KB, so the link fails.
OPTIONS ?= -DDNK_HIGH_FLASH
CFLAGS = -mmcu=atmega2560 -std=c99 -Os -Wall -ffunction-sections -fdata-sections $(OPTIONS)
LDFLAGS = -Wl,--gc-sections -Wl,--section-start=.text=0x3e000

$(OUT): bootloader.c
	avr-gcc $(CFLAGS) -I $(DUNNOCK)/src $(LDFLAGS) -o $@ $< $$(find $(DUNNOCK)/src -name '*.[cS]')
