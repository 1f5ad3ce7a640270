#include "dunnock/base.h"

void dnk_wipe(void *secret, size_t length)
{
    volatile uint8_t *byte = secret;
    while (length--) {
        *byte++ = 0;
    }
}
