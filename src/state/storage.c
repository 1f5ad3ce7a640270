/* The storage of a program that defines none of its own. */
#include "dunnock/storage.h"

#ifdef __AVR__
#include <avr/io.h>
#endif

#if defined(E2END) && E2END > 0
#include <avr/eeprom.h>

#ifdef EEPROM_SIZE /* E2END may then be an address in the data space */
#define STORAGE_BYTES EEPROM_SIZE
#else
#define STORAGE_BYTES (E2END + 1)
#endif

#if STORAGE_BYTES % 256
#define IS_WITHIN(address) ((address) < STORAGE_BYTES)
#else /* the high byte decides, and through a union that takes 6 bytes less flash than a shift */
typedef union {
    size_t whole;
    uint8_t bytes[2];
} split_address;
#define IS_WITHIN(address) ((split_address){address}.bytes[1] < STORAGE_BYTES / 256)
#endif

__attribute__((weak)) uint8_t dnk_storage_read(size_t address)
{
    return eeprom_read_byte((const uint8_t *)address);
}

/* Past the end, the chip would wrap round, and could turn another counter back. */
__attribute__((weak)) void dnk_storage_write(size_t address, uint8_t byte)
{
    if (IS_WITHIN(address)) {
        eeprom_write_byte((uint8_t *)address, byte);
    }
}

#elif defined(__GNUC__)
/* Blank for ever. These let a program link that keeps every function and uses no storage. */
__attribute__((weak)) uint8_t dnk_storage_read(size_t address)
{
    (void)address;
    return 0xff;
}

__attribute__((weak)) void dnk_storage_write(size_t address, uint8_t byte)
{
    (void)address, (void)byte;
}
#endif
