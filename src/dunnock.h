/* Dunnock: symmetric cryptography for small microcontrollers. C99 and C++11.
 *
 * The caller owns every context. There is no heap and no mutable static data, so
 * every call is re-entrant and may be interrupted anywhere. */
#ifndef DUNNOCK_H
#define DUNNOCK_H

#include "dunnock/base.h"

#include "dunnock/aes.h"
#include "dunnock/groestl.h"

#endif
