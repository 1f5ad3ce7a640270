/* Camellia. */
#ifndef DNK_CAMELLIA_H
#define DNK_CAMELLIA_H

#include "base.h"

#endif
