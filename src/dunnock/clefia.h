/* CLEFIA. */
#ifndef DNK_CLEFIA_H
#define DNK_CLEFIA_H

#include "base.h"

#endif
