/* AES on the instruction-set extension. */
#ifndef DNK_AES_EXT_H
#define DNK_AES_EXT_H

#include "base.h"

#endif
