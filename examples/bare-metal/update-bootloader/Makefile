# make KEYS=product.h [MCU=atmega2560]. docs/guide/updates.md has the whole recipe.
DUNNOCK ?= ../../..
OUT ?= build
MCU ?= atmega328p
F_CPU ?= 16000000
BAUD ?= 115200
CC = avr-gcc

ifeq ($(shell test -f "$(KEYS)" && echo found),)
$(error Set KEYS to the header that `dunnock update keygen` wrote)
endif

FLASH_BYTES := $(shell echo $$(($$(echo FLASHEND | $(CC) -mmcu=$(MCU) -include avr/io.h -E -P - | tail -n 1) + 1)))

# The section that the BOOTSZ fuses must choose. Over 64 KB of flash, addresses take more code.
SMALL_BYTES := $(shell grep -q PUBLIC_KEY "$(KEYS)" && echo 4096 || echo 2048)
BOOT_BYTES ?= $(shell echo $$(($(SMALL_BYTES) << ($(FLASH_BYTES) > 65536))))
BOOT_START := $(shell printf 0x%x $$(($(FLASH_BYTES) - $(BOOT_BYTES))))

CFLAGS = -mmcu=$(MCU) -std=gnu99 -Os -g -Wall -Wextra -ffunction-sections -fdata-sections
# Each of these saves flash, which 2 KB needs. The last does so with avr-gcc 14, and not with 5.
CFLAGS += -mrelax -fno-gcse -fno-split-wide-types -fno-move-loop-invariants -fira-algorithm=priority
CFLAGS += $(if $(filter 5.%,$(shell $(CC) -dumpversion)),,-fno-tree-loop-optimize)
CFLAGS += -DDNK_HIGH_FLASH -DF_CPU=$(F_CPU)UL -DBAUD=$(BAUD) -DBOOT_START=$(BOOT_START)UL $(OPTIONS)

# The region's length makes the link fail if the program outgrows its section.
LDFLAGS = -nostartfiles -Wl,--gc-sections,--section-start=.text=$(BOOT_START),--entry=reset
LDFLAGS += -Wl,--defsym=__TEXT_REGION_LENGTH__=$(FLASH_BYTES)

FAMILIES = common sha hss aes modes
LIBRARY ?= $(foreach family,$(FAMILIES),$(wildcard $(DUNNOCK)/src/$(family)/*.c $(DUNNOCK)/src/$(family)/avr/*.S))

# It always builds, since a stale file could hold another product's keys. Only its owner may read
# the output, which holds the cipher key.
.PHONY: bootloader
bootloader:
	mkdir -p "$(OUT)"
	rm -f "$(OUT)/bootloader.elf" "$(OUT)/bootloader.hex"
	umask 077 && $(CC) $(CFLAGS) -I $(DUNNOCK)/src -include "$(KEYS)" $(LDFLAGS) \
	    -o "$(OUT)/bootloader.elf" bootloader.c $(LIBRARY)
	umask 077 && avr-objcopy -O ihex -j .text -j .data "$(OUT)/bootloader.elf" "$(OUT)/bootloader.hex"
	avr-size "$(OUT)/bootloader.elf"
