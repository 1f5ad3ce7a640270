#include "dunnock/stack.h"

#if !DNK_AVR_KERNELS && !DNK_RL78_KERNELS
#ifdef __GNUC__
__attribute__((noinline)) /* inlined, its array could lie above what it is to clear */
#endif
void dnk_wipe_stack(size_t length)
{
    if (length) {
        uint8_t area[length];
        dnk_wipe(area, length);
    }
}
#endif
