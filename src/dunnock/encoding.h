/* Hex and base64. */
#ifndef DNK_ENCODING_H
#define DNK_ENCODING_H

#include "base.h"

#endif
