/* Clearing the stack. */
#ifndef DNK_STACK_H
#define DNK_STACK_H

#include "base.h"

DNK_BEGIN_DECLARATIONS

/* Overwrites `length` bytes of free stack, where the calls before it may have left parts of a key.
 *
 * Call it from the function that made those calls, and not as its last statement, which a
 * compiler may turn into a jump. `dunnock check` gives each build's stack; add that of any
 * interrupt handler, which saves registers there. That much must be free, and 8 bytes more.
 * Registers are not cleared. On AVR and RL78 it is exact; elsewhere the compiler lays out the
 * stack, so be generous. */
void dnk_wipe_stack(size_t length);

DNK_END_DECLARATIONS

#endif
