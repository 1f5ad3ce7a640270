/* Clearing the stack. */
#ifndef DNK_STACK_H
#define DNK_STACK_H

#include "base.h"

#endif
