/* SHA-1 and SHA-2. */
#ifndef DNK_SHA_H
#define DNK_SHA_H

#include "base.h"

#endif
