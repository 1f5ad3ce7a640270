/* Modes of a block cipher. */
#ifndef DNK_MODES_H
#define DNK_MODES_H

#include "base.h"

#endif
