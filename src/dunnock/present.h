/* PRESENT. */
#ifndef DNK_PRESENT_H
#define DNK_PRESENT_H

#include "base.h"

#endif
